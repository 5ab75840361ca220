"""Walking a loop from OBSERVE to VERIFY. An agent may do all of it, but can never be rid of a check."""

import os
import time
from typing import NamedTuple

from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.store.files import reporting
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.checks import CheckResult, run_checks
from pai_guard.workflow.loops import PHASES, Criterion, Loop, PhaseNote, close, editing_loops, read_loops
from pai_guard.workflow.project import checked_text


class Step(NamedTuple):
    loop: Loop
    checks: list[CheckResult]
    """If one has failed, the loop is still in VERIFY."""


def start(caller: Caller, task: str, effort: str) -> tuple[Loop, Loop | None]:
    """Returns the new loop, and the unfinished one that it puts into the history."""
    project, loop = caller.project, Loop(checked_text(task, "task"), time.time(), effort)
    with editing_loops(project) as loops:
        if loops.current and loops.current.checks:
            caller.require_person("Replacing a loop that has checks")
        project.prepare()
        with reporting("write", project.plans_folder):
            os.makedirs(project.plans_folder, exist_ok=True)
        former = close(project, loops) if loops.current else None
        loops.open[loops.key] = loop
    return loop, former


def abandon(caller: Caller) -> Loop:
    caller.require_person("Abandoning a loop")
    with editing_loops(caller.project) as loops:
        return close(caller.project, loops)


def set_effort(caller: Caller, effort: str) -> None:
    with editing_loops(caller.project) as loops:
        loops.required().effort = effort


def add_criterion(caller: Caller, text: str, check: str | None = None) -> Criterion:
    command = "" if check is None else checked_text(check, "check")
    text = checked_text(text.strip() or (command and f"`{command}` passes"), "criterion")
    with editing_loops(caller.project) as loops:
        criteria = loops.required().criteria
        number = max((int(each.id.rpartition("-")[2]) for each in criteria), default=0) + 1
        criteria.append(Criterion(f"ISC-{number}", text, command, caller.actor))
    return criteria[-1]


def drop_criterion(caller: Caller, criterion_id: str) -> Criterion:
    wanted = f"ISC-{criterion_id.strip().upper().removeprefix('ISC-')}"
    with editing_loops(caller.project) as loops:
        criteria = loops.required().criteria
        criterion = next((each for each in criteria if each.id == wanted), None)
        if criterion is None:
            raise GuardError(f"There is no criterion '{printable(criterion_id, 40)}'.", "`pai-guard isc` lists them.")
        if criterion.check:
            caller.require_person("Dropping a check")
        criteria.remove(criterion)
    return criterion


def advance(caller: Caller, note: str) -> Step:
    """End the current phase. Leaving VERIFY runs the checks, and closes the loop only if all pass."""
    project, note = caller.project, note.strip() and checked_text(note, "note")
    seen = read_loops(project).required()
    results = run_checks(project.root, caller.env, seen.checks) if seen.phase == PHASES[-1] else []
    if not all(result.passed for result in results):
        return Step(seen, results)
    with editing_loops(project) as loops:  # The checks may be slow, so they ran without the lock.
        loop = loops.required()
        if (loop.started, loop.phase, loop.checks) != (seen.started, seen.phase, seen.checks):
            raise GuardError("The loop changed meanwhile, so it was not advanced.", "See `pai-guard status`.")
        loop.notes.append(PhaseNote(loop.phase, note, loop.phase_started, time.time()))
        if loop.is_finished:
            close(project, loops)
    return Step(loop, results)
