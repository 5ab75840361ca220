"""What happens in a conversation and what is said back, in the same terms for every agent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from pai_guard.agents.adapter import Json
from pai_guard.workflow.caller import Caller

RunLine = Callable[[str | Sequence[str], Caller], tuple[str, int]]


class Kind(StrEnum):
    START = "start"
    PROMPT = "prompt"
    """A turn begins."""
    COMMAND = "command"
    """One of the slash commands was typed."""
    TOOL = "tool"
    """The model calls one of the guard's own tools."""
    AFTER_TOOL = "after_tool"
    AFTER_SUBAGENT = "after_subagent"
    USAGE = "usage"
    STOP = "stop"
    """The model has given its final answer."""
    BREAK = "break"
    """The turn ended without one: it failed, or the person broke it off."""
    END = "end"
    WIDGET = "widget"


class NeedsOwnProcess(Exception):
    """The event is started afresh in the hook's own process, so raise this before anything is changed."""


class Event(NamedTuple):
    kind: Kind
    caller: Caller
    """With the agent as its actor."""
    payload: Json
    run_line: RunLine | None = None
    """Absent in the resident process, which runs nothing."""

    def text(self, key: str) -> str:
        value = self.payload.get(key)
        return value if isinstance(value, str) else ""

    def own_process(self) -> RunLine:
        """Call this before running a command, calling a model or doing anything else that takes long."""
        if self.run_line is None:
            raise NeedsOwnProcess
        return self.run_line


@dataclass
class Advice:
    context: list[str] = field(default_factory=list)
    """For the model, at START, PROMPT and AFTER_TOOL."""
    notices: list[str] = field(default_factory=list)
    """For the person, at those and at STOP."""
    output: str = ""
    """Of a COMMAND, a TOOL or the WIDGET."""
    has_failed: bool = False
    prompt: str = ""
    """Starts a turn, after a COMMAND or at STOP."""
    halts: bool = False
    """Ends the turn, at AFTER_TOOL."""
