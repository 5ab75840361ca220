"""Writing state safely: one writer at a time, all or nothing, and private to the user."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from pai_guard.errors import GuardError

LOCK_SECONDS = 30
PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700


class StoreError(GuardError):
    """A state file cannot be read or written. It is left as it was."""


def make_private_folder(folder: str) -> None:
    """Unlike `os.makedirs`, this makes the missing parents private too."""
    if not os.path.isdir(folder):
        make_private_folder(os.path.dirname(os.path.abspath(folder)))
        os.makedirs(folder, PRIVATE_FOLDER, exist_ok=True)


@contextmanager
def reporting(verb: str, path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"Cannot {verb} {path}: {error.strerror or error}.") from error


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Keep other writers of `path` out. Not re-entrant. Readers need no lock."""
    from filelock import FileLock, Timeout  # Slow to import, and most processes only read.

    lock = FileLock(f"{path}.lock", timeout=LOCK_SECONDS, mode=PRIVATE_FILE)
    with reporting("write", path):
        make_private_folder(os.path.dirname(os.path.abspath(path)))
        try:
            lock.acquire(poll_interval=0.005)
        except Timeout:
            raise StoreError(f"Another process has held {path} for {LOCK_SECONDS} seconds.", "Try again.") from None
    try:
        yield
    finally:
        lock.release()


def replace_file(path: str, content: bytes, mode: int = PRIVATE_FILE) -> None:
    """Readers see the old content or the new, whenever this stops. A symlink is written through."""
    import tempfile

    folder, name = os.path.split(os.path.realpath(path))
    with reporting("write", path):
        descriptor, draft = tempfile.mkstemp(dir=folder, prefix=f".{name}.", suffix=".tmp")
        try:
            with open(descriptor, "wb") as file:
                os.fchmod(descriptor, mode)
                file.write(content)
                file.flush()
                os.fsync(descriptor)
            os.replace(draft, os.path.join(folder, name))
        except BaseException:
            with suppress(OSError):
                os.unlink(draft)
            raise


def decode(content: bytes, version: int, where: str) -> dict[str, Any]:
    """The object in `content`, without its format version, which may be no newer than `version`."""
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or not isinstance(data.get("version"), int):
        raise StoreError(f"{where} is damaged, and was left as it is.", "Repair it, or move the file away.")
    if data.pop("version") > version:
        raise StoreError(f"{where} was written by a newer pai-guard, and was left as it is.", "Upgrade pai-guard.")
    return data
