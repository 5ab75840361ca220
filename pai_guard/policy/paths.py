"""The path lists of all layers, indexed so that a look-up costs little however long they are."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from pai_guard.lazy import lazy
from pai_guard.machine.facts import is_within
from pai_guard.policy.pathpattern import PathEntry, PathPattern, Places, anchored, fold_case

_REMEMBERED_FOLDERS = 2048
_REMEMBERED_LENGTH = 4096
_DEPTH = 200
_KEY_LENGTH = 3


class PathMatch(NamedTuple):
    pattern: str
    source: str
    builtin: bool
    root: str
    """The folder or file that the pattern matched: the path itself, or a folder above it."""
    absolute: bool


_Hit = tuple[PathPattern, int]
"""A pattern, and how many names deep the folder or file that it matched lies."""


class PathRules:
    """A kind is one of `rulefile.PATH_KINDS`. Within it, an exception lifts every entry before it."""

    def __init__(
        self, entries: Mapping[str, Sequence[PathEntry]], places: Places, ignores_case: Callable[[str], bool]
    ) -> None:
        self.entries = entries
        self.has_disposable = any(not entry.text.startswith("!") for entry in entries["disposable"])
        self._places = places
        self._project = fold_case(places.root)
        self._folds_in_project = ignores_case(places.root)
        self._folds_elsewhere = ignores_case(places.home)
        self._indexes: dict[tuple[str, bool], _Index] = {}

    def match(self, kind: str, path: str, is_folder: bool) -> PathMatch | None:
        matches = self.matches(kind, path, is_folder)
        return matches[0] if matches else None

    def matches(self, kind: str, path: str, is_folder: bool) -> list[PathMatch]:
        """Every match on an absolute path or a folder above it: users' first, then outermost first."""
        folds = self._folds_elsewhere
        if folds != self._folds_in_project and is_within(fold_case(path), self._project):
            folds = not folds
        hits = self._index(kind, folds).hits((fold_case(path) if folds else path).rstrip("/"), is_folder)
        if not hits:
            return []
        lifted = max((pattern.order for pattern, _ in hits if pattern.is_exception), default=-1)
        names = path.split("/")
        matches = [
            PathMatch(*pattern.entry[:3], "/".join(names[: depth + 1]) or "/", pattern.prefix is not None)
            for pattern, depth in hits
            if pattern.order > lifted
        ]
        return sorted(matches, key=lambda match: match.builtin)

    def anchors(self, kind: str) -> list[str]:
        """The literal beginnings of the anchored patterns. An exception may still lift one."""
        return self._index(kind, False).anchors

    def may_match(self, kind: str, name: str) -> bool:
        """False if no entry with this name can itself be what an unanchored or wildcard pattern matches."""
        folds = self._folds_in_project or self._folds_elsewhere
        return bool(self._index(kind, folds).candidates(fold_case(name) if folds else name))

    def sieve(self, kinds: Sequence[str]) -> Callable[[str], bool]:
        """`may_match` for any of these kinds, made for a long walk."""
        folds = self._folds_in_project or self._folds_elsewhere
        lookups = [self._index(kind, folds).candidates for kind in kinds]

        def may_match(name: str) -> bool:
            name = fold_case(name) if folds else name
            for candidates in lookups:  # noqa: SIM110 (a generator would double the time)
                if candidates(name):
                    return True
            return False

        return may_match

    @lazy
    def identity(self) -> int:
        """The same for any rules that match the same paths."""
        entries = tuple(map(tuple, self.entries.values()))
        return hash((entries, self._places, self._folds_in_project, self._folds_elsewhere))

    def _index(self, kind: str, folds: bool) -> "_Index":
        if (kind, folds) not in self._indexes:
            self._indexes[kind, folds] = _Index(self.entries[kind], self._places, fold_case if folds else str)
        return self._indexes[kind, folds]


class _Index:
    def __init__(self, entries: Iterable[PathEntry], places: Places, fold: Callable[[str], str]) -> None:
        self.anchors: list[str] = []
        self._fold = fold
        self._root = fold(places.root)
        self._trees = {fold(tree) for tree in places.trees}
        self._by_path: dict[str, list[PathPattern]] = {}
        self._by_name: dict[str, list[PathPattern]] = {}
        self._by_start: dict[str, list[PathPattern]] = {}
        self._by_end: dict[str, list[PathPattern]] = {}
        self._others: list[PathPattern] = []
        self._folders: dict[str, tuple[_Hit, ...]] = {}
        for order, entry in enumerate(entries):
            for prefix, glob in anchored(entry, places):
                self._add(PathPattern(entry, order, prefix and fold(prefix), fold(glob)))
                if prefix is not None and not entry.text.startswith("!"):
                    self.anchors.append(prefix or "/")

    def _add(self, pattern: PathPattern) -> None:
        pieces = pattern.name_pieces
        if not pattern.glob:
            self._by_path.setdefault(pattern.prefix or "", []).append(pattern)
        elif len(pieces) == 1:
            self._by_name.setdefault(pieces[0], []).append(pattern)
        elif len(pieces[0]) >= _KEY_LENGTH:
            self._by_start.setdefault(pieces[0][:_KEY_LENGTH], []).append(pattern)
        elif len(pieces[-1]) >= _KEY_LENGTH:
            self._by_end.setdefault(pieces[-1][-_KEY_LENGTH:], []).append(pattern)
        else:
            self._others.append(pattern)

    def candidates(self, name: str) -> list[PathPattern]:
        named = self._by_name.get(name, [])
        starting, ending = self._by_start.get(name[:_KEY_LENGTH], ()), self._by_end.get(name[-_KEY_LENGTH:], ())
        if not (starting or ending or self._others):
            return named
        return named + [pattern for pattern in (*starting, *ending, *self._others) if pattern.may_name(name)]

    def hits(self, path: str, is_folder: bool) -> tuple[_Hit, ...]:
        """Outermost first. The root folder is ""."""
        folder, _, name = path.rpartition("/")
        hits = self._folder_hits(folder) if path else ()
        if path in self._trees and path != self._root:
            hits = tuple(hit for hit in hits if hit[0].prefix is not None)  # A worktree in build/ is no build.
        found = self._by_path.get(path, [])
        if candidates := self.candidates(name):
            found = found + [pattern for pattern in candidates if self._reaches(pattern, path) and pattern.names(path)]
        if not found:
            return hits
        return (*hits, *((pattern, path.count("/")) for pattern in found if is_folder or not pattern.folders_only))

    def _folder_hits(self, folder: str) -> tuple[_Hit, ...]:
        hits = self._folders.get(folder)
        if hits is None:
            # Only a long word that is no path at all goes deeper, and each level costs its length again.
            hits = self.hits("/".join(folder.split("/", _DEPTH)[:_DEPTH]), True)
            if len(self._folders) >= _REMEMBERED_FOLDERS:
                self._folders.clear()
            if len(folder) <= _REMEMBERED_LENGTH:
                self._folders[folder] = hits
        return hits

    def _reaches(self, pattern: PathPattern, path: str) -> bool:
        """An unanchored pattern skips the folders that hold the project, and a project's loosening stays in it."""
        if pattern.prefix is not None:
            return True
        folder = self._fold(pattern.entry.folder)
        if folder and pattern.entry.loosens:
            folders = self._trees if folder in self._trees else (folder,)
            if not any(is_within(path, own) for own in folders):
                return False
        speaks_from_above = folder and folder not in self._trees and is_within(self._root, folder)
        return not is_within(folder if speaks_from_above else self._root, path)
