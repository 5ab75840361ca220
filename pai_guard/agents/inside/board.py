"""Feeding the advisor's ledger, and passing the Board's suggestion on."""

from dataclasses import replace

from pai_guard.advisor import events
from pai_guard.agents.delegation import SUBAGENT_TOOLS
from pai_guard.agents.inside.event import Advice, Event
from pai_guard.agents.inside.results import subagent_task, tool_result
from pai_guard.agents.registry import ADAPTERS
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.ralph.marker import defused

# These tell of the turn that a slash command starts, as of any other.
_ANNOUNCING = ("pi", "opencode")


def in_conversation(caller: Caller) -> Caller:
    """An MCP server's own id is stale or made up, so the ledger is left to find the conversation."""
    return caller if caller.agent == "pi" else replace(caller, session="")


def claim_process(event: Event, advice: Advice) -> None:
    if events.may_escalate(event.caller):
        event.own_process()


def start_turn(event: Event, advice: Advice) -> None:
    if not event.text("agent_id") and (suggestion := events.turn_started(event.caller)):
        advice.context.append(defused(suggestion))
        advice.notices.append(suggestion)


def start_commands_turn(event: Event, advice: Advice) -> None:
    if advice.prompt and event.caller.agent not in _ANNOUNCING:
        start_turn(event, advice)


def end_turn(event: Event, advice: Advice) -> None:
    """Where Ralph has given the next prompt, the next turn starts at once."""
    if not advice.prompt:
        events.turn_ended(event.caller)
    elif suggestion := events.turn_started(event.caller):
        advice.prompt += f"\n{defused(suggestion)}\n"
        advice.notices.append(suggestion)


def end_conversation(event: Event, advice: Advice) -> None:
    events.conversation_ended(event.caller)


def record_call(event: Event, advice: Advice) -> None:
    caller, result = event.caller, tool_result(event)
    if event.text("tool_name") not in SUBAGENT_TOOLS:
        request = ADAPTERS[caller.agent].decode(event.payload, caller.folder, caller.env)
        events.tool_finished(caller, request.actions, result, request.context.cwd)
    elif caller.agent not in ("claude", "codex"):  # Theirs only start here, and report later.
        given = event.payload["tool_input"]
        events.subagent_finished(caller, str(given.get("prompt") or given.get("task") or ""), result.output)


def record_subagent(event: Event, advice: Advice) -> None:
    if answer := event.text("last_assistant_message"):
        events.subagent_finished(event.caller, subagent_task(event), answer)
