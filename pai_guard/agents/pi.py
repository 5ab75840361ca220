"""Pi."""

import os
from collections.abc import Mapping
from pathlib import Path

from pai_guard.actions import Context
from pai_guard.agents import shim, tools
from pai_guard.agents.adapter import Check, Json, Place
from pai_guard.agents.payload import tool_request
from pai_guard.agents.settings_file import SettingsFile
from pai_guard.enforce.request import Request

TITLE = "Pi"
SHELL_TOOL = "bash"
_SHIM = "extensions/pai-guard.ts"
_TRUST = "Start `pi` in the project and trust it (/trust): until then, `pi -p` silently runs without the guard."
_TOOLS = {
    SHELL_TOOL: tools.shell(),
    "read": tools.file("read", "path"),
    "write": tools.file("write", "path"),
    "edit": tools.file("write", "path"),
    "grep": tools.search(
        "path", {"ignoreCase": "-i", "literal": "-F", "context": "--context="}, lambda given: [given.get("glob", "")]
    ),
    "find": tools.HARMLESS,
    "ls": tools.HARMLESS,
}

encode = shim.encode


def decode(payload: Json, cwd: str, env: Mapping[str, str]) -> Request:
    return tool_request(payload, _TOOLS, Context(cwd, env, agent="pi"), can_ask=payload.get("can_ask") is True)


def installation(place: Place) -> shim.Shim:
    return shim.Shim(os.path.join(_folder(place), _SHIM), "pi")


def next_steps(place: Place) -> list[str]:
    return [_TRUST] if place.project else []


def diagnose(places: list[Place], project: Place) -> list[Check]:
    faults = [
        Check(False, f"Pi's settings in {_folder(place)} switch the extension off. Switch it on with `pi config`.")
        for place in places
        if _is_excluded(place)
    ]
    if places == [project] and not _is_trusted(project):
        faults.append(Check(False, f"Pi does not trust this project. {_TRUST}"))
    return faults


def _folder(place: Place) -> str:
    if place.project:
        return os.path.join(place.project, ".pi")
    return os.path.expanduser(place.env.get("PI_CODING_AGENT_DIR") or os.path.join(place.home, ".pi", "agent"))


def _settings(place: Place, name: str = "settings.json") -> Json:
    return SettingsFile(os.path.join(_folder(place), name), allows_comments=True).values


def _is_excluded(place: Place) -> bool:
    entries = [str(entry) for entry in _settings(place).get("extensions") or ()]
    path = Path(installation(place).path)
    return any(entry[:1] in "-!" and entry[1:] and path.match(entry[1:]) for entry in entries)


def _is_trusted(project: Place) -> bool:
    user, folder = project._replace(project=""), Path(project.project)
    decisions = _settings(user, "trust.json")
    saved = (decisions[str(path)] for path in (folder, *folder.parents) if decisions.get(str(path)) is not None)
    return bool(next(saved, _settings(user).get("defaultProjectTrust") == "always"))
