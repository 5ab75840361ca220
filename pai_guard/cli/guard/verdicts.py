"""A verdict as `check` prints it."""

import shlex
from itertools import groupby
from typing import Any

from pai_guard.effects.model import BulkDelete, Delete, Discard, Effect, Hazard, Read, Run, Sql, Write
from pai_guard.enforce.terminal import describe
from pai_guard.printable import counted, printable
from pai_guard.shell.marks import shown
from pai_guard.verdict import Verdict

_LINE_CHARACTERS = 300
_QUALITIES = ("recursive", "remote", "inert", "guessed", "moved", "own")


def summary(verdict: Verdict) -> dict[str, Any]:
    return {"verdict": verdict.level, "rule": verdict.rule, "reason": verdict.reason}


def as_json(verdict: Verdict, explain: bool) -> dict[str, Any]:
    report = summary(verdict)
    report |= {"findings": [finding._asdict() for finding in verdict.findings], "notices": verdict.notices}
    if explain:
        report["steps"] = [
            {"command": shown(step.part), "line": step.line, "within": [*map(shown, step.within)]}
            | _effect(step.effect)
            for step in verdict.steps
        ]
    return report


def as_text(verdict: Verdict, explain: bool) -> str:
    lines = [describe(verdict)]
    if explain:
        lines += ["", "Commands and effects:" if verdict.steps else "It has no effects."]
        for commands, steps in groupby(verdict.steps, lambda step: (*step.within, step.part)):
            lines.append("  " + " > ".join(printable(shown(command), _LINE_CHARACTERS) for command in commands))
            lines += [f"    {_effect_line(step.effect)}" for step in steps]
        sources = dict.fromkeys(f"  {finding.rule}  {finding.source}".rstrip() for finding in verdict.findings)
        lines += ["", "Rules:", *sources] if sources else []
    return "\n".join(lines)


def _effect_line(effect: Effect) -> str:
    facts = _effect(effect)
    qualities = f" ({', '.join(facts['qualities'])})" if facts["qualities"] else ""
    return f"{facts['effect']:<7} {printable(facts['target'], _LINE_CHARACTERS)}{qualities}"


def _effect(effect: Effect) -> dict[str, Any]:
    qualities = [quality for quality in _QUALITIES if getattr(effect, quality, False)]
    match effect:
        case Run():
            target = shlex.join(effect.argv)
        case Write():
            target, qualities = effect.path, [effect.change, *qualities]
        case Read() | Delete():
            target = effect.path
        case BulkDelete():
            target = f"{counted(len(effect.paths), 'file')} under {effect.root}"
        case Discard():
            target = effect.repository
        case Sql():
            target = effect.statement
        case Hazard():
            target = effect.rule
    return {"effect": type(effect).__name__.lower(), "target": shown(target), "qualities": qualities}
