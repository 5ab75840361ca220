"""One bounded question to one model. Nothing is tried twice."""

import json
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from typing import Any, NamedTuple, TypeVar

from pai_guard.enforce.masking import masked
from pai_guard.errors import GuardError
from pai_guard.models import errors
from pai_guard.models.conversation import Brief, Call, Conversation, Tool, Turn
from pai_guard.models.providers import Endpoint

Shape = TypeVar("Shape")
MOST_TOOL_ROUNDS = 4
MOST_CALLS_A_ROUND = 6
_USUAL_TOKEN_CHARACTERS = 4
_MOST_TOKEN_CHARACTERS = 10
_LAST_ROUND = "\n\nThere are no more tool calls. Give your answer now."


class Question(NamedTuple):
    instructions: str
    prompt: str
    max_tokens: int
    """Of output, over all turns."""
    seconds: float
    """Over all turns."""
    tools: Sequence[Tool] = ()


class Answer(NamedTuple):
    text: str
    """Masked, but not yet safe to print."""
    is_cut: bool


def ask(endpoint: Endpoint, question: Question, env: Mapping[str, str]) -> Answer:
    """Secrets, among them those in `env`, are masked both ways. Raises ModelError."""
    turn = _converse(endpoint, question, env, None)
    most = question.max_tokens * _MOST_TOKEN_CHARACTERS  # For a server that ignores the bound.
    return Answer(masked(turn.text.strip(), env, most), turn.is_cut or len(turn.text) > most)


def ask_for(shape: type[Shape], endpoint: Endpoint, question: Question, env: Mapping[str, str]) -> Shape:
    """Like `ask`, for an answer that fits a dataclass. A field's `metadata` may hold bounds: `ge`, `max_length`..."""
    errors.require_extra()
    from pydantic import TypeAdapter, ValidationError

    adapter = TypeAdapter(shape)
    turn = _converse(endpoint, question, env, adapter.json_schema())
    try:
        # Models put fences and sentences around JSON.
        data, _ = json.JSONDecoder(strict=False).raw_decode(turn.text, turn.text.index("{"))
    except (ValueError, RecursionError):
        detail = f"it was cut off at {question.max_tokens} tokens" if turn.is_cut else "it is not JSON"
        raise errors.malformed(endpoint, detail) from None
    try:
        return adapter.validate_python(_each_text(data, lambda text: masked(text, env)))
    except ValidationError as error:
        first = error.errors()[0]
        raise errors.malformed(endpoint, f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None


def _each_text(data: Any, change: Callable[[str], str]) -> Any:
    if isinstance(data, dict):
        return {key: _each_text(value, change) for key, value in data.items()}
    if isinstance(data, list):
        return [_each_text(value, change) for value in data]
    return change(data) if isinstance(data, str) else data


def _open(endpoint: Endpoint, brief: Brief) -> Conversation:
    if endpoint.provider.api == "pi":
        from pai_guard.models.pi import PiConversation

        return PiConversation(endpoint, brief)
    errors.require_extra()
    errors.require_key(endpoint)
    from pai_guard.models.library import LibraryConversation

    return LibraryConversation(endpoint, brief)


def _converse(endpoint: Endpoint, question: Question, env: Mapping[str, str], schema: dict[str, Any] | None) -> Turn:
    form = f"\n\nAnswer with one JSON object that fits this schema:\n{json.dumps(schema)}" if schema else ""
    brief = Brief(question.instructions + form, masked(question.prompt, env), schema, question.tools)
    try:
        with closing(_open(endpoint, brief)) as conversation:
            turn = _last_turn(conversation, question, env)
    except TimeoutError:
        raise errors.timed_out(endpoint, question.seconds) from None
    if turn.calls:
        raise errors.malformed(endpoint, "it called a tool when it had to answer")
    if not turn.text.strip():
        detail = f"it spent all {question.max_tokens} tokens before its first word" if turn.is_cut else "it is empty"
        raise errors.malformed(endpoint, detail)
    return turn


def _last_turn(conversation: Conversation, question: Question, env: Mapping[str, str]) -> Turn:
    deadline = time.monotonic() + question.seconds
    results: list[str] = []
    tokens, rounds, may_call = question.max_tokens, 0, bool(question.tools)
    while (seconds := deadline - time.monotonic()) > 0:
        turn = conversation.next_turn(results, may_call, tokens, seconds)
        tokens -= turn.output_tokens or len(f"{turn.text}{turn.calls}") // _USUAL_TOKEN_CHARACTERS
        if not (turn.calls and may_call and tokens > 0):
            return turn
        results = [masked(_run(call, question.tools), env) for call in turn.calls[:MOST_CALLS_A_ROUND]]
        results += ["Not run: too many calls at once."] * (len(turn.calls) - len(results))
        rounds += 1
        # Two thirds of the tokens are kept for the answer.
        may_call = rounds < MOST_TOOL_ROUNDS and tokens * 3 > question.max_tokens * 2
        results[-1] += "" if may_call else _LAST_ROUND
    raise TimeoutError


def _run(call: Call, tools: Sequence[Tool]) -> str:
    tool = next((tool for tool in tools if tool.name == call.tool), None)
    if tool is None:
        return f"There is no such tool. The tools are: {', '.join(tool.name for tool in tools)}."
    try:
        return tool.run(call.arguments)
    except GuardError as error:
        return str(error)
