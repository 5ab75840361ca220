"""Claude Code."""

import os
import re
from collections.abc import Iterable, Mapping

from pai_guard.actions import Action, Command, Context
from pai_guard.agents import tools
from pai_guard.agents.adapter import Check, Json, Place
from pai_guard.agents.command_hooks import CommandHooks, hook_entry
from pai_guard.agents.launcher import TIMEOUT_SECONDS
from pai_guard.agents.payload import tool_request
from pai_guard.agents.settings_file import SettingsFile, section
from pai_guard.effects.programs.agents import CLAUDE_SWITCHES, is_switched_on
from pai_guard.enforce.request import Decision, Outcome, Request

TITLE = "Claude Code"
SHELL_TOOL = "Bash"
_EVENT = "PreToolUse"
_DOCTOR_SECONDS = 10
_MANAGED_FOLDERS = ("/etc/claude-code", "/Library/Application Support/ClaudeCode")

_SEARCH = tools.search(
    "path",
    {"-i": "-i", "multiline": "-U", "type": "--type=", "names_only": "-l"},
    lambda given: re.findall(r"(?:\{[^{}]*\}|[^\s,])+", given.get("glob") or ""),
)


def _grep(arguments: Json) -> Iterable[Action]:
    return _SEARCH.actions(arguments | {"names_only": arguments.get("output_mode") != "content"})


def _monitor(arguments: Json) -> Iterable[Action]:
    """It watches either a command or a WebSocket."""
    return [Command(tools.text_of(arguments, "command"))] if "command" in arguments else []


_TOOLS = {
    SHELL_TOOL: tools.shell(),
    "Monitor": tools.Tool(_monitor),
    "Read": tools.file("read", "file_path"),
    "Write": tools.file("write", "file_path"),
    "Edit": tools.file("write", "file_path"),
    "MultiEdit": tools.file("write", "file_path"),
    "NotebookEdit": tools.file("write", "notebook_path"),
    "Grep": tools.Tool(_grep),
    "Glob": tools.HARMLESS,
    "SlashCommand": tools.HARMLESS,
    "EnterWorktree": tools.HARMLESS,
}


def decode(payload: Json, cwd: str, env: Mapping[str, str]) -> Request:
    is_unattended = (
        env.get("CLAUDE_CODE_SESSION_ATTENDED") == "0"
        or env.get("CLAUDE_CODE_ENTRYPOINT") == "sdk-cli"
        or payload.get("permission_mode") == "dontAsk"
    )
    origin = Context(cwd, env, agent_folder=env.get("CLAUDE_PROJECT_DIR", ""), agent="claude")
    return tool_request(payload, _TOOLS, origin, can_ask=not is_unattended)


def encode(decision: Decision) -> Json | None:
    if decision.goes_ahead:
        return None
    permission = "ask" if decision.outcome is Outcome.ASKED else "deny"
    output = {"hookEventName": _EVENT, "permissionDecision": permission, "permissionDecisionReason": decision.message}
    return {"hookSpecificOutput": output}


def installation(place: Place) -> CommandHooks:
    entry = hook_entry("claude", timeout=TIMEOUT_SECONDS, onFailure="block")
    return CommandHooks(os.path.join(_folder(place), "settings.json"), {_EVENT: entry})


def next_steps(place: Place) -> list[str]:
    return []


def diagnose(places: list[Place], project: Place) -> list[Check]:
    paths = [
        installation(project._replace(project="")).path,
        installation(project).path,
        os.path.join(_folder(project), "settings.local.json"),
        *(os.path.join(folder, "managed-settings.json") for folder in _MANAGED_FOLDERS),
    ]
    faults = [
        f"{name} switches the hooks off. Unset it." for name in CLAUDE_SWITCHES if is_switched_on(project.env.get(name))
    ]
    for path in dict.fromkeys(paths):
        settings = SettingsFile(path).values
        keys = [key for key in ("disableAllHooks", "allowManagedHooksOnly") if settings.get(key)]
        keys += [name for name in CLAUDE_SWITCHES if is_switched_on(str(section(settings, "env").get(name, "")))]
        faults += [f"{key} in {path} switches the hook off. Remove it." for key in keys]
    faults += _invalid_settings([installation(place).path for place in places], project)
    return [Check(False, fault) for fault in faults]


def _invalid_settings(paths: list[str], project: Place) -> list[str]:
    """One value of the wrong type makes Claude Code pass over a whole file. Only it knows the types."""
    import subprocess

    env = {**project.env, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}
    try:
        done = subprocess.run(
            ["claude", "doctor"], input=b"", cwd=project.project, env=env, capture_output=True, timeout=_DOCTOR_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired):
        return []
    report = done.stdout.decode(errors="replace").partition("Invalid settings\n")[2].partition("\n\n")[0]
    return [
        f"Claude Code does not load the hook, because of {line[2:]}. Mend that."
        for line in report.splitlines()
        if line[2:].startswith(tuple(paths)) and not re.search(r"\b(skipped|ignored)\b", line)
    ]


def _folder(place: Place) -> str:
    if place.project:
        return os.path.join(place.project, ".claude")
    return place.env.get("CLAUDE_CONFIG_DIR") or os.path.join(place.home, ".claude")
