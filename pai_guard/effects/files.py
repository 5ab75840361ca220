"""Operations on files, turned into effects."""

import os
import re
from collections.abc import Callable

from pai_guard.effects.disk import Disk, Made
from pai_guard.effects.model import BulkDelete, Change, Delete, Effect, Hazard, Read, Write
from pai_guard.effects.stream import NOTHING, OPAQUE, Stream, joined
from pai_guard.machine.facts import Machine, is_within, lineage
from pai_guard.shell import patterns
from pai_guard.shell.marks import NAME, is_open

_DISK_DEVICE = re.compile(r"/dev/([shv]d[a-z]|xvd|nvme|mmcblk|r?disk|md\d|dm-|mapper/|a?da\d|nbd|root$|vg|k?mem$)")
_EVERYTHING = re.compile(r"(^|/)(\*+|\.\*|\.\[[!^]\.\]\*|\.\?\?\*|\*\.\*|!\(.*\))/?$")
_BY_EXTENSION = re.compile(r"\*\.[\w.-]+/?$")
_TEMPLATE = re.compile(r"[._-](example|sample|template|dist|defaults?)(\.\w+)?$")
_PATH_IN_ARGUMENT = re.compile(r"(?:[^=@\s]*=)?(?:@|file://)?(.+)")


def is_device(path: str) -> bool:
    return path.startswith("/dev/") and not path.startswith("/dev/shm/")


