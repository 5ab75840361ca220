"""What a hook or the wrapper asks of the guard, and what it is told to do."""

from enum import StrEnum
from typing import Literal, NamedTuple

from pai_guard.actions import Action, Command, Context
from pai_guard.verdict import Verdict


class Standing(NamedTuple):
    """A call's work tree, the phase of the loop there, and the Ralph run that the call is part of."""

    root: str = ""
    phase: str = ""
    run: str = ""
    iteration: int = 0


class Request(NamedTuple):
    """One tool call, which is let through or refused as a whole."""

    actions: tuple[Action, ...]
    context: Context
    via: Literal["hook", "wrapper"]
    can_ask: bool = False
    """A person is there, and the caller can put a question to them."""
    session: str = ""
    call: str = ""
    parent_call: str = ""
    """The call that this one is part of, where an agent shows the hook both."""
    preamble: str = ""
    """The agent's own shell set-up. It is judged, but it is no part of what a person approves."""
    is_probe: bool = False
    """From `doctor`: only the rules count, and nothing is recorded."""
    standing: Standing = Standing()
    """`decide` fills this in."""

    @property
    def subject(self) -> str:
        return "\n".join(action.text if isinstance(action, Command) else " ".join(action) for action in self.actions)


class Outcome(StrEnum):
    ALLOWED = "allowed"
    APPROVED = "approved"
    PAUSED = "paused"
    OBSERVED = "observed"
    ASKED = "asked"
    REFUSED = "refused"


class Decision(NamedTuple):
    outcome: Outcome
    verdict: Verdict = Verdict()
    message: str = ""
    """The question for the person, or the refusal for the agent. It is safe to print."""

    @property
    def goes_ahead(self) -> bool:
        return self.outcome not in (Outcome.ASKED, Outcome.REFUSED)
