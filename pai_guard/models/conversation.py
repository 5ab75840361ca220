"""What passes between the client and whatever carries its requests."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol


class Tool(NamedTuple):
    name: str
    description: str
    parameters: dict[str, Any]
    """A JSON Schema."""
    run: Callable[[Mapping[str, Any]], str]
    """The arguments are the model's, and unchecked. A GuardError goes back to the model as the result."""


class Brief(NamedTuple):
    instructions: str
    prompt: str
    schema: dict[str, Any] | None
    tools: Sequence[Tool]


class Call(NamedTuple):
    tool: str
    arguments: Mapping[str, Any]


class Turn(NamedTuple):
    text: str
    calls: Sequence[Call]
    output_tokens: int
    is_cut: bool


class Conversation(Protocol):
    def next_turn(self, results: Sequence[str], may_call: bool, max_tokens: int, seconds: float) -> Turn:
        """Make exactly one request. `results` answer the last turn's calls. Raises ModelError or TimeoutError."""

    def close(self) -> None: ...
