"""The hook for every event but a tool call's judgement, from data to data. It is thread-safe."""

import json
import os
import re
from collections.abc import Mapping

from pai_guard.agents.adapter import Place
from pai_guard.agents.inside.commands import read_slash
from pai_guard.agents.inside.dialects import DIALECTS
from pai_guard.agents.inside.event import Event, Kind, NeedsOwnProcess, RunLine
from pai_guard.agents.inside.handlers import advise
from pai_guard.agents.inside.slash_files import is_somebody_elses
from pai_guard.models import SOCKET_VARIABLE
from pai_guard.workflow.caller import Caller

_PROJECT_VARIABLES = {"claude": "CLAUDE_PROJECT_DIR"}
# What stands for the slash: Codex calls a skill with `$`, and headless Gemini CLI puts the banner before the prompt.
_SLASHES = {"codex": r"\A\s*\$", "gemini": r"(?s)\A<hook_context>(?:(?!</hook_context>\n\n).)*</hook_context>\n\n/"}


def respond(agent: str, data: bytes, cwd: str, env: Mapping[str, str], run_line: RunLine | None = None) -> str | None:
    """What to print, or None if the event needs `run_line` and a process of its own."""
    payload, dialect = json.loads(data), DIALECTS[agent]
    name = payload.get("hook_event_name", "Status")
    kind = Kind.WIDGET if name == "Status" else dialect.events[name]
    # Claude Code's `cwd` follows the model's `cd`, even into another work tree.
    folder = env.get(_PROJECT_VARIABLES.get(agent, "")) or os.path.join(cwd, payload.get("cwd") or "")
    if agent == "pi" and (socket := payload.get("models_socket")):
        env = {**env, SOCKET_VARIABLE: socket}
    caller = Caller(os.path.normpath(folder), env, "agent", agent, payload.get("session_id") or "")
    event = Event(kind, caller, payload, run_line)
    # A shim says itself what is a command.
    if kind is Kind.PROMPT and name != kind:
        event = _as_command(event) or event
    try:
        return dialect.encode(event, advise(event))
    except NeedsOwnProcess:
        return None


def _as_command(event: Event) -> Event | None:
    caller, prompt = event.caller, event.text("prompt")
    if caller.agent in _SLASHES:
        prompt = re.sub(_SLASHES[caller.agent], "/", prompt)
    slash = read_slash(prompt)
    if not slash or is_somebody_elses(caller.agent, slash[0], Place(caller.home, caller.env, caller.folder)):
        return None
    return event._replace(kind=Kind.COMMAND, payload=event.payload | {"prompt": prompt})
