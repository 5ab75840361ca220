"""Refused calls that wait for a person, and what a person has let through.

An approval is bound to the command, its folder and its findings, and is spent by the first look at it. The same tool
call may be looked at again, by the wrapper after the hook; for that the hook leaves a hand-on.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pai_guard.actions import Command
from pai_guard.enforce import messages
from pai_guard.enforce.masking import masked
from pai_guard.enforce.request import Request
from pai_guard.errors import GuardError
from pai_guard.locations import state_folder
from pai_guard.printable import printable
from pai_guard.store.document import Document
from pai_guard.verdict import Level, Verdict

APPROVAL_SECONDS = 600
WAITING_SECONDS = 24 * 3600
_RUN_SECONDS = 7 * WAITING_SECONDS
_KEPT = 100
_SHOWN_CHARACTERS = 4000


@dataclass
class Ticket:
    id: str
    key: str
    """A digest of the command, folder and findings. The texts below are masked, and only for showing."""
    subject: str
    is_exact_command: bool
    folder: str
    agent: str
    rules: list[str]
    reasons: list[str]
    asked: float
    expires: float
    approved: bool = False
    run: str = ""
    """The Ralph run that asked. Its approval waits for that run's next try."""
    is_lasting: bool = False
    """The run may repeat the call as often as it likes. Only what needed confirming, never what was blocked."""
    approved_at: float = 0


@dataclass
class HandOn:
    digest: str
    lines: int
    folder: str
    call: str
    rules: list[str]
    agents_only: bool
    expires: float

    def covers(self, request: Request, verdict: Verdict) -> bool:
        if not set(_rules(verdict)) <= set(self.rules) or (self.agents_only and not request.context.agent):
            return False
        if request.via == "hook":
            # Some models give every call the same id, so a second look at one call must also show the same text.
            is_part = request.call != self.call or self.digest == _digest(request.subject)
            return bool(self.call) and request.parent_call == self.call and is_part
        # Pi puts the user's `shellCommandPrefix` on a line before the command.
        tail = "\n".join(request.subject.split("\n")[-self.lines :])
        return (self.digest, self.folder) == (_digest(tail), _folder(request))


class Book:
    def __init__(self, state: dict[str, Any]) -> None:
        now = time.time()
        self.tickets = [Ticket(**entry) for entry in state.get("tickets", ()) if entry["expires"] > now]
        self.hand_ons = [HandOn(**entry) for entry in state.get("hand_ons", ()) if entry["expires"] > now]

    def redeem(self, request: Request, verdict: Verdict) -> bool:
        """Spend whatever lets this call through."""
        if hand_on := next((entry for entry in self.hand_ons if entry.covers(request, verdict)), None):
            self.hand_ons.remove(hand_on)
            return True
        if request.via == "hook":
            # A new call: one left from an earlier call was declined, or met no wrapper.
            same = (_digest(request.subject), _folder(request))
            self.hand_ons = [entry for entry in self.hand_ons if (entry.digest, entry.folder) != same]
        ticket = self._ticket_for(request, verdict)
        if ticket is None or not ticket.approved:
            return False
        if ticket.is_lasting and ticket.run == request.standing.run:
            return True
        self.tickets.remove(ticket)
        self.hand_on(request, verdict, agents_only=False)
        return True

    def hand_on(self, request: Request, verdict: Verdict, agents_only: bool) -> None:
        """A hook never hears the answer to its question, but only after a yes does the agent start its shell."""
        if request.via == "hook":
            subject, folder = request.subject, _folder(request)
            expires = time.time() + (WAITING_SECONDS if agents_only else APPROVAL_SECONDS)
            lines = subject.count("\n") + 1
            self.hand_ons.append(
                HandOn(_digest(subject), lines, folder, request.call, _rules(verdict), agents_only, expires)
            )

    def enqueue(self, request: Request, verdict: Verdict) -> str:
        """Returns the id by which a person can approve the call. A repeated call keeps its id."""
        context, now = request.context, time.time()
        if earlier := self._ticket_for(request, verdict):
            self.tickets.remove(earlier)
        subject = masked(request.subject, context.env, _SHOWN_CHARACTERS)
        ticket = Ticket(
            id=earlier.id if earlier else self._new_id(),
            key=_key(request, verdict),
            subject=subject,
            is_exact_command=request.actions == (Command(subject),),
            folder=_folder(request),
            agent=context.agent,
            rules=_rules(verdict),
            reasons=[masked(reason, context.env) for reason in messages.reasons(verdict)],
            asked=now,
            expires=now + WAITING_SECONDS,
            run=request.standing.run,
            is_lasting=bool(request.standing.run) and verdict.level is Level.CONFIRM,
        )
        self.tickets.append(ticket)
        return ticket.id

    def find(self, ticket_id: str) -> Ticket:
        for ticket in self.tickets:
            if ticket.id == ticket_id.strip().lower():
                return ticket
        raise GuardError(f"Nothing waits under '{printable(ticket_id, 40)}'.", "`pai-guard approve` lists what does.")

    def approve(self, ticket: Ticket) -> None:
        ticket.approved, ticket.approved_at = True, time.time()
        ticket.expires = ticket.approved_at + (_RUN_SECONDS if ticket.run else APPROVAL_SECONDS)

    def _ticket_for(self, request: Request, verdict: Verdict) -> Ticket | None:
        """To any other caller, a run's approval is an ordinary one, since the run may be over."""
        key, run, now = _key(request, verdict), request.standing.run, time.time()
        same = [ticket for ticket in self.tickets if ticket.key == key]
        usable = (
            each for each in same if not (each.run and each.approved) or now < each.approved_at + APPROVAL_SECONDS
        )
        return next((ticket for ticket in same if run and ticket.run == run), None) or next(usable, None)

    def _new_id(self) -> str:
        new = os.urandom(3).hex()
        return self._new_id() if any(ticket.id == new for ticket in self.tickets) else new


@contextmanager
def opened(home: str) -> Iterator[Book]:
    """The user's book, under its lock."""
    with Document(os.path.join(state_folder(home), "approvals.json"), indent=None).edit() as state:
        book = Book(state)
        yield book
        state["tickets"] = [vars(ticket) for ticket in book.tickets[-_KEPT:]]
        state["hand_ons"] = [vars(hand_on) for hand_on in book.hand_ons[-_KEPT:]]


def _rules(verdict: Verdict) -> list[str]:
    return list(dict.fromkeys(finding.rule for finding in verdict.findings))


def _folder(request: Request) -> str:
    return os.path.realpath(request.context.cwd)


def _key(request: Request, verdict: Verdict) -> str:
    findings = sorted((finding.rule, finding.part, finding.harm) for finding in verdict.findings)
    return _digest((request.actions, _folder(request), findings))


def _digest(value: object) -> str:
    from hashlib import sha256  # Slow to import, and most calls need no approval.

    return sha256(ascii(value).encode()).hexdigest()
