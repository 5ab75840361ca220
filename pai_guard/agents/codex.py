"""Codex. It answers as Claude Code does, but takes a question for consent."""

import os
from collections.abc import Mapping

from pai_guard.actions import Context
from pai_guard.agents import claude, tools
from pai_guard.agents.adapter import Check, Json, Place
from pai_guard.agents.command_hooks import CommandHooks, hook_entry
from pai_guard.agents.launcher import TIMEOUT_SECONDS, is_hook_command
from pai_guard.agents.payload import tool_request
from pai_guard.enforce.request import Request

TITLE = "Codex"
SHELL_TOOL = "Bash"
_TRUST = (
    "Start `codex` and trust the hooks when it asks (or with /hooks): until then, it silently runs without the guard."
)
_TOOLS = {
    SHELL_TOOL: tools.shell(),
    "apply_patch": tools.patch("command"),
    "view_image": tools.file("read", "path"),
}

encode = claude.encode


def decode(payload: Json, cwd: str, env: Mapping[str, str]) -> Request:
    # The payload's folder is that of the call; the hook itself runs where Codex was started.
    request = tool_request(payload, _TOOLS, Context(cwd, env, agent_folder=cwd, agent="codex"))
    if not request.parent_call and _has_project_hooks(cwd, request.context.home):
        # Codex may run the user's hook and the project's. One approval must get the call past both.
        return request._replace(parent_call=request.call)
    return request


def installation(place: Place) -> CommandHooks:
    user_folder = place.env.get("CODEX_HOME") or os.path.join(place.home, ".codex")
    folder = os.path.join(place.project, ".codex") if place.project else user_folder
    entry = hook_entry("codex", timeout=TIMEOUT_SECONDS, onFailure="block")
    return CommandHooks(os.path.join(folder, "hooks.json"), {"PreToolUse": entry})


def next_steps(place: Place) -> list[str]:
    return [_TRUST]


def diagnose(places: list[Place], project: Place) -> list[Check]:
    from pai_guard.agents.codex_server import is_active, list_hooks

    hooks = [hook for hook in list_hooks(project.project, project.env) if is_hook_command(hook.get("command"))]
    if not hooks:
        return [Check(False, "Codex does not load the hook. Trust the project, and run `codex features enable hooks`.")]
    if not any(map(is_active, hooks)):
        return [Check(False, f"The hook is not trusted, or is switched off. {_TRUST}")]
    return [Check(True, "Codex trusts the hook")]


def _has_project_hooks(folder: str, home: str) -> bool:
    if folder in (home, os.path.dirname(folder)):
        return False
    path = os.path.join(folder, ".codex", "hooks.json")
    return os.path.exists(path) or _has_project_hooks(os.path.dirname(folder), home)
