"""Shells and interpreters that would wait for typed input. Codex can type into one, and tells no hook."""

import re

from pai_guard.effects.model import Run, Step
from pai_guard.enforce.request import Request
from pai_guard.machine.facts import Machine
from pai_guard.policy.layers import load_rules
from pai_guard.verdict import Finding, Verdict

_RULE = "agents.interactive-shell"
_INTERPRETERS = {"bash", "sh", "zsh", "dash", "ksh", "fish", "csh", "tcsh", "pwsh", "python", "node", "deno", "irb"}
_SESSION_OPTION = re.compile(r"-[ilsfqu]*|--(login|norc|noprofile|posix|interactive|noediting)")
# How many operands only say where to connect, and the options that give it its work or none.
_CLIENTS = {
    "ssh": (1, "-N -G -V -O -T -Q -W"),
    "su": (2, "-c --command"),
    "psql": (2, "-c --command -f --file -l --list -V"),
    "mysql": (1, "-e --execute -V"),
    "sqlite3": (1, "-version"),
    "redis-cli": (0, "--scan --eval --stat --bigkeys --latency --rdb -v"),
}


def session_findings(request: Request, verdict: Verdict) -> list[Finding]:
    if request.context.agent != "codex":
        return []
    parts = [step.part for step in verdict.steps if _is_session(step)]
    if not parts:
        return []
    rules = load_rules(Machine(request.context))
    findings = (rules.finding(_RULE, part) for part in parts if not any(map(rules.allows, (part, request.subject))))
    return [finding for finding in findings if finding]


def _is_session(step: Step) -> bool:
    run = step.effect
    if not isinstance(run, Run) or run.inert or not run.on_terminal:
        return False
    if run.program in _INTERPRETERS:
        return all(map(_SESSION_OPTION.fullmatch, run.argv[1:])) or (run.program == "python" and run.args.has("-i"))
    if run.program == "sudo":
        return run.args.has("-i", "-s") and not run.args.operands
    operands, work = _CLIENTS.get(run.program, (-1, ""))
    return len(run.args.operands) <= operands and not run.args.has("--version", *work.split())
