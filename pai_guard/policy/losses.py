"""What a delete would cost, and how to say so."""

import os
from collections.abc import Iterable

from pai_guard.errors import GitError
from pai_guard.machine.facts import Machine, is_within
from pai_guard.printable import counted
from pai_guard.shell.marks import is_open

_LITTER = (".DS_Store", "Thumbs.db", ".pyc")
_MOST_LISTED = 3


class Losses:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._uncommitted: dict[str, set[str] | None] = {}
        self._by_folder: dict[str, set[str] | None] = {}

    def unrecoverable(self, files: Iterable[str]) -> list[str]:
        """Those that git could not bring back and does not ignore."""
        return [file for file in files if not file.endswith(_LITTER) and self._is_unrecoverable(file)]

    def shown(self, path: str) -> str:
        machine = self._machine
        if is_open(path[1:2]):
            return path[1:]
        slash = "/" if machine.kind(path) == "folder" and path != "/" else ""
        if path != machine.cwd and machine.cwd != "/" and is_within(path, machine.cwd):
            return path[len(machine.cwd) + 1 :] + slash
        return ("~" + path[len(machine.home) :] if is_within(path, machine.home) else path) + slash

    def listed(self, files: list[str]) -> str:
        rest = f" and {len(files) - _MOST_LISTED:,} more" if len(files) > _MOST_LISTED else ""
        return ", ".join(map(self.shown, files[:_MOST_LISTED])) + rest

    def described(self, path: str) -> str:
        machine, shown = self._machine, self.shown(path)
        if not machine.kind(path):
            return f"{shown} does not exist now, and is not a temp or git-ignored build folder"
        if machine.kind(path) != "folder":
            return self.described(os.path.dirname(path))  # It goes with the rest of its folder.
        if is_within(machine.home, path):
            return f"{shown} {'is' if path == machine.home else 'holds'} the home folder"
        repository = machine.repository(path)
        if repository is None:
            return f"{shown} is not in git, so nothing could bring it back"
        try:
            state, tracked = repository.uncommitted(path), repository.tracked(path)
        except GitError:
            return f"git could not tell what {shown} holds"
        groups = {"modified file": state.modified, "untracked file": state.untracked, "ignored path": state.ignored}
        held = [counted(len(files), noun) for noun, files in groups.items() if files]
        if is_within(repository.git_dir, path):
            held.append("the repository's history")
        return f"{shown} holds {', '.join(held) or counted(len(tracked), 'committed file')}"

    def _is_unrecoverable(self, file: str) -> bool:
        folder = os.path.dirname(file)
        if folder not in self._by_folder:
            self._by_folder[folder] = self._uncommitted_around(folder)
        uncommitted = self._by_folder[folder]
        return uncommitted is None or file in uncommitted

    def _uncommitted_around(self, folder: str) -> set[str] | None:
        """None where there is no git to ask, or it gives no answer."""
        repository = self._machine.project_repository(folder)
        if repository and repository.root not in self._uncommitted:
            try:
                state = repository.uncommitted(repository.root)
                self._uncommitted[repository.root] = {*state.modified, *state.untracked}
            except GitError:
                self._uncommitted[repository.root] = None
        return self._uncommitted[repository.root] if repository else None
