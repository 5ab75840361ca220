"""A list that mostly grows: one JSON object a line."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO, NamedTuple

from pai_guard.store.files import PRIVATE_FILE, StoreError, decode, locked, replace_file, reporting

Record = dict[str, Any]
OnDamage = Callable[[StoreError], object] | None
_BLOCK_BYTES = 8192
_ABSENT = (FileNotFoundError, NotADirectoryError)


class Records(NamedTuple):
    """Each line carries `version`, which is written and checked here; callers never see it.

    A damaged or newer line raises StoreError, or is handed to `on_damage` and passed over. A last line that a
    writer never finished is no record.
    """

    path: str
    version: int = 1

    def read(self, on_damage: OnDamage = None) -> Iterator[Record]:
        """Oldest first."""
        return self._read(lambda file: ((f"{self.path}:{at}", line) for at, line in enumerate(file, 1)), on_damage)

    def newest_first(self, on_damage: OnDamage = None) -> Iterator[Record]:
        """Reads only as much of the file as the caller takes."""
        where = f"A line of {self.path}"
        return self._read(lambda file: ((where, line) for line in _lines_backwards(file)), on_damage)

    def append(self, *records: Mapping[str, Any]) -> int:
        """Add all of the records or, on a full disk, none. Returns the size of the file."""
        content = self._encode(records)
        with locked(self.path), reporting("write", self.path), open(self.path, "a+b", 0, opener=_private) as file:
            content = self._close_last_line(file) + content
            end = file.seek(0, os.SEEK_END)
            try:
                while content:
                    content = content[file.write(content) :]
            except OSError:
                file.truncate(end)
                raise
            return file.tell()

    @contextmanager
    def edit(self) -> Iterator[list[Record]]:
        """Change the whole list in place, under the lock. It is saved unless the block raises."""
        with locked(self.path):
            records = list(self.read())
            yield records
            replace_file(self.path, self._encode(records))

    def _encode(self, records: Iterable[Mapping[str, Any]]) -> bytes:
        return "".join(json.dumps({"version": self.version, **record}) + "\n" for record in records).encode()

    def _read(self, lines: Callable[[BinaryIO], Iterable[tuple[str, bytes]]], on_damage: OnDamage) -> Iterator[Record]:
        with reporting("read", self.path), suppress(*_ABSENT), open(self.path, "rb") as file:
            for where, line in lines(file):
                if line.isspace() or _is_torn(line):
                    continue
                try:
                    yield decode(line, self.version, where)
                except StoreError as error:
                    if on_damage is None:
                        raise
                    on_damage(error)

    def _close_last_line(self, file: BinaryIO) -> bytes:
        """Drop a torn line. Returns the line end that a whole one lacks, as after an edit by hand."""
        last = next(_lines_backwards(file), b"\n")
        if _is_torn(last):
            file.truncate(file.seek(0, os.SEEK_END) - len(last))
            return b""
        return b"" if last.endswith(b"\n") else b"\n"


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, PRIVATE_FILE)


def _is_torn(line: bytes) -> bool:
    """Whether this is the start of a line of ours. Other damage is kept, to be reported."""
    start = b'{"version": '
    if line.endswith(b"\n") or not start.startswith(line[: len(start)]):
        return False
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return True
    return False


def _lines_backwards(file: BinaryIO) -> Iterator[bytes]:
    position, rest = file.seek(0, os.SEEK_END), b""
    while position:
        size = min(position, max(_BLOCK_BYTES, len(rest)))
        position = file.seek(position - size)
        rest, *lines = (file.read(size) + rest).splitlines(keepends=True) or [b""]
        yield from reversed(lines)
    if rest:
        yield rest
