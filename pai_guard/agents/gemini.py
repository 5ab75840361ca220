"""Gemini CLI. It does not tell a hook whether anybody is there, and headless it hangs on a question."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from pai_guard.actions import Action, Context
from pai_guard.agents import tools
from pai_guard.agents.adapter import Check, Json, Place
from pai_guard.agents.command_hooks import CommandHooks, hook_entry
from pai_guard.agents.launcher import TIMEOUT_SECONDS
from pai_guard.agents.payload import tool_request
from pai_guard.agents.settings_file import SettingsFile, section
from pai_guard.enforce.request import Decision, Request

TITLE = "Gemini CLI"
SHELL_TOOL = "run_shell_command"
_NAME = "pai-guard"
_TRUST = "Start `gemini` in the project and trust the folder: until then, `--skip-trust` runs without the guard."
# Gemini CLI lets a call through after an exit status of 2 with no output.
_ON_FAILURE = "{ echo 'pai-guard gave no answer, so nothing ran.' >&2; exit 2; }"
_SEARCH = tools.search(
    "dir_path",
    {"ignore_case": "-i", "fixed_strings": "-F", "names_only": "-l", "no_ignore": "--no-ignore"},
    lambda given: [given.get("include_pattern") or given.get("include", "")],
)


def _read_many(arguments: Json) -> Iterator[Action]:
    """It takes paths and globs, and prints all that they match."""
    for entry in (*(arguments.get("include") or ()), *(arguments.get("paths") or ())):
        yield from _SEARCH.actions({"pattern": "", "include_pattern" if "*" in entry else "dir_path": entry})


_GREP = tools.Tool(lambda given: _SEARCH.actions(given | {"ignore_case": not given.get("case_sensitive")}))
_TOOLS = {
    SHELL_TOOL: tools.shell(folder="dir_path"),
    "read_file": tools.file("read", "file_path"),
    "read_many_files": tools.Tool(_read_many),
    "write_file": tools.file("write", "file_path"),
    "replace": tools.file("write", "file_path"),
    "grep_search": _GREP,
    "search_file_content": _GREP,
    "glob": tools.HARMLESS,
    "list_directory": tools.HARMLESS,
}


def decode(payload: Json, cwd: str, env: Mapping[str, str]) -> Request:
    return tool_request(payload, _TOOLS, Context(cwd, env, agent="gemini"))


def encode(decision: Decision) -> Json | None:
    return None if decision.goes_ahead else {"decision": "deny", "reason": decision.message}


def installation(place: Place) -> CommandHooks:
    entry = hook_entry("gemini", _ON_FAILURE, name=_NAME, timeout=TIMEOUT_SECONDS * 1000)
    return CommandHooks(os.path.join(_folder(place), "settings.json"), {"BeforeTool": entry}, allows_comments=True)


def next_steps(place: Place) -> list[str]:
    return [_TRUST] if place.project else []


def diagnose(places: list[Place], project: Place) -> list[Check]:
    faults = []
    for place in (project._replace(project=""), project):
        switches = section(_settings(place), "hooksConfig")
        if switches.get("enabled") is False or _NAME in (switches.get("disabled") or ()):
            faults.append(f"hooksConfig in {installation(place).path} switches the hook off. Remove it.")
    if places == [project] and not _is_trusted(project):
        faults.append(f"Gemini CLI does not trust this project. {_TRUST}")
    return [Check(False, fault) for fault in faults]


def _folder(place: Place) -> str:
    return os.path.join(place.project or place.env.get("GEMINI_CLI_HOME") or place.home, ".gemini")


def _settings(place: Place, name: str = "settings.json") -> Json:
    return SettingsFile(os.path.join(_folder(place), name), allows_comments=True).values


def _is_trusted(project: Place) -> bool:
    user = project._replace(project="")
    folder_trust = section(_settings(user), "security", "folderTrust")
    if folder_trust.get("enabled") is False or project.env.get("GEMINI_CLI_TRUST_WORKSPACE") == "true":
        return True
    reaching = [
        (len(path), level)
        for path, level in _settings(user, "trustedFolders.json").items()
        if Path(project.project).is_relative_to(Path(path).parent if level == "TRUST_PARENT" else path)
    ]
    return bool(reaching) and max(reaching)[1] != "DO_NOT_TRUST"
