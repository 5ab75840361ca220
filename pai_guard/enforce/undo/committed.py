"""Files that need no copy, because a commit holds their very bytes.

`git status` is not asked: it calls a file clean that a filter has changed, or that is marked as assumed unchanged.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache

from pai_guard.enforce.undo import bounds
from pai_guard.errors import GitError, GuardError
from pai_guard.machine.facts import Machine, is_within
from pai_guard.machine.git import Repository
from pai_guard.machine.git_process import ask_git
from pai_guard.store.blobs import Blobs, digest_of_file
from pai_guard.store.snapshots import Item

_MOST_NAMED = 200
_BATCH_BYTES = 16_000_000


def committed_among(sizes: Mapping[str, int], machine: Machine) -> dict[str, tuple[str, str]]:
    """For each such file, its digest and the git folder that holds it."""
    repository_of = cache(machine.repository)
    groups: dict[Repository, list[str]] = {}
    for path in sizes:
        if repository := repository_of(os.path.dirname(path)):
            groups.setdefault(repository, []).append(path)
    found, budget = {}, bounds.HASHED_BYTES
    for repository, paths in groups.items():
        objects = f"{repository.common_dir}/objects"
        if any(is_within(path, objects) for path in sizes):
            continue  # The repository goes too.
        with suppress(GitError, OSError):
            for path, digest, size in _blobs_at_head(repository, paths):
                if sizes.get(path) == size and (budget := budget - size) >= 0 and digest_of_file(path) == digest:
                    found[path] = digest, repository.common_dir
    return found


def _blobs_at_head(repository: Repository, paths: list[str]) -> Iterator[tuple[str, str, int]]:
    named = paths if len(paths) <= _MOST_NAMED else [os.path.commonpath(paths)]
    pathspecs = [f":(literal){repository.relative(path) or '.'}" for path in named]
    for line in repository.ask("ls-tree", "-r", "-l", "-z", "HEAD", "--", *pathspecs).split("\0")[:-1]:
        facts, _, name = line.partition("\t")
        _, _, digest, size = facts.split()
        if size.isdecimal():
            yield repository.absolute(name), digest, int(size)


def fetch(items: Sequence[Item], blobs: Blobs, home: str) -> None:
    """Put the contents that were left to git among the blobs."""
    for git_dir in {item.git_dir for item in items if item.git_dir}:
        sizes = {item.content: item.size for item in items if item.git_dir == git_dir}
        for batch in _batches(sizes):
            variables = {"HOME": home, "GIT_DIR": git_dir}
            output = os.fsencode(ask_git(("cat-file", "--batch"), "/", variables, {}, "\n".join(batch) + "\n"))
            at = 0
            for digest in batch:
                start = output.index(b"\n", at) + 1
                if output[at:start].endswith(b" missing\n"):
                    raise GuardError(f"{git_dir} no longer holds the object {digest}, so nothing was restored.")
                blobs.put(output[start : start + sizes[digest]])
                at = start + sizes[digest] + 1


def _batches(sizes: Mapping[str, int]) -> Iterator[list[str]]:
    batch: list[str] = []
    total = 0
    for digest, size in sizes.items():
        if batch and total + size > _BATCH_BYTES:
            yield batch
            batch, total = [], 0
        batch.append(digest)
        total += size
    yield batch
