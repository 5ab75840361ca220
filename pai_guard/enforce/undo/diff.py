"""What an undo would change, as text that is safe to print."""

import os
import stat
from collections.abc import Iterator
from difflib import unified_diff

from pai_guard.enforce.undo.committed import fetch
from pai_guard.enforce.undo.restore import is_there
from pai_guard.machine.facts import Machine
from pai_guard.policy.layers import load_rules
from pai_guard.policy.losses import Losses
from pai_guard.policy.protection import Protections
from pai_guard.printable import printable
from pai_guard.store.files import reporting
from pai_guard.store.snapshots import Item, Shelf

_SHOWN_BYTES = 1_000_000


def diff(shelf: Shelf, items: list[Item], machine: Machine) -> Iterator[str]:
    """From each file as it is now to the file as it was saved. No line of a secret is shown, to anybody."""
    protections = Protections(load_rules(machine), machine)
    if in_git := [item for item in items if item.git_dir and item.size <= _SHOWN_BYTES]:
        with shelf.writing():
            fetch(in_git, shelf.blobs, machine.home)
    for item in items:
        name = Losses(machine).shown(item.path)
        if item.kind == "folder":
            lines = [f"{name}: a folder, mode {item.mode:o}"]
        elif item.kind == "link":
            lines = [f"{name}: a link to {item.content}"]
        elif item.secret or protections.on("zeroAccess", item.path):
            lines = [f"{name}: a secret, not shown"]
        else:
            is_file = machine.kind(item.path) == "file" and is_there(item.path, machine)
            with reporting("read", item.path):
                lines = list(_changes(name, item, item.path if is_file else "", shelf.blobs.path(item.content)))
        yield from ("\t".join(map(printable, line.split("\t"))) for line in lines)


def _changes(name: str, item: Item, now: str, blob: str) -> Iterator[str]:
    saved = blob if item.kind == "file" else ""
    if now and saved and (mode := stat.S_IMODE(os.stat(now).st_mode)) != item.mode:
        yield f"{name}: mode {mode:o} becomes {item.mode:o}"
    before, after = _lines(now), _lines(saved) if item.size <= _SHOWN_BYTES else None
    if before is None or after is None:
        yield f"{name}: binary or large, {item.size:,} bytes saved"
    elif not before and not after:
        yield f"{name}: empty"
    else:
        for line in unified_diff(before, after, name if now else os.devnull, name if saved else os.devnull):
            yield line.removesuffix("\n")
            if not line.endswith("\n"):
                yield "\\ No newline at end of file"


def _lines(path: str) -> list[str] | None:
    if not path:
        return []
    with open(path, encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        lines = file.readlines() if os.fstat(file.fileno()).st_size <= _SHOWN_BYTES else None
    return None if lines is None or any("\0" in line for line in lines) else lines
