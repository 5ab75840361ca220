"""A file that shows a process to be alive. The claim ends with the process, even after `kill -9`."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pai_guard.store.files import make_private_folder, reporting


@contextmanager
def lease(folder: str) -> Iterator[str]:
    """Yields the path of a new file in `folder`."""
    import tempfile

    with reporting("write", folder):
        make_private_folder(folder)
        descriptor, path = tempfile.mkstemp(dir=folder, suffix=".lease")
        fcntl.flock(descriptor, fcntl.LOCK_EX)
    try:
        yield path
    finally:
        os.close(descriptor)
        with suppress(OSError):
            os.unlink(path)


def is_leased(path: str) -> bool:
    try:
        with open(path, "rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False
