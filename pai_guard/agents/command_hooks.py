"""The `hooks` member of a settings file, which Claude Code, Codex and Gemini CLI nest in the same way."""

import shlex
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import NamedTuple

from pai_guard.agents.adapter import Json
from pai_guard.agents.launcher import hook_command, is_hook_command
from pai_guard.agents.settings_file import SettingsFile, save_settings
from pai_guard.errors import ConfigError

Hooks = dict[str, list[Json]]


def hook_entry(agent: str, on_failure: str = "exit 2", **fields: object) -> Json:
    """`on_failure` makes a refusal of what the launcher cannot, such as a missing interpreter."""
    return {"type": "command", "command": f"{shlex.join(hook_command(agent))} || {on_failure}", **fields}


class CommandHooks(NamedTuple):
    path: str
    entries: Mapping[str, Json]
    """By event, that of tool calls first."""
    allows_comments: bool = False
    is_ours: Callable[[object], bool] = is_hook_command
    """Given an entry's command."""

    def installed_command(self) -> list[str] | None:
        groups = self._hooks(self._open()).get(next(iter(self.entries)), [])
        commands = [entry["command"] for group in groups for entry in group.get("hooks", []) if self._owns(entry)]
        return ["/bin/sh", "-c", commands[0]] if commands else None

    def install(self, dry_run: bool = False) -> bool:
        return self._set(self.entries, dry_run)

    def uninstall(self, dry_run: bool = False) -> bool:
        return self._set({}, dry_run)

    def _set(self, entries: Mapping[str, Json], dry_run: bool) -> bool:
        settings = self._open()
        old = self._hooks(settings)
        new = deepcopy(old)
        for event in dict.fromkeys([*old, *entries]):
            groups = old.get(event, [])
            updated = _with_entry(groups, entries.get(event), self._owns)
            if updated:
                new[event] = updated
            elif groups:
                del new[event]
        return new != old and save_settings(self.path, settings.with_member("hooks", new or None), dry_run)

    def _owns(self, entry: object) -> bool:
        return isinstance(entry, dict) and self.is_ours(entry.get("command"))

    def _open(self) -> SettingsFile:
        return SettingsFile(self.path, self.allows_comments)

    def _hooks(self, settings: SettingsFile) -> Hooks:
        hooks = settings.values.get("hooks") or {}
        if not isinstance(hooks, dict) or not all(_is_group_list(hooks.get(event, [])) for event in self.entries):
            raise ConfigError(f'"hooks" in {self.path} is not in the form that the agent reads.', "Mend it first.")
        return hooks


def _with_entry(groups: list[Json], entry: Json | None, is_ours: Callable[[object], bool]) -> list[Json]:
    """Ours keeps its place in the list, by which Codex remembers its trust in the hooks after it."""
    if not _is_group_list(groups):
        return groups
    ours = [{"hooks": [entry]}] if entry else []
    updated = []
    for group in groups:
        others = [hook for hook in group.get("hooks", []) if not is_ours(hook)]
        if others == group.get("hooks", []):
            updated.append(group)
        elif others:
            updated.append(group | {"hooks": others})
        else:
            updated, ours = updated + ours, []
    return updated + ours


def _is_group_list(groups: object) -> bool:
    return isinstance(groups, list) and all(
        isinstance(group, dict) and isinstance(group.get("hooks", []), list) for group in groups
    )
