"""Making an entry."""

import os
import stat
from collections.abc import Callable, Mapping
from itertools import islice

from pai_guard.enforce.masking import masked
from pai_guard.enforce.undo.plan import Plan
from pai_guard.enforce.undo.pruning import prune_if_due, sweep
from pai_guard.machine.restorable import tree_at
from pai_guard.store.blobs import Blobs, digest_of
from pai_guard.store.snapshots import Entry, Item, Manifest, Shelf, on_disk

_COMMAND_CHARACTERS = 300
_CALLS_AT_ONCE = 16


def save(plan: Plan, command: str, via: str) -> Entry | None:
    """Raises StoreError. A call that has an entry already gets no second one, and writes nothing."""
    if not plan.found and not plan.references:
        return None
    machine = plan.machine
    tree = tree_at(machine, machine.cwd)
    shelf = Shelf.of(machine.home, tree)
    entry = Entry(masked(command, machine.context.env, _COMMAND_CHARACTERS), via, tree, stamp=_stamp(plan))
    recent = list(islice(shelf.newest_first(), _CALLS_AT_ONCE if via == "wrapper" else 1))
    for earlier in recent:
        is_repeat = earlier is recent[0] and earlier.command == entry.command
        if earlier.stamp == entry.stamp and (is_repeat or (earlier.via, via) == ("hook", "wrapper")):
            return earlier
    found = {path: status for path, status in plan.found.items() if path not in plan.left_out}
    if not found and not plan.references and not plan.fault():
        return None
    committed = plan.committed
    with shelf.writing():
        items, new_bytes = copy(found, shelf.blobs, plan.is_secret, committed)
        entry = shelf.add(entry, Manifest(items, plan.references, plan.unsaved), new_bytes)
        prune_if_due(shelf, entry)
    sweep(machine.home)
    return entry


def copy(
    found: Mapping[str, os.stat_result],
    blobs: Blobs,
    is_secret: Callable[[str], bool],
    committed: Mapping[str, tuple[str, str]],
) -> tuple[list[Item], int]:
    """The items, and the room that their new blobs take."""
    items: list[Item] = []
    new: dict[str, int] = {}
    for path, status in sorted(found.items()):
        mode, size = stat.S_IMODE(status.st_mode), status.st_size
        try:
            if stat.S_ISDIR(status.st_mode):
                items.append(Item(path, "folder", mode))
            elif stat.S_ISLNK(status.st_mode):
                items.append(Item(path, "link", content=os.readlink(path)))
            elif path in committed:
                items.append(Item(path, "file", mode, size, *committed[path], is_secret(path)))
            else:
                digest, is_new = blobs.put_file(path, size)
                new |= {digest: on_disk(size)} if is_new else {}
                items.append(Item(path, "file", mode, size, digest, secret=is_secret(path)))
        except OSError as error:
            # A file that has gone meanwhile is no loss of this call's.
            if not (isinstance(error, FileNotFoundError) and error.filename == path):
                for digest in new:  # They may be what has filled the disk.
                    os.unlink(blobs.path(digest))
                raise
    return items, sum(new.values())


def _stamp(plan: Plan) -> str:
    marks = sorted((path, each.st_ino, each.st_size, each.st_ctime_ns) for path, each in plan.found.items())
    return digest_of(ascii((marks, plan.references)).encode())
