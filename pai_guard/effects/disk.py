"""The disk as the command so far would have left it."""

import os
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from pai_guard import limits
from pai_guard.effects.stream import NOTHING, OPAQUE, Stream, either
from pai_guard.errors import LimitError
from pai_guard.machine.facts import Kind, Machine, lineage
from pai_guard.shell import patterns
from pai_guard.shell.marks import UNKNOWN, is_open

_MOST_SYMLINKS = 40
_LONGEST_PATH = 4096

Result = TypeVar("Result")


class Made(NamedTuple):
    kind: Kind
    content: Stream | None = None
    origin: str = ""
    """A symlink's target, or the path that this is a copy of."""


class Disk:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self._made: dict[str, Made] = {}
        self._names: dict[str, dict[str, None]] = {}
        self._replaced: dict[str, Made | None] = {}

    def one_of(self, branches: Iterable[Callable[[], Result]]) -> list[Result]:
        """Run each branch on the files' text as it is now. Afterwards a file holds what any of them wrote."""
        outer, results = self._replaced, []
        versions: dict[str, list[Made]] = {}
        for branch in branches:
            self._replaced = {}
            results.append(branch())
            for path, earlier in self._replaced.items():
                versions.setdefault(path, []).append(self._made.pop(path))
                self._made.update({path: earlier} if earlier else {})
        self._replaced = outer
        for path, written in versions.items():
            contents = [made.content or OPAQUE for made in written]
            self.note(path, written[0] if len(written) == 1 else Made("file", either(contents)))
        return results

    def note(self, path: str, made: Made) -> None:
        if is_open(path):
            return
        if made.content and not made.origin:
            self._replaced.setdefault(path, self._made.get(path))
        self._made[path] = made
        for each in lineage(path):
            folder, _, name = each.rpartition("/")
            self._names.setdefault(folder or "/", {})[name] = None
            if self.machine.kind(folder or "/") or folder in self._made:
                break
            self._made[folder] = Made("folder")

    def resolve(self, cwd: str, word: str, follow: bool = True) -> str:
        """The absolute path that a word names. A last symlink is followed if asked, or if a slash ends the word."""
        if len(word) > _LONGEST_PATH or word.startswith(("/dev/fd/", "/dev/std")):
            return os.path.join(cwd, word[:_LONGEST_PATH])
        path = "" if word.startswith("/") or is_open(word[:1]) else cwd.rstrip("/")
        waiting = word.split("/")[::-1]
        links = 0
        while waiting:
            name = waiting.pop()
            if name == ".." and not is_open(path):
                path = path.rpartition("/")[0]
            elif name not in ("", "."):
                path = f"{path}/{name}"
                if not (follow or waiting) or links >= _MOST_SYMLINKS:
                    continue
                if target := _own_place(path, cwd) if path.startswith("/proc/") else self._link_target(path):
                    links += 1
                    path = "" if target.startswith("/") else path.rpartition("/")[0]
                    waiting += target.split("/")[::-1]
        return path or "/"

    def kind(self, path: str) -> Kind | None:
        if made := self._made.get(path):
            return made.kind
        return self.machine.kind(self._on_disk(path))

    def content(self, path: str) -> Stream | None:
        """What this command put into the file, if it did."""
        return made.content if (made := self._made.get(path)) else None

    def text(self, path: str, even_secret: bool = False) -> str | None:
        content = self.content(path)
        return content.text if content else self.stored_text(self._on_disk(path), even_secret)

    def stored_text(self, path: str, even_secret: bool = False) -> str | None:
        text = self.machine.text(path)
        return None if text and not even_secret and self.machine.is_secret(path) else text

    def stream(self, path: str, even_secret: bool = False) -> Stream:
        def text() -> str:
            try:
                found = self.stored_text(source, even_secret)
            except LimitError:
                return UNKNOWN
            return UNKNOWN if found is None else found

        source = self._on_disk(path)
        return NOTHING if path == "/dev/null" else self.content(path) or Stream(text, file=source)

    def is_own(self, path: str) -> bool:
        """Whether this command makes the path, or a folder above it."""
        if not self._made or self.machine.kind(path):
            return False
        return path in self._made or any(
            each in self._made and not self.machine.kind(each) for each in self._near(path)
        )

    def entries_in(self, folder: str) -> dict[str, Kind]:
        entries: dict[str, Kind] = {
            entry.name: "link" if entry.is_symlink() else "folder" if entry.is_dir() else "file"
            for entry in self.machine.children(self._on_disk(folder))
        }
        return entries | {name: self.kind(os.path.join(folder, name)) or "file" for name in self._names.get(folder, ())}

    def names_in(self, folder: str) -> list[str]:
        return sorted(self.entries_in(folder))

    def glob(self, cwd: str, pattern: str, globstar: bool = False, dotglob: bool = False) -> list[str]:
        """The matches, spelled as the shell would pass them on."""
        *folders, last = pattern.split("/")
        found = [""]
        for part in folders:
            if part == "**" and globstar:
                found = [deeper for start in found for deeper in self._folders_from(cwd, start, dotglob)]
            else:
                found = [f"{start}{name}/" for start in found for name in self._matches(cwd, start, part, dotglob)]
        if last == "**" and globstar:
            found = [deeper for start in found for deeper in self._folders_from(cwd, start, dotglob)]
        words = [start + name for start in found for name in self._matches(cwd, start, last, dotglob)]
        if patterns.has_wildcards(last):
            return words
        kinds = ("file", "folder", "link", "device") if last else ("folder",)
        return [word for word in words if word and self.kind(self.resolve(cwd, word, follow=False)) in kinds]

    def _matches(self, cwd: str, start: str, part: str, dotglob: bool) -> list[str]:
        if not patterns.has_wildcards(part):
            return [patterns.unescape(part)]
        matches = patterns.matcher(part)
        shows_hidden = dotglob or part.startswith((".", "\\."))
        names = self.names_in(self.resolve(cwd, start))
        return [name for name in names if (shows_hidden or name[0] != ".") and matches(name)]

    def _folders_from(self, cwd: str, start: str, dotglob: bool) -> list[str]:
        root = self.resolve(cwd, start)
        folders = [start]
        for entry in self.machine.walk(root, lambda entry: entry.name[0] == "." and not dotglob):
            if entry.is_dir(follow_symlinks=False) and (dotglob or entry.name[0] != "."):
                folders.append(f"{start}{entry.path[len(root) :].lstrip('/')}/")
        if len(folders) > limits.EXPANDED_WORDS:
            raise LimitError(f"A glob reaches more than {limits.EXPANDED_WORDS:,} folders.")
        return folders

    def _link_target(self, path: str) -> str:
        if made := self._made.get(path):
            return made.origin if made.kind == "link" else ""
        # In /proc, `self` would lead to the guard's own process.
        return os.readlink(path) if self.machine.kind(path) == "link" and not path.startswith("/proc/") else ""

    def _on_disk(self, path: str) -> str:
        """Where the file is now, if the command copies or moves it, or a folder above it, to this path."""
        for each in lineage(path) if self._made else ():
            made = self._made.get(each)
            if made and made.origin and made.kind != "link" and (each == path or not self.machine.kind(path)):
                return made.origin + path[len(each) :]
        return path

    @staticmethod
    def _near(path: str) -> list[str]:
        """The path's lineage, unless an unknown part of it could lead back out."""
        return [] if "/../" in path + "/" else list(lineage(path))


def _own_place(path: str, cwd: str) -> str:
    """Where a link in /proc leads for the command, if that can be told."""
    return {"self/cwd": cwd, "self/root": "/"}.get(path.removeprefix("/proc/").removeprefix("thread-"), "")
