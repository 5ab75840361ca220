"""Walking a loop from OBSERVE to VERIFY. An agent may do all of it, but can never be rid of a check."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.checks import CheckResult, run_checks
from pai_guard.workflow.criteria import ANTI_PREFIX, PREFIX, Criterion, next_number
from pai_guard.workflow.loops import PHASES, Loop, Loops, PhaseNote, close, editing_loops, read_loops
from pai_guard.workflow.plan_file import is_ours, take_edits, unused_name, write_plan
from pai_guard.workflow.prd import criterion_id
from pai_guard.workflow.project import Project, checked_text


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
        former = _close_unfinished(project, loops) if loops.current else None
        loop.plan = loops.plan or unused_name(project, loop.task, loops.all_plans)
        take_edits(project, loop)
        write_plan(project, loop)
        loops.open[loops.key] = loop
    return loop, former


def abandon(caller: Caller) -> Loop:
    caller.require_person("Abandoning a loop")
    with editing_loops(caller.project) as loops:
        return _close_unfinished(caller.project, loops)


def set_effort(caller: Caller, effort: str) -> None:
    with _editing(caller.project) as loop:
        loop.effort = effort


def add_criterion(caller: Caller, text: str, check: str | None = None, is_anti: bool = False) -> Criterion:
    command = "" if check is None else checked_text(check, "check")
    text = checked_text(text.strip() or (command and f"`{command}` passes"), "criterion")
    with _editing(caller.project) as loop:
        prefix = ANTI_PREFIX if is_anti else PREFIX
        number = next_number((each.id for each in loop.criteria), prefix)
        loop.criteria.append(Criterion(f"{prefix}{number}", text, command, caller.actor))
    return loop.criteria[-1]


def drop_criterion(caller: Caller, typed_id: str) -> Criterion:
    with editing_loops(caller.project) as loops:
        loop = loops.required()
        criterion = next((each for each in loop.criteria if each.id == criterion_id(typed_id)), None)
        if criterion is None:
            raise GuardError(f"There is no criterion '{printable(typed_id, 40)}'.", "`pai-guard isc` lists them.")
        if criterion.check:
            caller.require_person("Dropping a check")
        elif criterion.is_in_plan and not is_ours(caller.project, loop.plan):
            raise GuardError(f"{criterion.id} is in {loop.plan}, which pai-guard only reads.", "Remove it there.")
        loop.criteria.remove(criterion)
        write_plan(caller.project, loop, dropped=criterion)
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
            for criterion in loop.criteria:
                criterion.is_done |= bool(criterion.check)
            close(project, loops)
        write_plan(project, loop, "complete" if loop.is_finished else "")
    return Step(loop, results)


@contextmanager
def _editing(project: Project) -> Iterator[Loop]:
    with editing_loops(project) as loops:
        yield loops.required()
        write_plan(project, loops.required())


def _close_unfinished(project: Project, loops: Loops) -> Loop:
    loop = close(project, loops)
    write_plan(project, loop, "abandoned")
    return loop
