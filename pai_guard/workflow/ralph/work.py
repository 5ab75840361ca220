"""Telling whether an iteration changed anything."""

import os
import stat
from collections.abc import Iterator
from hashlib import file_digest, sha256

from pai_guard.errors import GitError
from pai_guard.machine.git import Repository, find_repository
from pai_guard.machine.work_tree import STATE_FOLDER
from pai_guard.workflow.project import Project

_READ_BYTES = 1_000_000
"""A larger file is known by its size and time."""
_UNTELLING_FOLDERS = ("node_modules", ".venv", "__pycache__", ".pytest_cache")


def work_digest(project: Project) -> str:
    """Of the commits, and of what files hold that git does not ignore. Empty if that cannot be told."""
    repository = find_repository(project.root, project.home)
    try:
        facts = list(_git_facts(repository) if repository else _folder_facts(project.root))
    except GitError:
        return ""
    return sha256(ascii(facts).encode()).hexdigest()


def _git_facts(repository: Repository) -> Iterator[object]:
    yield repository.commit("HEAD"), repository.ask("for-each-ref", "refs/heads")
    for change in repository.changes([]).values():
        yield change
        if not os.path.isdir(change.path) or os.path.islink(change.path):
            yield _content(change.path)
        elif (inner := find_repository(change.path.rstrip("/"), repository.home)) and inner.root != repository.root:
            yield from _git_facts(inner)
    for submodule in repository.submodules(repository.root):
        yield from _git_facts(submodule)


def _folder_facts(root: str) -> Iterator[object]:
    for folder, folders, files in os.walk(root):
        kept = (name for name in folders if name not in _UNTELLING_FOLDERS)
        folders[:] = sorted(name for name in kept if not f"{folder}/{name}".endswith(f"/{STATE_FOLDER}"))
        yield from ((folder, name, _content(os.path.join(folder, name))) for name in sorted(files))


def _content(path: str) -> object:
    try:
        status = os.lstat(path)
        if not stat.S_ISREG(status.st_mode) or status.st_size > _READ_BYTES:
            return status.st_size, status.st_mtime_ns
        with open(path, "rb") as file:
            return status.st_mode, file_digest(file, "sha256").digest()
    except OSError:
        return None
