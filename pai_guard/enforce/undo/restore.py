"""Putting an entry back."""

import os
import shlex
import shutil
import stat
from contextlib import suppress

from pai_guard.enforce.undo.committed import fetch
from pai_guard.enforce.undo.pruning import prune_if_due
from pai_guard.enforce.undo.saving import copy
from pai_guard.errors import GuardError
from pai_guard.machine.facts import Machine, lineage
from pai_guard.machine.restorable import Restorable, is_stash
from pai_guard.policy.layers import load_rules
from pai_guard.policy.protection import Protections
from pai_guard.store.files import PRIVATE_FILE, StoreError, reporting
from pai_guard.store.snapshots import Entry, Item, Manifest, Reference, Shelf, on_disk


def restore(shelf: Shelf, chosen: Restorable, machine: Machine) -> Entry:
    """Returns the entry that holds what was replaced. Nothing is changed until all of it can be."""
    items = chosen.items
    _check_places(items, machine)
    protections = Protections(load_rules(machine), machine)
    secrets = {item.path for item in items if item.secret or protections.on("zeroAccess", item.path)}
    with shelf.writing():
        fetch(items, shelf.blobs, machine.home)
        for item in items:
            if item.kind == "file" and not shelf.blobs.is_sound(item.content):
                raise StoreError(f"The saved copy of {item.path} is damaged, so nothing was restored.")
        present = {item.path: os.lstat(item.path) for item in items if is_there(item.path, machine)}
        replaced, new_bytes = copy(present, shelf.blobs, secrets.__contains__, {})
        replaced += [
            Item(item.path, "absent", secret=item.path in secrets)
            for item in items
            if item.path not in present and item.kind != "folder"
        ]
        new_bytes += sum(on_disk(item.size) for item in items if item.git_dir)
        number = chosen.entry.number
        entry = Entry(f"pai-guard undo {number}", "undo", chosen.entry.tree, undoes=number)
        entry = shelf.add(entry, Manifest(sorted(replaced)), new_bytes)
        _put_back(shelf, items)
        with suppress(StoreError):
            prune_if_due(shelf, entry)
    return entry


def is_there(path: str, machine: Machine) -> bool:
    """Not by way of a symlink, which would make it another file."""
    folder = os.path.dirname(path)
    return bool(machine.kind(path)) and machine.real(folder) == folder


def git_command(reference: Reference) -> str:
    """How a person gets a reference back. The guard itself never changes one."""
    name, target = reference.name, reference.target
    if is_stash(reference):
        return f"git stash store -m restored {target}"
    if name == "HEAD":
        return f"git reset --keep {target}"
    if name.startswith("refs/heads/"):
        return shlex.join(["git", "branch", "-f", name.removeprefix("refs/heads/"), target])
    return shlex.join(["git", "update-ref", name, target])


def _check_places(items: list[Item], machine: Machine) -> None:
    folders = {item.path for item in items if item.kind == "folder"}
    for item in items:
        above = [path for path in lineage(os.path.dirname(item.path)) if is_there(path, machine)]
        blocking = [path for path in above if machine.kind(path) != "folder" and path not in folders]
        if item.kind != "folder" and machine.kind(item.path) in ("folder", "device") and is_there(item.path, machine):
            blocking.append(item.path)
        if blocking:
            found = f"{blocking[0]} is now a {machine.kind(blocking[0])}"
            raise GuardError(f"{found}, so nothing was restored.", "Move it out of the way, and try again.")


def _put_back(shelf: Shelf, items: list[Item]) -> None:
    for item in items:
        with reporting("restore", item.path):
            if item.kind == "absent":
                os.unlink(item.path)
            elif item.kind == "folder":
                with suppress(FileNotFoundError):
                    if not stat.S_ISDIR(os.lstat(item.path).st_mode):
                        os.unlink(item.path)
                os.makedirs(item.path, stat.S_IRWXU, exist_ok=True)
            else:
                _replace(item, shelf.blobs.path(item.content))
    # Last, as a folder may be read-only.
    for item in reversed(items):
        if item.kind == "folder":
            with reporting("restore", item.path):
                os.chmod(item.path, item.mode)


def _replace(item: Item, blob: str) -> None:
    folder = os.path.dirname(item.path)
    draft = os.path.join(folder, f".pai-guard-{os.urandom(6).hex()}")
    os.makedirs(folder, exist_ok=True)
    try:
        if item.kind == "link":
            os.symlink(item.content, draft)
        else:
            os.close(os.open(draft, os.O_CREAT | os.O_EXCL, PRIVATE_FILE))
            shutil.copyfile(blob, draft)
            os.chmod(draft, item.mode)
        os.replace(draft, item.path)
    except BaseException:
        with suppress(OSError):
            os.unlink(draft)
        raise
