"""The fields that all agents' payloads share. The shims send them under the same names."""

import os
from collections.abc import Mapping

from pai_guard.actions import Context
from pai_guard.agents.adapter import Json
from pai_guard.agents.tools import Tool, text_of
from pai_guard.agents.unknown_tools import guess_actions
from pai_guard.enforce.request import Request
from pai_guard.errors import GuardError

PROBE_SESSION = "pai-guard-doctor"


def tool_request(payload: Json, tools: Mapping[str, Tool], origin: Context, can_ask: bool = False) -> Request:
    """`origin` is the hook process's own context. A tool that is not in `tools` is judged by its arguments' names."""
    name, arguments = text_of(payload, "tool_name"), payload.get("tool_input")
    if not isinstance(arguments, dict):
        if name in tools or "tool_input" not in payload:
            raise GuardError(f"The hook's input has no arguments for {name}.")
        arguments = {}
    cwd = os.path.join(origin.cwd, text_of(payload, "cwd", ""))
    tool = tools.get(name)
    folder = text_of(arguments, tool.folder, "") if tool else ""
    session = text_of(payload, "session_id", "")
    return Request(
        actions=tuple(dict.fromkeys(tool.actions(arguments) if tool else guess_actions(name, arguments))),
        context=origin._replace(
            cwd=os.path.normpath(os.path.join(cwd, folder)), agent_folder=origin.agent_folder or cwd
        ),
        via="hook",
        can_ask=can_ask,
        session=session,
        call=text_of(payload, "tool_use_id", ""),
        parent_call=text_of(payload, "parent_tool_use_id", ""),
        is_probe=session == PROBE_SESSION,
    )


def probe(tool: str, command: str, cwd: str) -> Json:
    return {"session_id": PROBE_SESSION, "cwd": cwd, "tool_name": tool, "tool_input": {"command": command}}
