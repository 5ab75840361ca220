"""A claim that lasts exactly as long as its process, even after `kill -9`."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

from pai_guard.store.files import PRIVATE_FILE, make_private_folder, reporting

_TRIES = 20


@contextmanager
def lease(path: str) -> Iterator[bool]:
    """Yields whether this process got it."""
    with reporting("write", path):
        make_private_folder(os.path.dirname(path))
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, PRIVATE_FILE)
    try:
        for _ in range(_TRIES):  # `is_leased` holds the file for an instant too.
            if is_held := _take(descriptor, fcntl.LOCK_EX):
                break
            time.sleep(0.01)
        yield is_held
    finally:
        os.close(descriptor)


def is_leased(path: str) -> bool:
    try:
        with open(path, "rb") as file:
            return not _take(file.fileno(), fcntl.LOCK_SH)
    except OSError:
        return False


def _take(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
