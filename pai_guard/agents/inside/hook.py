"""The hook for every event but a tool call's judgement, from data to data. It is thread-safe."""

import json
import os
from collections.abc import Mapping

from pai_guard.agents.adapter import Place
from pai_guard.agents.inside.commands import read_slash
from pai_guard.agents.inside.dialects import DIALECTS
from pai_guard.agents.inside.event import Event, Kind, NeedsOwnProcess, RunLine
from pai_guard.agents.inside.handlers import advise
from pai_guard.agents.inside.slash_files import is_somebody_elses
from pai_guard.workflow.caller import Caller

_PROJECT_VARIABLES = {"claude": "CLAUDE_PROJECT_DIR"}


def respond(agent: str, data: bytes, cwd: str, env: Mapping[str, str], run_line: RunLine | None = None) -> str | None:
    """What to print, or None if the event needs `run_line` and a process of its own."""
    payload, dialect = json.loads(data), DIALECTS[agent]
    name = payload.get("hook_event_name", "Status")
    kind = Kind.WIDGET if name == "Status" else dialect.events[name]
    # Claude Code's `cwd` follows the model's `cd`, even into another work tree.
    folder = env.get(_PROJECT_VARIABLES.get(agent, "")) or os.path.join(cwd, payload.get("cwd") or "")
    caller = Caller(os.path.normpath(folder), env, "agent", agent, payload.get("session_id") or "")
    event = Event(kind, caller, payload, run_line)
    # A shim says itself what is a command.
    if kind is Kind.PROMPT and name != kind and (slash := read_slash(event.text("prompt"))):
        is_ours = not is_somebody_elses(agent, slash[0], Place(caller.home, env, caller.folder))
        event = event._replace(kind=Kind.COMMAND if is_ours else kind)
    try:
        return dialect.encode(event, advise(event))
    except NeedsOwnProcess:
        return None
