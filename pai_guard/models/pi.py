"""The models that Pi is logged in to. Pi makes the request, so its keys and logins stay with it.

While one of our commands runs, the extension listens on a private socket: one JSON object in, one out.
"""

import json
import re
import socket
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pai_guard.models import SOCKET_VARIABLE, errors
from pai_guard.models.catalogue import Entry
from pai_guard.models.conversation import Brief, Call, Turn
from pai_guard.models.providers import Endpoint, Provider

_LISTING_SECONDS = 5


class PiModels(NamedTuple):
    active: str
    entries: list[Entry]


def pi_models(env: Mapping[str, str]) -> PiModels | None:
    """None outside Pi."""
    if not (path := env.get(SOCKET_VARIABLE)):
        return None
    try:
        listing = _exchange(path, {}, _LISTING_SECONDS)
    except (OSError, ValueError):
        return None
    entries = [
        Entry(Endpoint(Provider(provider, "pi", address, socket=path), model), *facts)
        for provider, address, model, *facts in listing["models"]
    ]
    return PiModels(listing["active"], entries)


class PiConversation:
    def __init__(self, endpoint: Endpoint, brief: Brief) -> None:
        self._endpoint = endpoint
        self._messages: list[dict[str, Any]] = [{"role": "user", "content": brief.prompt, "timestamp": _now()}]
        tools = [{"name": name, "description": text, "parameters": schema} for name, text, schema, _ in brief.tools]
        self._context = {"systemPrompt": brief.instructions, "messages": self._messages, "tools": tools}
        self._calls: list[dict[str, Any]] = []

    def next_turn(self, results: Sequence[str], may_call: bool, max_tokens: int, seconds: float) -> Turn:
        for call, result in zip(self._calls, results, strict=True):
            names = {"role": "toolResult", "toolCallId": call["id"], "toolName": call["name"], "isError": False}
            self._messages.append(names | {"content": [{"type": "text", "text": result}], "timestamp": _now()})
        options: dict[str, Any] = {"maxTokens": max_tokens, "maxRetries": 0}
        if self._context["tools"] and not may_call:
            options["toolChoice"] = "none"
        message = self._request(options, seconds)
        self._messages.append(message)
        self._calls = [part for part in message["content"] if part["type"] == "toolCall"]
        text = "".join(part["text"] for part in message["content"] if part["type"] == "text")
        calls = [Call(call["name"], call["arguments"]) for call in self._calls]
        return Turn(text, calls, message["usage"]["output"], message["stopReason"] == "length")

    def close(self) -> None:
        """Each request has a connection of its own, and Pi drops the request when that closes."""

    def _request(self, options: dict[str, Any], seconds: float) -> dict[str, Any]:
        provider, model = self._endpoint
        request = {"provider": provider.name, "model": model, "context": self._context, "options": options}
        try:
            message = _exchange(provider.socket, request, seconds)
        except TimeoutError:
            raise
        except (OSError, ValueError):
            raise errors.rejected(self._endpoint, None, "Pi did not pass the request on") from None
        if message["stopReason"] in ("error", "aborted"):
            complaint = message.get("errorMessage", "")
            status = re.search(r"(?<![\w.:])[45]\d\d\b", complaint[:80])
            raise errors.rejected(self._endpoint, int(status[0]) if status else None, complaint)
        return message


def _exchange(path: str, request: dict[str, Any], seconds: float) -> dict[str, Any]:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(seconds)
        connection.connect(path)
        connection.sendall(json.dumps(request).encode() + b"\n")
        with connection.makefile("rb") as stream:
            answer: dict[str, Any] = json.loads(stream.readline())
    return answer


def _now() -> int:
    return int(time.time() * 1000)
