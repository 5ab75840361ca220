"""The whole hook, from data to data. It is thread-safe, and reads neither the process's environment nor its folder."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from pai_guard.agents import delegation
from pai_guard.agents.adapter import Json
from pai_guard.agents.registry import ADAPTERS
from pai_guard.enforce import messages
from pai_guard.enforce.decide import decide
from pai_guard.enforce.request import Decision, Outcome, Request
from pai_guard.errors import GuardError
from pai_guard.printable import printable

REFUSING_STATUS = 2
_INSIDE = "/inside"
_LEFT_TO_CALLER = 75


class Answer(NamedTuple):
    stdout: bytes = b""
    stderr: bytes = b""
    status: int = 0


def answer(agent: str, payload: bytes, cwd: str, env: Mapping[str, str]) -> Answer:
    """With `/inside` after the agent's name, the call is for advice. No payload can make it so."""
    if agent.endswith(_INSIDE):
        return _advice(agent.removesuffix(_INSIDE), payload, cwd, env)
    adapter = ADAPTERS.get(agent)
    if adapter is None:
        return Answer(stderr=messages.fault(f"it knows no agent {agent!a}.").encode(), status=REFUSING_STATUS)
    try:
        request = adapter.decode(fields := _parse(payload), cwd, env)
        decision = decide(request) if request.actions else Decision(Outcome.ALLOWED)
        if decision.outcome is Outcome.ALLOWED:
            decision = delegation.review(fields, request, decision)
        if decision.outcome is Outcome.REFUSED and not request.is_probe:
            _tell_advisor(request, decision)
    except Exception as error:
        cause = str(error) if isinstance(error, GuardError) else repr(error)
        decision = Decision(Outcome.REFUSED, message=messages.fault(printable(cause, 500)))
    reply = adapter.encode(decision)
    return Answer() if reply is None else Answer(json.dumps(reply).encode() + b"\n")


def _advice(agent: str, payload: bytes, cwd: str, env: Mapping[str, str]) -> Answer:
    from pai_guard.agents.inside.hook import respond

    text = respond(agent, payload, cwd, env)
    return Answer(status=_LEFT_TO_CALLER) if text is None else Answer(text.encode())


def _tell_advisor(request: Request, decision: Decision) -> None:
    """Only a refusal pays for these imports, and no fault here may change it."""
    with suppress(Exception):
        from pai_guard.advisor.events import refused
        from pai_guard.workflow.caller import Caller

        context = request.context
        caller = Caller(context.agent_folder, context.env, "agent", context.agent, request.session)
        refused(caller, request.subject, decision.verdict)


def _parse(payload: bytes) -> Json:
    try:
        parsed = json.loads(payload)
    except ValueError as error:
        raise GuardError(f"The hook's input is not JSON ({error}).") from None
    if not isinstance(parsed, dict):
        raise GuardError("The hook's input is not a JSON object.")
    return parsed
