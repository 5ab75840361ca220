"""The protected paths that exist now. A mount needs a path, where a rule may give only a pattern."""

import glob
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress

from pai_guard.enforce.sandbox.writable import is_writable
from pai_guard.machine.facts import Entry, Machine, is_within, lineage
from pai_guard.policy.pathpattern import Places, anchored
from pai_guard.policy.protection import Protections
from pai_guard.policy.ruleset import RuleSet

_READ_ONLY = ("guarded", "readOnly")
_KINDS = ("zeroAccess", *_READ_ONLY)
# Packages bring certificates and sample keys that they need to read.
_NOT_SEARCHED = ("node_modules", "site-packages", ".git")


class Survey:
    def __init__(self, machine: Machine, rules: RuleSet, writable: dict[str, bool], state: str) -> None:
        self.hidden = {state} if os.path.isdir(state) else set()
        self.read_only: set[str] = set()
        self.sealed: set[str] = set()
        """Folders in which a hook's settings could be made. What they hold stays writable, but nothing is added."""
        self._machine = machine
        self._paths = rules.paths
        self._writable = writable
        self._state = state
        self._protections = Protections(rules, machine)
        self._seal_settings_folders()
        for path in self._anchored():
            self._note(path)
        for folder in filter(writable.get, writable):
            self.read_only.update(path for _, path, _ in self._protections.anchored_under(("guarded",), folder))
        may_match = self._paths.may_match
        names: dict[str, bool] = {}
        for entry in self._nearby():
            if entry.name not in names:
                names[entry.name] = any(may_match(kind, entry.name) for kind in _KINDS)
            if names[entry.name]:
                self._note(entry.path)

    def _anchored(self) -> Iterator[str]:
        machine = self._machine
        places = Places(machine.home, machine.project.root, tuple(machine.project.trees), machine.temp_folders)
        for kind in _KINDS:
            for entry in self._paths.entries[kind]:
                for prefix, pattern in () if entry.text.startswith("!") else anchored(entry, places):
                    if prefix is None or is_within(prefix, "/proc"):
                        continue
                    if not pattern:
                        yield prefix or "/"
                    elif not any(is_within(prefix, tree) for tree in self._trees):
                        yield from glob.iglob(f"{glob.escape(prefix)}/{pattern}", recursive=True, include_hidden=True)
        yield from filter(self._writable.get, self._writable)

    @property
    def _trees(self) -> list[str]:
        return [tree for tree in self._machine.project.trees if not is_within(self._machine.home, tree)]

    def _nearby(self) -> Iterator[Entry]:
        """All of the project, and the top of the home folder, of the folders above the project and of those beside."""
        machine, trees = self._machine, self._trees
        for tree in trees:
            yield from machine.walk(tree, lambda entry: entry.name in _NOT_SEARCHED or entry.path in trees)
        parent = os.path.dirname(machine.project.root)
        folders = {machine.home, machine.cwd, *lineage(parent)}
        if parent != "/" and parent not in machine.temp_folders:
            folders.update(entry.path for entry in machine.children(parent) if entry.is_dir(follow_symlinks=False))
        for folder in folders.difference(trees, machine.temp_folders):
            yield from machine.children(folder)

    def _note(self, path: str) -> None:
        real, is_folder = self._machine.real(path), os.path.isdir(path)
        if not os.path.exists(path) or is_within(real, self._state):
            return
        if self._protections.on("zeroAccess", path, is_folder) and self._machine.kind(real) != "device":
            self.hidden.update(self._machine.real(each) for each in self._covering(path))
            self.read_only.add(real)
        elif any(self._protections.on(kind, path, is_folder) for kind in _READ_ONLY):
            self.read_only.add(real)

    def _covering(self, path: str) -> list[str]:
        """A secret folder is hidden whole, unless an exception lifts something in it."""
        inside = list(self._machine.walk(path)) if os.path.isdir(path) else []
        files = [entry for entry in inside if not entry.is_dir() and os.path.exists(entry.path)]
        secret = [entry for entry in files if self._protections.on("zeroAccess", entry.path)]
        if len(secret) < len(files):
            return [entry.path for entry in secret]
        return [path, *(entry.path for entry in secret if entry.is_symlink() and entry.is_file())]

    def _seal_settings_folders(self) -> None:
        agents_own = f".{self._machine.context.agent}"
        for name in self._settings_files():
            for tree in self._trees:
                path = os.path.join(tree, name)
                folder = os.path.dirname(path)
                if os.path.dirname(name) == agents_own:
                    with suppress(OSError):  # Or the command could make it, with settings that switch the hook off.
                        os.mkdir(folder)
                if os.path.isdir(folder) and not os.path.lexists(path):
                    real = self._machine.real(folder)
                    self.sealed.update([real] if is_writable(real, self._writable) else ())

    def _settings_files(self) -> Iterable[str]:
        texts = (entry.text for entry in self._paths.entries["guarded"])
        return [text for text in texts if text.startswith(".") and text.count("/") == 1]
