"""Which folders may be deleted whole."""

import os
import re

from pai_guard.errors import GitError
from pai_guard.lazy import lazy
from pai_guard.machine.facts import Machine, is_within, lineage
from pai_guard.policy.paths import PathMatch, PathRules
from pai_guard.shell.marks import NAME, is_open, known_prefix

_MARKERS = ("pyvenv.cfg", "CACHEDIR.TAG")
_ONLY_TOOLS_MAKE = re.compile(r"\..+|htmlcov|.+\.egg-info")
_ONLY_BESIDE_MANIFEST = ("lib", "esm", "cjs")
"""Python's usual .gitignore names `lib/`, and so hides many a `src/lib/` of real source."""
_PLACEHOLDERS = (".gitignore", ".gitkeep", ".keep")
_REMOTE_SCRATCH = ("/tmp/", "/var/tmp/", "/var/cache/", "/var/lib/apt/lists/", "/~/.cache/", "/root/.cache/")
_REMOTE_PROGRAMS = ("/bin", "/usr/bin", "/usr/local/bin", "/~/bin", "/~/.local/bin")


class Disposables:
    def __init__(self, paths: PathRules, machine: Machine) -> None:
        self._paths = paths
        self._machine = machine
        self._regenerable: dict[str, bool] = {}

    def __contains__(self, path: str) -> bool:
        if is_open(path):
            if "/../" in path + "/":
                return False
            # Whatever follows the known part stays below it. `/tmp/$x` could be the temp folder itself.
            path = known_prefix(path)
            path = path.rstrip("/") if path.endswith("/") else path + NAME
        if not self._paths.has_disposable or not path or self.holds_something_precious(path):
            return False
        if any(self._frees(match, path) for match in self._paths.matches("disposable", path, True)):
            return True
        marked = next(filter(self._has_marker, lineage(path)), "")
        return bool(marked) and not self.holds_something_precious(marked) and self._is_regenerable(marked, path)

    def is_scratch(self, path: str) -> bool:
        """In the temp folder, and neither inside nor around the project or the home folder."""
        is_free = any(self._lies_free_in(folder, path) and path != folder for folder in self._machine.temp_folders)
        return is_free and not self.holds_something_precious(path)

    def holds_elsewhere(self, path: str) -> bool:
        """On another machine only the name tells."""
        matches = self._paths.matches("disposable", known_prefix(path), True)
        roots = (match.root for match in matches if not match.absolute and match.root not in _REMOTE_PROGRAMS)
        is_product = any(os.path.basename(root) not in _ONLY_BESIDE_MANIFEST for root in roots)
        return self._paths.has_disposable and (is_product or path.startswith(_REMOTE_SCRATCH))

    @lazy
    def _precious(self) -> list[str]:
        return [self._machine.home, *self._machine.project.trees]

    def holds_something_precious(self, path: str) -> bool:
        return any(is_within(precious, path) for precious in self._precious)

    def _lies_free_in(self, folder: str, path: str) -> bool:
        inside = (precious for precious in self._precious if precious != folder and is_within(precious, folder))
        return is_within(path, folder) and not any(is_within(path, precious) for precious in inside)

    def _frees(self, match: PathMatch, path: str) -> bool:
        if not match.builtin:
            return True
        if match.absolute:
            return path not in self._machine.temp_folders and self._lies_free_in(match.root, path)
        return self._is_regenerable(match.root, path)

    def _has_marker(self, folder: str) -> bool:
        """`python -m venv .` leaves one in a repository's root, too."""
        kind = self._machine.kind
        return any(kind(f"{folder}/{marker}") for marker in _MARKERS) and not kind(f"{folder}/.git")

    def _is_regenerable(self, root: str, path: str) -> bool:
        if root not in self._regenerable:
            try:
                self._regenerable[root] = self._holds_only_products(root)
            except GitError:
                self._regenerable[root] = False
        return self._regenerable[root] and not any(is_within(path, tree) for tree in self._trees_in(root))

    def _trees_in(self, folder: str) -> list[str]:
        return [tree for tree in self._machine.project.trees if is_within(tree, folder)]

    def _holds_only_products(self, folder: str) -> bool:
        parent, name = os.path.split(folder)
        # Clean-up recipes name the folders of every tool, also of those that this project never ran.
        if _ONLY_TOOLS_MAKE.fullmatch(name) and not self._machine.kind(folder):
            return True
        if name in _ONLY_BESIDE_MANIFEST and not self._machine.kind(f"{parent}/package.json"):
            return False
        repository = self._machine.project_repository(parent)
        if repository is None:
            beside_manifest = name == "node_modules" and self._machine.kind(f"{parent}/package.json")
            return bool(beside_manifest) or name == "__pycache__" or self._has_marker(folder)
        if any(os.path.basename(file) not in _PLACEHOLDERS for file in repository.tracked(folder)):
            return False
        if repository.ignored([folder + "/"]):
            return True
        state = repository.uncommitted(folder)
        return bool(state.ignored) and not state.untracked
