"""What is on this machine. One Machine serves one judgement, so its answers never go stale."""

import os
import re
import stat
from collections import deque
from collections.abc import Callable, Iterator
from typing import Literal

from pai_guard import limits
from pai_guard.actions import Context
from pai_guard.errors import LimitError
from pai_guard.lazy import lazy
from pai_guard.machine.git import Repository, find_repository

Kind = Literal["file", "folder", "link", "device"]
Entry = os.DirEntry[str]

_KINDS: dict[int, Kind] = {stat.S_IFREG: "file", stat.S_IFDIR: "folder", stat.S_IFLNK: "link"}
_SYSTEM_TEMP_FOLDERS = tuple(os.path.realpath(folder) for folder in ("/tmp", "/var/tmp"))
_NAMED_LIKE_TEMP = re.compile(r"te?mp|cache|scratch", re.IGNORECASE)


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies under it."""
    return path.startswith(folder) and (len(path) == len(folder) or path[len(folder)] == "/" or folder == "/")


def lineage(path: str) -> Iterator[str]:
    """The path and each folder above it, short of `/`."""
    while len(path) > 1:
        yield path
        path = path.rpartition("/")[0]


class Project:
    """The git work tree around the agent's folder, or without git that folder."""

    def __init__(self, folder: str, repository: Repository | None) -> None:
        self.repository = repository
        self.root = repository.root if repository else folder

    @lazy
    def trees(self) -> list[str]:
        """The root and the repository's other worktrees."""
        return list(dict.fromkeys([self.root, *(self.repository.worktrees() if self.repository else ())]))


class Machine:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._kinds: dict[str, Kind | None] = {}
        self._repositories: dict[str, Repository] = {}
        self._real: dict[str, str] = {}
        self._walked = 0
        self.is_secret: Callable[[str], bool] = lambda path: False
        """The judge says which files' text must stay out of effects, and so out of refusals and the journal."""
        self.home = self.real(context.home)
        self.cwd = self.real(context.cwd)

    @lazy
    def project(self) -> Project:
        folder = self.real(self.context.agent_folder) if self.context.agent_folder else self.cwd
        return Project(folder, self.repository(folder))

    @lazy
    def temp_folders(self) -> tuple[str, ...]:
        """The first is where temporary files are made."""
        chosen = self.context.env.get("TMPDIR", "")
        folder = self.real(chosen) if chosen.startswith("/") else "/"
        is_usable = folder not in _SYSTEM_TEMP_FOLDERS and self._may_be_temp(folder)
        return (folder, *_SYSTEM_TEMP_FOLDERS) if is_usable else _SYSTEM_TEMP_FOLDERS

    def _may_be_temp(self, folder: str) -> bool:
        """`TMPDIR=$PWD` or `TMPDIR=/usr` must not make those disposable."""
        if is_within(self.home, folder):
            return False
        if self.project.repository and self.is_in_project(folder):
            return bool(_NAMED_LIKE_TEMP.search(folder.removeprefix(self.project.root)))
        return folder.count("/") > 1 or bool(_NAMED_LIKE_TEMP.search(folder))

    def is_in_project(self, path: str) -> bool:
        """A project that is the home folder or `/` earns no exemptions."""
        return any(is_within(path, tree) and tree not in ("/", self.home) for tree in self.project.trees)

    def project_repository(self, path: str) -> Repository | None:
        """As `repository`, but not one of dotfiles, which ignores the person's own files along with all else."""
        found = self.repository(path)
        return None if found and found.root in ("/", self.home) else found

    def repository(self, path: str) -> Repository | None:
        found = find_repository(path, self.home)
        return found and self._repositories.setdefault(found.root, found)

    def real(self, path: str) -> str:
        if path not in self._real:
            absolute = os.path.abspath(path)
            self._real[path] = os.path.realpath(absolute) if "link" in map(self.kind, lineage(absolute)) else absolute
        return self._real[path]

    def kind(self, path: str) -> Kind | None:
        """What is there, without following a last symlink."""
        if path not in self._kinds:
            try:
                self._kinds[path] = _KINDS.get(stat.S_IFMT(os.lstat(path).st_mode), "device")
            except (OSError, ValueError):
                self._kinds[path] = None
        return self._kinds[path]

    def children(self, folder: str) -> list[Entry]:
        try:
            with os.scandir(folder) as entries:
                children = list(entries)
        except (OSError, ValueError):
            return []
        self._walked += len(children)
        if self._walked > limits.WALKED_FILES:
            raise LimitError(f"The command reaches more than {limits.WALKED_FILES:,} files.")
        return children

    def walk(self, folder: str, skip: Callable[[Entry], bool] = lambda entry: False) -> Iterator[Entry]:
        """All that a folder holds, nearest first. Symlinks are not followed, nor folders that `skip` names entered."""
        waiting = deque([folder])
        while waiting:
            for entry in self.children(waiting.popleft()):
                yield entry
                if entry.is_dir(follow_symlinks=False) and not skip(entry):
                    waiting.append(entry.path)

    def text(self, path: str) -> str | None:
        """None for what is missing, unreadable, binary or no plain file. Text past the limit is a LimitError."""
        if not os.path.isfile(path):
            return None
        try:
            with open(path, encoding="utf-8-sig", errors="replace") as file:
                start = file.readline(512)  # Like bash, which runs a script whatever its later lines hold.
                text = None if "\0" in start else start + file.read(limits.FILE_BYTES)
        except OSError:
            return None
        if text and len(text) > limits.FILE_BYTES:
            raise LimitError(f"{path} is larger than {limits.FILE_BYTES:,} bytes.")
        return text

    def ignores_case(self, path: str) -> bool:
        """Whether the volume that holds `path` does."""
        for existing in lineage(path):
            folder, name = os.path.split(existing)
            if name != name.swapcase() and self.kind(existing):
                other = os.path.join(folder, name.swapcase())
                return self.kind(other) is not None and os.lstat(other).st_ino == os.lstat(existing).st_ino
        return False
