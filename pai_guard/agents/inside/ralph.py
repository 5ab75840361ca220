"""Driving a Ralph run inside the one conversation that started it."""

import os
import time

from pai_guard.agents.inside.event import Advice, Event, Kind
from pai_guard.agents.inside.notes import notes_on
from pai_guard.printable import printable
from pai_guard.workflow import usage
from pai_guard.workflow.ralph.runs import Run, State, editing_run, live_run
from pai_guard.workflow.wording import duration

AGENTS = ("pi", "claude")
_ESCAPE = b'"text":"[Request interrupted by user'
_TAIL_BYTES = 200_000


def claim_process(event: Event, advice: Advice) -> None:
    """The checks may take long."""
    if _own_run(event):
        event.own_process()


def start_counting(event: Event, advice: Advice) -> None:
    """What the conversation has cost before is not the run's."""
    if advice.prompt and (run := _own_run(event)):
        _book_cost(event)
        if run.limits.cost and event.caller.agent == "claude" and not _has_status_line(event):
            reason = "Claude Code reports its cost only to the status line, so --max-cost could not hold."
            advice.output, advice.prompt = _end(event, run, State.STOPPED, reason), ""


def go_on(event: Event, advice: Advice) -> None:
    if not (run := _own_run(event)):
        return
    from pai_guard.workflow.ralph.steps import Turn, finish_iteration, start_iteration

    turn = Turn(event.text("last_assistant_message"), cost=_book_cost(event))
    try:
        run, results = finish_iteration(event.caller, run, turn, lambda: not _own_run(event))
        if run.state is State.RUNNING:
            run, advice.prompt = start_iteration(event.caller, run)
    except BaseException:
        _end(event, run, State.INTERRUPTED, "The iteration could not be judged.")
        raise
    checks = [f"check: {str(result).splitlines()[0]}" for result in results]
    advice.notices.append("\n".join([*checks, _summary(run)]))


def hold_to_limits(event: Event, advice: Advice) -> None:
    """A turn that never ends would never be judged."""
    if not (run := _own_run(event)):
        return
    limits = run.limits
    if run.elapsed >= limits.seconds:
        state, reason = State.TIME_LIMIT, f"It has used its {duration(limits.seconds)}."
    elif time.time() - run.clock > limits.iteration_seconds:  # The run was last saved as the iteration began.
        state, reason = State.TIME_LIMIT, f"An iteration took more than {duration(limits.iteration_seconds)}."
    elif limits.cost and (cost := run.cost + _unbooked_cost(event)) >= limits.cost:
        state, reason = State.COST_LIMIT, f"It has cost ${cost:.2f} of ${limits.cost:.2f}."
    else:
        return
    advice.notices.append(_end(event, run, state, reason))
    advice.halts = True


def interrupt(event: Event, advice: Advice) -> None:
    if run := _own_run(event):
        error = event.text("error") and f"The agent failed: {printable(event.text('error'), 300)}"
        reason = "Its conversation has ended." if event.kind is Kind.END else error or "It was broken off."
        advice.notices.append(_end(event, run, State.INTERRUPTED, reason))


def notice_escape(event: Event, advice: Advice) -> None:
    """Claude Code calls no hook when the person breaks a turn off. The next prompt must not revive the loop."""
    path = event.text("transcript_path")
    if event.caller.agent == "claude" and _own_run(event) and os.path.isfile(path):
        with open(path, "rb") as transcript:
            transcript.seek(max(0, os.path.getsize(path) - _TAIL_BYTES))
            tail = transcript.read()
        if tail.rfind(_ESCAPE) > max(tail.rfind(b'"role":"assistant"'), tail.rfind(b"<command-name>")):
            interrupt(event, advice)


def _own_run(event: Event) -> Run | None:
    caller = event.caller
    run = live_run(caller.project) if caller.agent in AGENTS and caller.session else None
    return run if run and (run.worker.agent, run.worker.session) == (caller.agent, caller.session) else None


def _end(event: Event, run: Run, state: State, reason: str) -> str:
    cost = _book_cost(event)
    with editing_run(event.caller.project, run.id) as run:
        run.cost += cost
        if run.state is State.RUNNING:
            run.end(state, reason)
    return _summary(run)


def _summary(run: Run) -> str:
    way_on = "" if run.state in (State.RUNNING, State.DONE) else " `/ralph resume` goes on with it."
    return f"{run.headline}\n{printable(run.reason)}{way_on}".strip()


def _total_cost(event: Event) -> float:
    """Pi's shim sends it with each event. Claude Code's was recorded from its status line."""
    if isinstance(total := event.payload.get("total_cost"), int | float):
        return total
    conversation = usage.read_usage(event.caller.home).conversations.get(usage.conversation_key(event.caller))
    return conversation.cost if conversation else 0


def _unbooked_cost(event: Event) -> float:
    booked: float = notes_on(event.caller.home, event.caller.session).read().get("booked", 0)
    return max(0, _total_cost(event) - booked)


def _book_cost(event: Event) -> float:
    cost = _unbooked_cost(event)
    with notes_on(event.caller.home, event.caller.session).edit() as notes:
        notes["booked"] = _total_cost(event)
    return cost


def _has_status_line(event: Event) -> bool:
    return event.caller.env.get("CLAUDE_CODE_ENTRYPOINT") == "cli"
