"""Keeping each shelf within its bounds."""

import os
import time
from contextlib import suppress

from pai_guard.enforce.undo import bounds
from pai_guard.store.files import StoreError
from pai_guard.store.snapshots import Entry, Shelf, on_disk, shelves_folder

_DAY_SECONDS = 24 * 3600
_SMALL_ENTRY_BYTES = 1_000_000


def prune_if_due(shelf: Shelf, newest: Entry) -> None:
    """Within `writing`. A damaged list is never rewritten, so a full shelf with one raises StoreError."""
    if newest.held_bytes > bounds.SHELF_BYTES or newest.held_entries > bounds.SHELF_ENTRIES:
        _prune(shelf)


def sweep(home: str) -> None:
    """Once a day, drop what is too old from every shelf, since that of a finished project is never added to."""
    mark = os.path.join(shelves_folder(home), "swept")
    with suppress(OSError):
        if abs(time.time() - os.stat(mark).st_mtime) < _DAY_SECONDS:
            return
    with suppress(OSError, StoreError):
        with open(mark, "wb"):
            os.utime(mark)
        for shelf in Shelf.every(home):
            with suppress(StoreError):
                oldest = next(shelf.records.read(), None)
                if oldest and _is_too_old(oldest.get("time", 0)):
                    with shelf.writing():
                        _prune(shelf)


def _is_too_old(moment: float) -> bool:
    return moment < time.time() - bounds.SHELF_DAYS * _DAY_SECONDS


def _prune(shelf: Shelf) -> None:
    """Down to three quarters of the bounds, so that the next save need not do it again."""
    young = [entry for entry in shelf.newest_first(on_damage=None) if not _is_too_old(entry.time)]
    needs = {entry: _blobs_of(shelf, entry) for entry in young[: bounds.SHELF_ENTRIES * 3 // 4]}
    small = [entry for entry in needs if sum(needs[entry].values()) <= _SMALL_ENTRY_BYTES]
    kept: set[Entry] = set()
    held: dict[str, int] = {}
    total = 0
    # A few copies of a database must not push out a fortnight of source files.
    for entries, room in ((small, bounds.SHELF_BYTES // 4), (list(needs), bounds.SHELF_BYTES * 3 // 4)):
        for entry in entries:
            more = sum(size for digest, size in needs[entry].items() if digest not in held)
            if total + more <= room or entry is young[0]:
                kept.add(entry)
                held |= needs[entry]
                total += more
    with shelf.records.edit() as records:
        in_order = [entry for entry in reversed(needs) if entry in kept]
        records[:] = [entry._replace(held_bytes=total, held_entries=len(kept))._asdict() for entry in in_order]
    shelf.blobs.keep_only(held)


def _blobs_of(shelf: Shelf, entry: Entry) -> dict[str, int]:
    try:
        items = shelf.manifest(entry).items
    except StoreError:
        return {entry.manifest: 0}  # The entry stays, for `undo` to report.
    sizes = {item.content: on_disk(item.size) for item in items if item.kind == "file" and not item.git_dir}
    return sizes | {entry.manifest: on_disk(os.path.getsize(shelf.blobs.path(entry.manifest)))}
