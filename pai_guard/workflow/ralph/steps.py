"""The start and the end of an iteration. Whoever drives a run calls these two in turn, while its state is RUNNING."""

import re
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from pai_guard.enforce.masking import masked
from pai_guard.printable import counted, printable
from pai_guard.store.live import RUN_VARIABLE
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.checks import CheckResult, run_checks
from pai_guard.workflow.loops import read_loops
from pai_guard.workflow.ralph.briefing import before_iteration
from pai_guard.workflow.ralph.marker import MARKER, claims_completion
from pai_guard.workflow.ralph.prompt import build_prompt
from pai_guard.workflow.ralph.runs import Run, State, editing_run
from pai_guard.workflow.ralph.work import work_digest
from pai_guard.workflow.wording import duration

MOST_UNCHANGED = 3
MOST_ERRORS = 5
_KEPT_NOTES = 5
_NOTE_CHARACTERS = 2000
_SETBACK_CHARACTERS = 8000
# What differs between two occurrences of one error: times, durations, ids and temporary names.
_INCIDENTAL = re.compile(
    r"\d{4}-\d\d-\d\d|\d\d?:\d\d:\d\d|\d+\.\d+|\d+ ?(?:ms|s|sec\w*)\b|\d{4,}|0x\w+|\b(?=[a-f-]*\d)[\da-f-]{7,}\b"
    r"|\b(?:req|msg)_\w+|/(?:tmp|var/folders)/\S+"
)


class Turn(NamedTuple):
    """What came of giving the agent a prompt."""

    answer: str
    """The final answer alone."""
    error: str = ""
    """Why the agent did not end normally."""
    cost: float = 0


class Reached(NamedTuple):
    state: State
    reason: str
    option: str


def start_iteration(caller: Caller, run: Run) -> tuple[Run, str]:
    """The prompt is empty if the run is no longer running, as when it has just been paused."""
    project, briefing = caller.project, before_iteration(caller, run)
    work = work_digest(project)
    with editing_run(project, run.id) as run:
        _end_at_limit(run)
        if briefing.pause and run.state is State.RUNNING:
            run.end(State.PAUSED, briefing.pause)
        if run.state is not State.RUNNING:
            return run, ""
        run.iteration, run.work = run.iteration + 1, work
    checks = [*run.verify, *_criteria_checks(caller, run)]
    return run, build_prompt(run, read_loops(project).current, checks, briefing.sections)


def finish_iteration(
    caller: Caller, run: Run, turn: Turn, should_stop: Callable[[], bool] = lambda: False
) -> tuple[Run, list[CheckResult]]:
    """Judges the turn, running the checks if it claims completion, and ends the run if it should end."""
    has_changed = not run.work or work_digest(caller.project) != run.work  # Before the checks leave their own traces.
    is_claimed = not turn.error and claims_completion(turn.answer)
    results = _run_checks(caller, run, should_stop) if is_claimed else []
    failures = "\n".join(str(result) for result in results if not result.passed)
    error = masked(turn.error, caller.env) or failures
    with editing_run(caller.project, run.id) as run:
        run.cost, run.waited = run.cost + turn.cost, 0
        if note := masked(turn.answer[-4 * _NOTE_CHARACTERS :], caller.env)[-_NOTE_CHARACTERS:].strip():
            run.notes = [*run.notes, f"Iteration {run.iteration}: {note}"][-_KEPT_NOTES:]
        run.setback = _setback(turn, error, is_claimed)[:_SETBACK_CHARACTERS]
        run.unchanged = 0 if has_changed else run.unchanged + 1
        digest = error and sha256(ascii(_INCIDENTAL.sub("#", error)).encode()).hexdigest()
        run.errors, run.error = (run.errors + 1 if digest == run.error else 1) if error else 0, digest
        if run.state is State.RUNNING:
            if is_claimed and not failures:
                passed = f", and {counted(len(results), 'check')} passed" if results else ""
                run.end(State.DONE, f"The agent finished the task in {counted(run.iteration, 'iteration')}{passed}.")
            elif not should_stop():
                _end_if_stuck(run, error, has_crashed=bool(turn.error))
                _end_at_limit(run)
    return run, results


def reached_limit(run: Run) -> Reached | None:
    limits = run.limits
    if limits.cost is not None and run.cost >= limits.cost:
        return Reached(State.COST_LIMIT, f"It has cost ${run.cost:.2f} of ${limits.cost:.2f}.", "--max-cost")
    if run.elapsed >= limits.seconds:
        return Reached(State.TIME_LIMIT, f"It has used its {duration(limits.seconds)}.", "--max-time")
    if run.iteration >= limits.iterations:
        reason = f"It is not done after {counted(run.iteration, 'iteration')}."
        return Reached(State.ITERATION_LIMIT, reason, "--max-iterations")
    return None


def _end_at_limit(run: Run) -> None:
    if run.state is State.RUNNING and (reached := reached_limit(run)):
        run.end(reached.state, reached.reason)


def _end_if_stuck(run: Run, error: str, has_crashed: bool) -> None:
    if run.errors >= MOST_ERRORS:
        run.end(State.SAME_ERROR, f"{run.errors} iterations ended in the same error: {printable(error, 300)}")
    # An agent that keeps failing in one way changes nothing either, but the error is the better explanation.
    elif run.unchanged >= MOST_UNCHANGED and not (has_crashed and run.errors >= MOST_UNCHANGED):
        run.end(State.STALLED, f"{run.unchanged} iterations changed neither the commits nor the work tree.")


def _setback(turn: Turn, error: str, is_claimed: bool) -> str:
    if turn.error:
        return f"The agent did not end normally: {error}"
    if error:
        return f"It claimed to be done, but:\n{error}"
    if MARKER in turn.answer and not is_claimed:
        return f"It mentioned {MARKER}, which counts only on a line of its own, outside any code block."
    return ""


def _criteria_checks(caller: Caller, run: Run) -> list[str]:
    """Those that the loop had when the run began, and those that a person has added since."""
    loop = read_loops(caller.project).current
    added = [each.check for each in (loop.criteria if loop else ()) if each.check and each.by == "person"]
    return list(dict.fromkeys([*run.checks, *added]))


def _run_checks(caller: Caller, run: Run, should_stop: Callable[[], bool]) -> list[CheckResult]:
    env, seconds = {**caller.env, RUN_VARIABLE: run.id}, run.limits.iteration_seconds

    def is_over() -> bool:
        return should_stop() or run.elapsed >= run.limits.seconds

    return [
        *run_checks(run.folder, env, run.verify, seconds, is_over),
        *run_checks(caller.project.root, env, _criteria_checks(caller, run), seconds, is_over),
    ]
