"""What `pai-guard undo` would bring back, given the disk as it is now. The judge and the command both ask here."""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from pai_guard.errors import GitError, GuardError
from pai_guard.machine.facts import Machine, is_within, lineage
from pai_guard.machine.git import Repository
from pai_guard.printable import printable
from pai_guard.store.blobs import digest_of_file
from pai_guard.store.snapshots import Entry, Item, Reference, Shelf


class Restorable(NamedTuple):
    """An entry, and those of its parts that are no longer as they were."""

    entry: Entry
    items: list[Item]
    references: list[Reference]
    left_out: int


def tree_at(machine: Machine, folder: str) -> str:
    """The work tree that keeps the entries of calls made in `folder`. Without git, the nearest that has any."""
    repository = machine.project_repository(folder)
    if repository:
        return repository.root
    shared = (machine.home, *machine.temp_folders)
    for above in lineage(folder):
        if above != folder and any(is_within(place, above) for place in shared):
            break
        if os.path.isdir(Shelf.of(machine.home, above).folder):
            return above
    start = machine.real(machine.context.agent_folder or folder)
    return folder if start == folder else tree_at(machine, start)


def is_part_of_project(machine: Machine, path: str) -> bool:
    """Whether it lies in the project, and holds neither one of its work trees nor the home folder."""
    wholes = (machine.home, *machine.project.trees)
    return machine.is_in_project(path) and not any(is_within(whole, path) for whole in wholes)


def standing(entries: Iterator[Entry]) -> Iterator[tuple[Entry, bool]]:
    """Each entry, newest first, and whether it has been undone. Undoing an undo takes that back."""
    undone: set[int] = set()
    for entry in entries:
        yield entry, entry.number in undone
        if entry.number not in undone:
            undone.add(entry.undoes)


def choose(shelf: Shelf, home: str, word: str | None) -> Restorable | None:
    """The entry with this number. With none, the newest call that has destroyed something and is not yet undone."""
    if word is not None:
        for entry in shelf.newest_first():
            if str(entry.number) == word.strip().lstrip("#0"):
                return _compare(shelf, home, entry)
        raise GuardError(f"There is no entry '{printable(word, 40)}' here.", "`pai-guard undo --list` shows them.")
    # A damaged line may be the very entry that is meant, so it is not passed over.
    for entry, is_undone in standing(shelf.newest_first(on_damage=None)):
        if not is_undone and not entry.undoes:
            found = _compare(shelf, home, entry)
            if found.items or found.references or found.left_out:
                return found
    return None


def _compare(shelf: Shelf, home: str, entry: Entry) -> Restorable:
    manifest = shelf.manifest(entry)
    items: list[Item] = []
    gone: set[str] = set()
    for item in manifest.items:
        # What seems to be in a folder that has become a symlink is another folder's.
        if os.path.dirname(item.path) in gone or _differs(item):
            items.append(item)
            if item.kind == "folder" and (os.path.islink(item.path) or os.path.dirname(item.path) in gone):
                gone.add(item.path)
    references = [reference for reference in manifest.references if _has_moved(reference, home)]
    return Restorable(entry, items, references, manifest.left_out)


def _differs(item: Item) -> bool:
    try:
        now = os.lstat(item.path)
        if item.kind == "link":
            return os.readlink(item.path) != item.content
        if item.kind == "file" and now.st_mode == stat.S_IFREG | item.mode and now.st_size == item.size:
            return digest_of_file(item.path) != item.content
    except OSError:
        return item.kind != "absent"
    return item.kind != "folder" or now.st_mode != stat.S_IFDIR | item.mode


def _has_moved(reference: Reference, home: str) -> bool:
    repository = Repository(reference.git_dir, reference.git_dir, home)
    # Stashes change their numbers.
    question = ("rev-list", "-g", "refs/stash") if is_stash(reference) else ("rev-parse", "--verify", reference.name)
    with suppress(GitError):
        return reference.target not in repository.ask(*question).split()
    return True


def is_stash(reference: Reference) -> bool:
    return reference.name.removeprefix("refs/").partition("@")[0] == "stash"