class Files(Disk):
    def __init__(self, machine: Machine, emit: Callable[[Effect], None]) -> None:
        super().__init__(machine)
        self._emit = emit
        self._moved: dict[str, str] = {}
        self._globbed: dict[str, bool] = {}
        self._listed: set[str] = set()
        self._temporaries = 0

    def glob(self, cwd: str, pattern: str, globstar: bool = False, dotglob: bool = False) -> list[str]:
        words = super().glob(cwd, pattern, globstar, dotglob)
        takes_everything = bool(_EVERYTHING.search(pattern))
        self._globbed.update(dict.fromkeys(words or [patterns.unescape(pattern)], takes_everything))
        return words

    def note_listing(self, words: list[str]) -> None:
        """These names come from a program's output, so deleting them is a bulk delete."""
        self._listed.update(words)

    def is_picked(self, word: str) -> bool:
        """Whether a glob or a listing came up with the word, and not whoever wrote the command."""
        return word in self._globbed or word in self._listed

    def make_temporary(self, prefix: str = "", suffix: str = "", folder: bool = True) -> str:
        self._temporaries += 1
        path = f"{prefix or self.machine.temp_folders[0] + '/tmp.'}{NAME}{self._temporaries}{suffix}"
        self.note(path, Made("folder") if folder else Made("file", NOTHING))
        return path

    def make_pipe(self, content: Stream) -> str:
        self._temporaries += 1
        path = f"/dev/fd/{NAME}{self._temporaries}"
        self._made[path] = Made("file", content)
        return path

    def read(self, cwd: str, word: str, recursive: bool = False, reveals: Callable[[str], bool] | None = None) -> None:
        if word and word != "-":
            self._emit(self._reading(cwd, word, recursive, reveals))

    def guess(self, cwd: str, word: str) -> None:
        match = _PATH_IN_ARGUMENT.fullmatch(word)
        if match and "://" not in match[1]:
            effect = self._reading(cwd, match[1])
            effect.guessed = True
            # `settings.key` is as likely to be a field's name, and a sentence is no path.
            is_doubtful = " " in word or (word.endswith(".key") and "/" not in word)
            if not is_doubtful or self.kind(effect.path):
                self._emit(effect)

    def write(
        self,
        cwd: str,
        word: str,
        change: Change = Change.REPLACE,
        content: Stream | None = None,
        recursive: bool = False,
    ) -> None:
        if not word or word == "-":
            return
        path = self.resolve(cwd, word)
        if change is Change.REPLACE and content and content.is_literal and not content.text.strip():
            change = Change.EMPTY
        if not self._emit_write(path, change, recursive, self._named(cwd, word, path)) or recursive:
            return
        if change is Change.APPEND:
            earlier = self.content(path) or Stream(lambda: self.stored_text(path) or "")
            self.note(path, Made("file", joined([earlier, content or OPAQUE])))
        elif change in (Change.REPLACE, Change.EMPTY) or (change is Change.EDIT and content):
            self.note(path, Made("file", content or (NOTHING if change is Change.EMPTY else OPAQUE)))
        elif change is Change.CREATE and not self.kind(path):
            self.note(path, Made("file", content or NOTHING))

    def write_elsewhere(self, word: str, change: Change) -> None:
        """On another machine only a disk is known for what it is."""
        if is_device(word):
            self._emit_write(word, change)

    def make_folder(self, cwd: str, word: str) -> None:
        path = self.resolve(cwd, word)
        if not self.kind(path):
            self._emit(Write(path, Change.FOLDER))
            self.note(path, Made("folder"))

    def delete(self, cwd: str, word: str, recursive: bool = False, remote: bool = False) -> None:
        if remote:
            if recursive and word:
                path = os.path.normpath(os.path.join(cwd, word))
                self._emit(Delete(path, recursive, remote=True))
            return
        path = self.resolve(cwd, word, follow=False)
        is_folder = self.kind(path) == "folder"
        if not word or (is_folder and not recursive):
            return
        own = self.is_own(path)
        if word in self._globbed and _BY_EXTENSION.search(word) and not self.kind(path):
            recursive = False  # `rm -rf *.egg-info` with no match points at no folder.
        if word in self._listed and self.kind(path) and not is_folder and not own:
            self._emit(BulkDelete(os.path.dirname(path), [path]))
        else:
            wholesale = recursive and self._globbed.get(word, False)
            self._emit(Delete(path, recursive, own=own, globbed=word in self._globbed, wholesale=wholesale))
        for origin, is_part in self._moved_into(path):
            self._emit(Delete(origin, recursive, wholesale=is_part))

    def copy(self, cwd: str, source: str, target: str, recursive: bool = False, keep: bool = False) -> None:
        """With `keep`, a target that exists stays as it is."""
        self.read(cwd, source, recursive)
        origin, path = self.resolve(cwd, source), self.resolve(cwd, target)
        if origin == "/dev/null":
            self.write(cwd, target, Change.EMPTY)
        elif _TEMPLATE.search(origin) and (keep or not self.kind(path)):
            self._emit(Write(path, Change.TEMPLATE))
        elif keep and self.kind(path):
            self._emit(Write(path, Change.CREATE))
        else:
            self._arrive(origin, path, self._named(cwd, target, path))

    def move(self, cwd: str, source: str, target: str) -> None:
        origin, path = self.resolve(cwd, source, follow=False), self.resolve(cwd, target, follow=False)
        if is_device(path):
            self.delete(cwd, source, recursive=True)
            return
        own = self.is_own(origin)
        self._emit(Delete(origin, self.kind(origin) == "folder", moved=True, own=own))
        self._arrive(origin, path)
        if not own:
            self._moved[path] = origin
        for earlier in [earlier for earlier in self._moved if is_within(earlier, origin)] if own else ():
            self._moved[path + earlier[len(origin) :]] = self._moved.pop(earlier)
        self._moved.pop(origin, None)

    def link(self, cwd: str, source: str, target: str) -> None:
        path = self.resolve(cwd, target, follow=False)
        self._emit_write(path, Change.REPLACE)
        self.note(path, Made("link", origin=source))

    def _reading(
        self, cwd: str, word: str, recursive: bool = False, reveals: Callable[[str], bool] | None = None
    ) -> Read:
        path = self.resolve(cwd, word)
        content = self.content(path)
        own = self.is_own(path) or bool(content and content.is_literal)
        return Read(path, recursive, reveals, named=self._named(cwd, word, path), own=own)

    def _named(self, cwd: str, word: str, path: str) -> str:
        named = os.path.normpath(os.path.join(cwd, word))
        return "" if named == path or is_open(word) else named

    def _emit_write(self, path: str, change: Change, recursive: bool = False, named: str = "") -> bool:
        """False for a device, which holds no content."""
        if not is_device(path):
            self._emit(Write(path, change, recursive, named))
            return True
        if change not in (Change.MODE, Change.TIGHTEN) and any(map(_DISK_DEVICE.match, (path, named))):
            self._emit(Hazard("files.disk-overwrite", path))
        return False

    def _arrive(self, origin: str, path: str, named: str = "") -> None:
        """A copy or a move puts `origin` at `path`. A folder's files are writes too, as deep as they meet others."""
        kind = self.kind(origin) or "file"
        if kind == "folder":
            for entry in self.machine.walk(origin, lambda entry: not self.kind(path + entry.path[len(origin) :])):
                change = Change.FOLDER if entry.is_dir(follow_symlinks=False) else Change.REPLACE
                self._emit(Write(path + entry.path[len(origin) :], change))
            if self.machine.kind(path) == "folder":
                return
        if self._emit_write(path, Change.FOLDER if kind == "folder" else Change.REPLACE, named=named):
            target = self._link_target(origin) or self._on_disk(origin)
            self.note(path, Made(kind, self.content(origin), target))

    def _moved_into(self, path: str) -> list[tuple[str, bool]]:
        """Where the things that go with `path` came from, and whether each is only a part of it."""
        if not self._moved:
            return []
        around = [(self._moved[each] + path[len(each) :], False) for each in lineage(path) if each in self._moved]
        if self.kind(path) != "folder":
            return around
        return around + [(origin, True) for place, origin in self._moved.items() if place.startswith(path + "/")]
