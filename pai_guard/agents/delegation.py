"""Tool calls with which an agent hands on work: to a subagent, or as a made-up prompt to its own hooks."""

import re
from contextlib import suppress

from pai_guard.actions import Command
from pai_guard.agents.adapter import Json
from pai_guard.effects.model import Run
from pai_guard.enforce import journal
from pai_guard.enforce.decide import weigh
from pai_guard.enforce.person import AGENTS
from pai_guard.enforce.request import Decision, Request
from pai_guard.printable import printable
from pai_guard.store.files import StoreError
from pai_guard.verdict import Finding, Level, Verdict

SUBAGENT_TOOLS = {"Agent", "Task", "Workflow", "subagent", "spawn_agent", "invoke_agent", "task"}
_PROMPTING_TOOLS = {"ScheduleWakeup", "CronCreate"}
_HOUSEKEEPING = re.compile(
    "auth|completion|config|doctor|export|extensions|features|help|hooks|(un)?install|list|login|logout|mcp|models"
    "|plugin|remove|session|skills|stats|update|upgrade"
)


def review(payload: Json, request: Request, allowed: Decision) -> Decision:
    """For a call that the rules have no objection to."""
    tool, given = payload["tool_name"], payload["tool_input"]
    if tool in _PROMPTING_TOOLS and _is_slash_command(prompt := str(given.get("prompt"))):
        finding = Finding(Level.BLOCK, "guard.grant", printable(prompt, 100), "would let the agent speak as the person")
        return _recorded(request._replace(actions=(Command(prompt),)), finding)
    if tool in SUBAGENT_TOOLS:
        task = (given.get("description") or given.get("task") or "") if isinstance(given, dict) else ""
        part = printable(f"{tool} {task}".strip(), 100)
        return _within_budget(request._replace(actions=(Command(part),)), part) or allowed
    runs = [(step.effect, step.part) for step in allowed.verdict.steps if isinstance(step.effect, Run)]
    starting = next((part for run, part in runs if _is_agent_at_work(run)), "")
    return (starting and _within_budget(request, printable(starting, 200))) or allowed


def _is_slash_command(prompt: str) -> bool:
    from pai_guard.agents.inside.commands import read_slash

    return read_slash(prompt) is not None


def _is_agent_at_work(run: Run) -> bool:
    return run.program in AGENTS and not run.inert and not any(map(_HOUSEKEEPING.fullmatch, run.argv[1:2]))


def _recorded(request: Request, finding: Finding) -> Decision:
    decision = weigh(request, Verdict((finding,)))
    with suppress(StoreError):
        journal.record(request, decision)
    return decision


def _within_budget(request: Request, part: str) -> Decision | None:
    """The budget is advice, so a fault in it stops nothing."""
    context = request.context
    with suppress(Exception):
        from pai_guard.workflow import budget
        from pai_guard.workflow.caller import Caller

        if budget.level(Caller(context.cwd, context.env, "agent", context.agent)) is budget.Level.CRITICAL:
            # With no figure in it, since an approval holds only for the same finding.
            harm, instead = "starts a subagent while the usage budget is CRITICAL", "finish the step and save the work"
            return _recorded(request, Finding(Level.CONFIRM, "budget.subagent", part, harm, instead))
    return None
