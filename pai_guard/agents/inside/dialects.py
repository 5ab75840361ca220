"""Each agent's names for the events, and its form for the advice."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import NamedTuple

from pai_guard.agents.adapter import Json
from pai_guard.agents.inside.event import Advice, Event, Kind


class Dialect(NamedTuple):
    events: Mapping[str, Kind]
    encode: Callable[[Event, Advice], str]


def _for_shim(event: Event, advice: Advice) -> str:
    return json.dumps(asdict(advice))


def _for_command_hook(event: Event, advice: Advice) -> str:
    if event.kind is Kind.WIDGET:
        return advice.output
    reply: Json = {}
    specific: Json = {}
    context, shown = advice.context, "\n".join(filter(None, [*advice.notices, advice.output]))
    if event.kind is Kind.COMMAND and not advice.prompt:
        # Blocking the prompt is what spares the model call.
        reply, shown = {"decision": "block", "reason": shown or "Nothing to show."}, ""
        specific = {"suppressOriginalPrompt": True} if event.caller.agent == "claude" else {}
    elif event.kind is Kind.COMMAND:
        context = [*context, f"The person's slash command stands for this request:\n\n{advice.prompt}"]
    elif advice.prompt:
        context = [advice.prompt]  # This keeps Claude Code going as a block does, but is not shown as a problem.
    elif advice.halts:
        reply, shown = {"continue": False, "stopReason": shown}, ""
    if context and not reply:
        specific = {"additionalContext": "\n\n".join(context)}
    if specific:
        reply["hookSpecificOutput"] = {"hookEventName": event.text("hook_event_name"), **specific}
    if shown:
        reply["systemMessage"] = shown
    return json.dumps(reply) if reply else ""


_SHIM = Dialect({kind.value: kind for kind in Kind}, _for_shim)
_SHARED = {
    "SessionStart": Kind.START,
    "UserPromptSubmit": Kind.PROMPT,
    "PostToolUse": Kind.AFTER_TOOL,
    "Stop": Kind.STOP,
}
_CLAUDE = {
    "PostToolUseFailure": Kind.AFTER_TOOL,
    "SubagentStop": Kind.AFTER_SUBAGENT,
    "StopFailure": Kind.BREAK,
    "SessionEnd": Kind.END,
}
_GEMINI = {
    "SessionStart": Kind.START,
    "BeforeAgent": Kind.PROMPT,
    "AfterTool": Kind.AFTER_TOOL,
    "AfterAgent": Kind.STOP,
}

DIALECTS = {
    "pi": _SHIM,
    "claude": Dialect(_SHARED | _CLAUDE, _for_command_hook),
    "codex": Dialect(_SHARED, _for_command_hook),
    "gemini": Dialect(_GEMINI, _for_command_hook),
    "opencode": _SHIM,
}
"""`install` adds a hook for each event of an agent that has no shim."""
