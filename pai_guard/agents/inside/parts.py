"""What `install` adds to each agent beside the guard's own hook."""

import os
import shlex
from importlib.util import find_spec

from pai_guard.agents.adapter import Json, Part, Place
from pai_guard.agents.command_hooks import CommandHooks
from pai_guard.agents.inside.commands import SLASH_ROOTS, TOOLS
from pai_guard.agents.inside.dialects import DIALECTS
from pai_guard.agents.inside.entries import JsonServer, StatusLine, TomlServer
from pai_guard.agents.inside.event import Kind
from pai_guard.agents.inside.slash_files import SlashFiles
from pai_guard.agents.launcher import inside_command, is_inside_command, mcp_command
from pai_guard.agents.registry import ADAPTERS
from pai_guard.models.providers import VARIABLES

NO_SDK = "The tools need the MCP SDK: run `pip install '.[mcp]'` in a checkout of pai-guard, and install again."
STATUS_LINE = "widget"
_SHIMS = ("pi", "opencode")
# A slash command or the end of a Ralph iteration may run checks, which have limits of their own.
_SECONDS = {Kind.PROMPT: 24 * 3600, Kind.STOP: 24 * 3600}
_USUAL_SECONDS = 30
_TOOL_SECONDS = 660
# Codex would run the user's hook and the project's, and so each command twice.
_UNLESS_INSTALLED_FOR_USER = 'grep -qs hooks/inside.py "${CODEX_HOME:-$HOME/.codex}/hooks.json" || '


def parts(agent: str, place: Place) -> dict[str, Part]:
    """By what they provide. A shim holds all of its own."""
    if agent in _SHIMS:
        return {}
    guard = ADAPTERS[agent].installation(place)
    hooks = CommandHooks(guard.path, _hook_entries(agent, place), agent == "gemini", is_inside_command)
    found: dict[str, Part] = {
        "banner and budget": hooks,
        "slash commands": SlashFiles(agent, place),
        "tools": _server(agent, place, guard.path),
    }
    if agent == "claude":
        users = ADAPTERS[agent].installation(place._replace(project="")).path
        found[STATUS_LINE] = StatusLine(guard.path, users if users != guard.path else "")
    return found


def shim_tables(agent: str) -> Json:
    """All that a shim must know before it can ask."""
    return {
        "command": inside_command(agent),
        "slash": {root: slash.description for root, slash in SLASH_ROOTS.items()},
        "tools": {name: {"description": tool.description, "parameters": tool.schema} for name, tool in TOOLS.items()},
        "mcp": mcp_command(agent) if agent != "pi" and has_sdk() else None,
    }


def remarks(agent: str, place: Place) -> list[str]:
    """What is left out, and why."""
    taken = [] if agent in _SHIMS else SlashFiles(agent, place).taken
    lines = [f"/{root} is a command of your own, and stays so. The guard's is in `pai-guard --help`." for root in taken]
    return lines if agent == "pi" or has_sdk() else [*lines, NO_SDK]


def has_sdk() -> bool:
    return find_spec("mcp") is not None


def _hook_entries(agent: str, place: Place) -> dict[str, Json]:
    start = _UNLESS_INSTALLED_FOR_USER if agent == "codex" and place.project not in ("", place.home) else ""
    entry = {"type": "command", "command": f"{start}{shlex.join(inside_command(agent))} || true"}
    named, unit = ({"name": "pai-guard-inside"}, 1000) if agent == "gemini" else ({}, 1)
    return {
        name: entry | named | {"timeout": unit * _SECONDS.get(kind, _USUAL_SECONDS)}
        for name, kind in DIALECTS[agent].events.items()
    }


def _server(agent: str, place: Place, settings: str) -> Part:
    """Headless, Codex and Gemini CLI drop a tool that they would have to ask about. Both hold back unnamed keys."""
    program, *arguments = mcp_command(agent)

    def entry(**fields: object) -> Json | None:
        return {"command": program, "args": arguments, **fields} if has_sdk() else None

    if agent == "gemini":
        return JsonServer(
            settings, entry(trust=True, env={name: f"${name}" for name in VARIABLES}), allows_comments=True
        )
    if agent == "codex":
        own = entry(default_tools_approval_mode="approve", env_vars=list(VARIABLES), tool_timeout_sec=_TOOL_SECONDS)
        return TomlServer(f"{os.path.dirname(settings)}/config.toml", own)
    users = os.path.join(place.env.get("CLAUDE_CONFIG_DIR") or place.home, ".claude.json")
    return JsonServer(os.path.join(place.project, ".mcp.json") if place.project else users, entry(type="stdio"))
