"""What the rest of the product has to say before an iteration, inside a conversation or outside."""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from pai_guard.enforce import approvals, journal
from pai_guard.enforce.request import Outcome
from pai_guard.printable import printable
from pai_guard.store.files import StoreError
from pai_guard.workflow import budget
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.feedback import recent_insights
from pai_guard.workflow.patterns import most_relevant
from pai_guard.workflow.ralph.runs import Run

_MOST = 5


class Briefing(NamedTuple):
    sections: dict[str, list[str]]
    """For the prompt: the entries under each heading."""
    pause: str = ""
    """A reason not to start the iteration. The run can be resumed."""


def before_iteration(caller: Caller, run: Run) -> Briefing:
    """`run.iteration` is still that of the iteration before."""
    spender = as_worker(caller, run)
    if (now := budget.current(spender)).level is budget.Level.CRITICAL:
        return Briefing({}, f"The usage budget is at {now.summary}, on the {now.profile.name} profile.")
    warning = "" if run.worker.session else budget.take_warning(spender)
    if warning:
        caller.say(warning)
    sections = {
        "Budget": [warning] if warning and not run.worker.agent else [],  # A known agent's hooks tell it.
        "Learnings from earlier work": _learnings(caller, run),
        "Refused by the guard in the last iteration; do not try these another way": refusals(caller, run),
        "Approved by the person since; repeat these unchanged, in the same folder": _approved(caller, run),
    }
    return Briefing(sections)


def as_worker(caller: Caller, run: Run) -> Caller:
    """Whose usage the run adds to, and is held to."""
    return replace(caller, agent=run.worker.agent, session=run.worker.session or run.id)


def refusals(caller: Caller, run: Run) -> list[str]:
    """Those of the run's current iteration, latest last."""
    entries = journal.newest_first(caller.project.home, on_damage=lambda error: None)
    own = (each for each in takewhile(lambda entry: entry["time"] >= run.started, entries) if each.get("run") == run.id)
    recent = takewhile(lambda entry: (entry["iteration"] or 0) >= run.iteration, own)
    refused = {entry["command"]: entry["reason"] for entry in recent if entry["outcome"] == Outcome.REFUSED}
    approved = {ticket.subject for ticket in tickets(caller, run) if ticket.approved}
    return [printable(why or command, 500) for command, why in refused.items() if command not in approved][:_MOST][::-1]


def tickets(caller: Caller, run: Run) -> list[approvals.Ticket]:
    with approvals.opened(caller.project.home) as book:
        return [ticket for ticket in book.tickets if ticket.run == run.id]


def _learnings(caller: Caller, run: Run) -> list[str]:
    """They are advice, so a damaged file does not end the run."""
    try:
        return most_relevant(run.task, recent_insights(caller.project), _MOST)
    except StoreError as error:
        caller.say(f"Warning: the prompt has no learnings. {printable(str(error))}")
        return []


def _approved(caller: Caller, run: Run) -> list[str]:
    return [
        f"`{ticket.subject}` in {ticket.folder} ({'for the rest of this run' if ticket.is_lasting else 'once'})"
        for ticket in tickets(caller, run)
        if ticket.approved
    ]
