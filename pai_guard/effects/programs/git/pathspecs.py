"""Git's pathspecs, matched here so that they also cover files which the command has yet to write."""

import os
import re
from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from pai_guard.machine.facts import is_within, lineage
from pai_guard.shell.marks import ANY_MARK, is_open

_MAGIC = re.compile(r":(?:\(([^)]*)\)|([/!^]*):?)(.*)", re.DOTALL)
_WILDCARD = re.compile(r"[*?\[]")


class Pathspec(NamedTuple):
    path: str
    is_pattern: bool = False
    ignores_case: bool = False

    @property
    def base(self) -> str:
        """The file or folder that holds every match."""
        if self.ignores_case:
            return "/"
        return os.path.dirname(_WILDCARD.split(self.path, 1)[0]) if self.is_pattern else self.path

    def matches(self, path: str) -> bool:
        own, path = (self.path.lower(), path.lower()) if self.ignores_case else (self.path, path)
        if is_within(path, own):
            return True
        return self.is_pattern and any(fnmatchcase(path, each) for each in (own, own.replace("/**/", "/"), own + "/*"))


class Pathspecs:
    """With no word that includes anything, they cover `default`."""

    def __init__(self, words: Sequence[str], cwd: str, root: str, default: str) -> None:
        self.named: list[Pathspec] = []
        self._excluded: list[Pathspec] = []
        for word in words:
            magic = _MAGIC.fullmatch(word)
            long, short, word = (magic[1] or "", magic[2] or "", magic[3]) if magic else ("", "", word)
            start = root if "top" in long or "/" in short or is_open(word[:1]) else cwd
            word = ANY_MARK.sub("*", word)
            is_pattern = "literal" not in long and bool(_WILDCARD.search(word))
            spec = Pathspec(os.path.normpath(os.path.join(start, word)), is_pattern, "icase" in long)
            (self._excluded if "exclude" in long or short.strip("/") else self.named).append(spec)
        self.included = self.named or [Pathspec(default)]
        self._plain = {spec.path for spec in self.included}
        self._others = [spec for spec in self.included if spec.is_pattern or spec.ignores_case]
        self._root = root

    def __contains__(self, path: str) -> bool:
        is_included = not self._plain.isdisjoint(lineage(path)) or any(spec.matches(path) for spec in self._others)
        return is_included and not any(spec.matches(path) for spec in self._excluded)

    def among(self, files: Collection[str]) -> list[str]:
        """Those that match. Where only files are named, a loop over thousands stays linear."""
        names_files = not self._others and all(map(os.path.isfile, self._plain))
        candidates = (path for path in sorted(self._plain) if path in files) if names_files else files
        return [path for path in candidates if path in self]

    @property
    def bases(self) -> list[str]:
        """The files and folders of the work tree that hold every match."""
        bases = (self._root if is_within(self._root, spec.base) else spec.base for spec in self.included)
        return [base for base in dict.fromkeys(bases) if is_within(base, self._root)]

    @property
    def for_git(self) -> list[str]:
        """`bases`, spelled for a git that runs in the root."""
        return [f":(literal){base[len(self._root) :].lstrip('/') or '.'}" for base in self.bases]
