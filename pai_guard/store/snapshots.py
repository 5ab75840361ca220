"""What was saved for one work tree: a list of entries, each with a manifest that names its blobs."""

import json
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import Literal, NamedTuple

from pai_guard.locations import state_folder
from pai_guard.store.blobs import Blobs
from pai_guard.store.files import StoreError, decode, locked, make_private_folder, reporting
from pai_guard.store.records import OnDamage, Records

_VERSION = 1
_BLOCK_BYTES = 4096


class Item(NamedTuple):
    """A path as it was."""

    path: str
    kind: Literal["file", "link", "folder", "absent"]
    mode: int = 0
    size: int = 0
    content: str = ""
    """A file's digest, or where a link leads."""
    git_dir: str = ""
    """The repository that holds the content, if no copy was made."""
    secret: bool = False


class Reference(NamedTuple):
    git_dir: str
    name: str
    target: str


class Manifest(NamedTuple):
    items: Sequence[Item] = ()
    """Sorted, so a folder comes before what it holds."""
    references: Sequence[Reference] = ()
    left_out: int = 0
    """How many more files the call could destroy, at least."""


class Entry(NamedTuple):
    command: str
    via: str
    tree: str = ""
    number: int = 0
    time: float = 0
    manifest: str = ""
    stamp: str = ""
    """The same for two entries only if nothing has touched their files in between."""
    undoes: int = 0
    held_bytes: int = 0
    held_entries: int = 0
    """What the shelf holds up to and with this entry, so that a save need not add it up."""


def on_disk(size: int) -> int:
    return -(-size // _BLOCK_BYTES) * _BLOCK_BYTES


def shelves_folder(home: str) -> str:
    return os.path.join(state_folder(home), "undo")


class Shelf(NamedTuple):
    folder: str

    @classmethod
    def of(cls, home: str, tree: str) -> "Shelf":
        return cls(os.path.join(shelves_folder(home), sha256(os.fsencode(tree)).hexdigest()[:16]))

    @classmethod
    def every(cls, home: str) -> "list[Shelf]":
        folder = shelves_folder(home)
        with reporting("read", folder):
            return [cls(entry.path) for entry in os.scandir(folder) if entry.is_dir()] if os.path.isdir(folder) else []

    @property
    def blobs(self) -> Blobs:
        return Blobs(f"{self.folder}/blobs")

    @property
    def records(self) -> Records:
        return Records(f"{self.folder}/entries.jsonl", _VERSION)

    def newest_first(self, on_damage: OnDamage = lambda error: None) -> Iterator[Entry]:
        for record in self.records.newest_first(on_damage):
            try:
                yield Entry(**record)
            except TypeError:
                error = StoreError(f"A line of {self.records.path} is damaged.", "Repair it, or move the file away.")
                if on_damage is None:
                    raise error from None
                on_damage(error)

    def manifest(self, entry: Entry) -> Manifest:
        path = self.blobs.path(entry.manifest)
        with reporting("read", path), open(path, "rb") as file:
            if not self.blobs.is_sound(entry.manifest):
                raise StoreError(f"Entry {entry.number} is damaged: {path} has changed.")
            data = decode(file.read(), _VERSION, path)
        items, references = [Item(*row) for row in data["items"]], [Reference(*row) for row in data["references"]]
        return Manifest(items, references, data["left_out"])

    @contextmanager
    def writing(self) -> Iterator[None]:
        with locked(f"{self.folder}/blobs"), reporting("write", self.folder):
            make_private_folder(self.blobs.folder)
            try:
                yield
            except BaseException:
                self.blobs.drop_draft()  # It may be what has filled the disk.
                raise

    def add(self, entry: Entry, manifest: Manifest, new_bytes: int) -> Entry:
        """Within `writing`, once the manifest's blobs are in place."""
        content = json.dumps({"version": _VERSION, **manifest._asdict()}).encode()
        last = next(self.newest_first(), Entry("", ""))
        entry = entry._replace(
            number=last.number + 1,
            time=time.time(),
            manifest=self.blobs.put(content)[0],
            held_bytes=last.held_bytes + new_bytes + on_disk(len(content)),
            held_entries=last.held_entries + 1,
        )
        self.records.append(entry._asdict())
        return entry
