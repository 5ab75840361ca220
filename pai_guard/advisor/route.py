"""Putting a question to a slot's model, and to at most one other."""

import socket
import time
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import urlsplit

from pai_guard.advisor.choice import Choice, Offer
from pai_guard.models.client import Question
from pai_guard.models.errors import Cause, ModelError
from pai_guard.models.providers import Endpoint
from pai_guard.workflow import budget
from pai_guard.workflow.caller import Caller

T = TypeVar("T")
# After these the time or the tokens are spent, or no other model would fare better.
_FINAL = (Cause.TIMEOUT, Cause.MALFORMED, Cause.NOT_INSTALLED)
_KNOCK_SECONDS = 0.5
_NO_MODEL_HINT = "Set a provider's key, such as ANTHROPIC_API_KEY, or choose a model with `pai-guard advisor model`."


class Reply(NamedTuple, Generic[T]):
    value: T
    endpoint: Endpoint
    notes: list[str]


class Route:
    def __init__(self, caller: Caller, offer: Offer, slot: str) -> None:
        self._offer, self._slot = offer, slot
        self._mode = budget.ollama_mode(caller)
        self.chosen = self.first = offer.choose(slot)
        if self.chosen.endpoint and self.chosen.endpoint.provider.api == "ollama":
            return
        if self._mode == "prefer":
            self._start_locally("the profile prefers Ollama")
        elif self._mode == "failover" and self.chosen.endpoint is None:
            self._start_locally(self.chosen.why)
        elif self._mode == "failover" and budget.level(caller) is budget.Level.CRITICAL:
            self._start_locally("the budget is at CRITICAL")

    def required(self) -> Endpoint:
        if self.first.endpoint is None:
            raise ModelError(Cause.NO_KEY, self.first.warning or f"There is no {self._slot} model.", _NO_MODEL_HINT)
        return self.first.endpoint

    def ask(self, question: Question, put: Callable[[Endpoint, Question], T]) -> Reply[T]:
        """The fallback gets what is left of the time."""
        first, notes = self.required(), [self.first.warning] if self.first.warning else []
        deadline = time.monotonic() + question.seconds
        try:
            return Reply(put(first, question), first, notes)
        except ModelError as error:
            failure = error
        seconds = int(deadline - time.monotonic())
        if failure.cause in _FINAL or seconds < 1 or (second := self._fallback(first)) is None:
            is_unset = self.chosen.endpoint is None and failure.cause is Cause.UNREACHABLE
            raise ModelError(failure.cause, " ".join([*notes, str(failure)]), f"Or: {_NO_MODEL_HINT}" * is_unset)
        try:
            return Reply(put(second, question._replace(seconds=seconds)), second, [*notes, f"Fell back: {failure}"])
        except ModelError as error:
            raise ModelError(error.cause, f"{failure} The fallback failed too: {error}") from None

    def _start_locally(self, why: str) -> None:
        self.first = Choice(self._offer.local, why, self.chosen.warning)

    def _fallback(self, failed: Endpoint) -> Endpoint | None:
        if failed != self.chosen.endpoint:
            return self.chosen.endpoint
        if self.chosen.warning or failed.provider.api == "ollama":
            return None  # This was the fallback already, or the person chose to keep the work at home.
        if self._mode != "off" and _is_listening(self._offer.local):
            return self._offer.local
        other = self._offer.recommend(self._slot).endpoint
        is_private = failed.provider.is_local or failed.provider.api == "compatible"
        return None if other is None or other == failed or (is_private and other.provider != failed.provider) else other


def _is_listening(endpoint: Endpoint) -> bool:
    """Most people run no Ollama, and it would use up their one fallback."""
    address = urlsplit(endpoint.provider.url)
    try:
        socket.create_connection((address.hostname, address.port or 80), _KNOCK_SECONDS).close()
    except (OSError, ValueError):
        return False
    return True
