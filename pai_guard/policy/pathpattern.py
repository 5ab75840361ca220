"""One entry of a path list: where it is anchored, and which paths it names."""

import os
import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from pai_guard.lazy import lazy
from pai_guard.policy.regexes import TimedRegex

# In a user's file, `/bin/` is the system's but `/.env` is any .env: damage-control files are written that way.
SYSTEM_TREES = re.compile(
    r"/(Applications|Library|System|Users|Volumes|bin|boot|dev|etc|home|lib|lib32|lib64|media|mnt|nix|opt|private"
    r"|proc|root|run|sbin|snap|srv|sys|tmp|usr|var)(/|$)"
)
_ANCHOR = re.compile(r"(~[\w-]*|\$[A-Z_]+|\$\{\w+\}|\.)(?:/|$)")
_HOME = ("~", "$HOME", "${HOME}")
_TEMP = ("$TMPDIR", "${TMPDIR}")
_WILDCARD = re.compile(r"[*?\[\\]")
_LONGEST = 4096
_END = "/\0"


class Places(NamedTuple):
    home: str
    root: str
    trees: tuple[str, ...]
    temp_folders: tuple[str, ...]


class PathEntry(NamedTuple):
    text: str
    source: str
    builtin: bool
    loosens: bool
    folder: str = ""
    """The folder that a project's file speaks for."""


@dataclass(frozen=True)
class PathPattern:
    """An entry, with its anchor worked out. An entry that stands for several places has one for each."""

    entry: PathEntry
    order: int
    prefix: str | None
    """The literal folder or file that it starts with ("" for the root), or None if it matches at any depth."""
    glob: str
    """What follows the prefix."""

    @lazy
    def is_exception(self) -> bool:
        return self.entry.text.startswith("!")

    @lazy
    def folders_only(self) -> bool:
        return self.entry.text.endswith("/") and self.glob != "*"

    @lazy
    def name_pieces(self) -> list[str]:
        """The literal text around the wildcards in the last name; one piece if it has none."""
        name = self.glob.rpartition("/")[2]
        if "[" in name or "\\" in name:
            return [_WILDCARD.split(name)[0], ""]
        return _WILDCARD.split(name)

    def may_name(self, name: str) -> bool:
        pieces = self.name_pieces
        return name.startswith(pieces[0]) and name.endswith(pieces[-1]) and all(piece in name for piece in pieces)

    def names(self, path: str) -> bool:
        """Whether it matches this very path, whose last name `may_name` has passed."""
        if self.prefix is not None and not path.startswith(self.prefix + "/"):
            return False
        rest = path[len(self.prefix or "") :]
        if not _WILDCARD.search(self.glob):
            return rest.endswith("/" + self.glob)
        return self._regex.found_in(rest[1:] + _END)

    @lazy
    def _regex(self) -> TimedRegex:
        return _translate(("**/" if self.prefix is None else "/") + self.glob, self.entry.source)


def fold_case(text: str) -> str:
    return text.lower() if text.isascii() else unicodedata.normalize("NFC", text).casefold()


def pattern_fault(text: str) -> str:
    """Why a user's entry cannot be used, if it cannot."""
    body = text.removeprefix("!")
    if not body:
        return "is empty"
    if "\0" in body or len(body) > _LONGEST:
        return "can be no path"
    if (anchor := _ANCHOR.match(body)) and "/" in body and anchor[1] not in (*_HOME, *_TEMP, "."):
        return f"starts with {anchor[1]}, but only ~, $HOME and $TMPDIR are known"
    if ".." in body.split("/"):
        return "holds '..', which no resolved path does; start it with ~ or /"
    if "[" in body or "\\" in body:
        try:
            faults = (_translate("/" + _tidy(spelling), "").fault() for spelling in (body, fold_case(body)))
            return "is not a valid pattern" if any(faults) else ""
        except ValueError:
            return "is not a valid pattern"
    return ""


def anchored(entry: PathEntry, places: Places) -> list[tuple[str | None, str]]:
    """Each (prefix, glob) that the entry stands for."""
    body = entry.text.removeprefix("!")
    anchor = _ANCHOR.match(body)
    if anchor and anchor[1] in (*_HOME, *_TEMP, "."):
        own_folders = places.trees if entry.folder in ("", *places.trees) else (entry.folder,)
        folders = (places.home,) if anchor[1] in _HOME else places.temp_folders if anchor[1] in _TEMP else own_folders
        return [form for folder in folders for form in _under(folder, body[anchor.end() :], entry)]
    forms = _under("", body, entry) if body.startswith("/") else []
    if forms and (entry.builtin or SYSTEM_TREES.match(body) or not _tidy(body)):
        return forms
    return [*forms, (None, _tidy(body).removeprefix("**/"))]


def _under(folder: str, body: str, entry: PathEntry) -> list[tuple[str | None, str]]:
    names = _tidy(body).split("/")
    literal = next((at for at, name in enumerate(names) if _WILDCARD.search(name)), len(names))
    prefix = "/".join([folder.rstrip("/"), *names[:literal]]).rstrip("/")
    glob = "/".join(names[literal:])
    # Judged paths have their symlinks resolved. A link must not carry a loosening to somewhere else, though.
    resolved = os.path.realpath(prefix or "/")
    if entry.loosens and not entry.builtin:
        resolved = "/".join([os.path.realpath(folder or "/").rstrip("/"), *names[:literal]])
    return [(spelling, glob) for spelling in dict.fromkeys([prefix, resolved.rstrip("/")])]


def _tidy(body: str) -> str:
    """What is below a match is matched too, so a final `**` says no more than `*`."""
    names = [name for name in body.split("/") if name not in ("", ".")]
    return "/".join([*names[:-1], "*"] if names[-1:] == ["**"] else names)


def _translate(glob: str, source: str) -> TimedRegex:
    """pathspec's regex would match what lies below a match too; a last name that no file has prevents that."""
    from pathspec.patterns.gitignore.basic import GitIgnoreBasicPattern

    return TimedRegex(f"(?s){GitIgnoreBasicPattern.pattern_to_regex(glob + _END)[0]}", source)
