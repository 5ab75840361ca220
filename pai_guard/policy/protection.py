"""Which protected paths an operation touches, be it one path or all that a folder holds."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from itertools import islice

from pai_guard import limits
from pai_guard.lazy import lazy
from pai_guard.locations import GIT_HOOK_MARK, GIT_HOOKS, PACKAGE, bundled
from pai_guard.machine.facts import Machine, is_within
from pai_guard.policy.paths import PathMatch
from pai_guard.policy.ruleset import RuleSet
from pai_guard.policy.survey import notable_under

_SCRIPTS = ("pai-guard", "pai-guard-bash")
_INSTALLED = tuple(os.path.realpath(folder) for folder in (PACKAGE, bundled("rules"), bundled("hooks")))
_GIT_MARKS = {
    **{hook + suffix: GIT_HOOK_MARK for hook in GIT_HOOKS for suffix in ("", ".legacy")},
    **dict.fromkeys((".gitconfig", "config"), '[hook "pai-guard'),
}
"""Files of git's that are the guard's only once they hold this text."""
_MOVED_SETTINGS = {
    "CLAUDE_CONFIG_DIR": ("settings.json",),
    "CODEX_HOME": ("hooks.json", "config.toml"),
    "PI_CODING_AGENT_DIR": ("settings.json", "trust.json"),
}
"""Variables that move an agent's hook settings away from the names in the `guard` pack."""
_SYSTEMS_OWN = re.compile(r"/(usr|(private/)?etc|boot)$|/(usr/)?(s?bin|lib|lib64)$|/(sys|proc)(/|$)")
"""Starting an agent in one of these does not make it a project."""
_OTHER_PEOPLES_FILES = ("node_modules", "site-packages", ".git")


class Protections:
    def __init__(self, rules: RuleSet, machine: Machine) -> None:
        self._rules = rules
        self._paths = rules.paths
        self._machine = machine

    def on(self, kind: str, path: str, is_folder: bool = False) -> PathMatch | None:
        """The entry of this kind that covers the path. A user's own comes first."""
        for match in self._paths.matches(kind, path, is_folder):
            if not self._is_exempt(kind, match, path):
                return match
        if kind == "guarded" and self._is_the_guard(path):
            return PathMatch(path, "", True, path, True)
        return None

    def under(self, kinds: Sequence[str], folder: str) -> Iterator[tuple[str, str, PathMatch]]:
        """Each kind, path and entry for what a folder holds. A protected folder comes before its files."""
        yield from self.anchored_under(kinds, folder)
        if not kinds:
            return
        skipped = (".git",) if any(map(self.has_user_entries, kinds)) else _OTHER_PEOPLES_FILES
        sieve, identity = self._paths.sieve(kinds), hash((self._paths.identity, *kinds))
        for path in notable_under(self._machine, folder, sieve, identity, skipped):
            for kind in kinds:
                if self._paths.may_match(kind, os.path.basename(path)):
                    yield from self._with_contents(kind, path)

    def anchored_under(self, kinds: Sequence[str], folder: str) -> Iterator[tuple[str, str, PathMatch]]:
        """As `under`, but only for entries that give their whole path, and so without a walk."""
        for kind in kinds:
            anchors = [*self._paths.anchors(kind), *(self._guard_files if kind == "guarded" else ())]
            for anchor in anchors:
                if anchor != folder and is_within(anchor, folder) and self._machine.kind(anchor):
                    yield from self._with_contents(kind, anchor)

    def has_user_entries(self, kind: str) -> bool:
        entries = self._paths.entries[kind]
        return bool(entries) and not entries[-1].builtin

    def files_in(self, kind: str, folder: str) -> Iterator[tuple[str, str, PathMatch]]:
        for entry in islice(self._machine.walk(folder), limits.SEARCHED_FILES):
            if entry.is_file(follow_symlinks=False) and (match := self.on(kind, entry.path)):
                yield kind, entry.path, match

    def _with_contents(self, kind: str, path: str) -> Iterator[tuple[str, str, PathMatch]]:
        found = self._machine.kind(path)
        if found != "link" and (match := self.on(kind, path, found == "folder")):
            yield kind, path, match
            if found == "folder" and kind == "zeroAccess":
                yield from self.files_in(kind, path)

    @lazy
    def _guard_files(self) -> list[str]:
        scripts = (os.path.join(os.path.dirname(sys.executable), name) for name in _SCRIPTS)
        env = self._machine.context.env
        moved = (f"{env[name]}/{file}" for name, files in _MOVED_SETTINGS.items() if env.get(name) for file in files)
        return [*_INSTALLED, *map(self._machine.real, (*scripts, *moved, *self._rules.files))]

    def _is_the_guard(self, path: str) -> bool:
        folder, name = os.path.split(path)
        if name in _GIT_MARKS and _GIT_MARKS[name] in (self._machine.text(path) or ""):
            return True
        return (name in _SCRIPTS and folder.endswith("/bin")) or any(is_within(path, own) for own in self._guard_files)

    def _is_exempt(self, kind: str, match: PathMatch, path: str) -> bool:
        machine = self._machine
        if kind == "readOnly" and match.absolute and (match.builtin or match.root.count("/") == 1):
            # A project or home that lives under a system tree is still writable.
            places = (machine.home, *machine.project.trees) if match.builtin else machine.project.trees
            around = (place for place in places if is_within(path, place) and is_within(place, match.root))
            return any(not _SYSTEMS_OWN.match(place) for place in around)
        if kind == "zeroAccess" and os.path.basename(match.root) == ".env":
            is_yet_to_be_made = match.root != path and machine.kind(match.root) != "folder"
            return is_yet_to_be_made or bool(machine.kind(match.root + "/pyvenv.cfg"))
        return False
