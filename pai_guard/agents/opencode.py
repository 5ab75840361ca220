"""OpenCode. A plugin has no way to ask the person."""

import os
from collections.abc import Mapping

from pai_guard.actions import Context
from pai_guard.agents import shim, tools
from pai_guard.agents.adapter import Check, Json, Place
from pai_guard.agents.payload import tool_request
from pai_guard.effects.programs.agents import is_switched_on
from pai_guard.enforce.request import Request

TITLE = "OpenCode"
SHELL_TOOL = "bash"
_TOOLS = {
    SHELL_TOOL: tools.shell(folder="workdir"),
    "read": tools.file("read", "filePath"),
    "write": tools.file("write", "filePath"),
    "edit": tools.file("write", "filePath"),
    "apply_patch": tools.patch("patchText"),
    "patch": tools.patch("patchText"),
    "grep": tools.search("path", {}, lambda given: [given.get("include", "")]),
    "glob": tools.HARMLESS,
    "list": tools.HARMLESS,
    "task": tools.HARMLESS,
}

encode = shim.encode


def decode(payload: Json, cwd: str, env: Mapping[str, str]) -> Request:
    return tool_request(payload, _TOOLS, Context(cwd, env, agent="opencode"))


def installation(place: Place) -> shim.Shim:
    configuration = place.env.get("XDG_CONFIG_HOME") or os.path.join(place.home, ".config")
    folder = os.path.join(place.project, ".opencode") if place.project else os.path.join(configuration, "opencode")
    return shim.Shim(os.path.join(folder, "plugins", "pai-guard.js"), "opencode")


def next_steps(place: Place) -> list[str]:
    return []


def diagnose(places: list[Place], project: Place) -> list[Check]:
    switches = ["OPENCODE_PURE", *(["OPENCODE_DISABLE_PROJECT_CONFIG"] if places == [project] else [])]
    return [
        Check(False, f"{name} keeps OpenCode from loading the plugin. Unset it.")
        for name in switches
        if is_switched_on(project.env.get(name))
    ]
