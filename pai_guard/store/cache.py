"""What the guard works out from its own files, kept on disk to shorten the next start.

It is off until a process turns it on. An entry is plain JSON, and one that is stale or damaged is made anew.
"""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from pai_guard.installed import change_times, own_files
from pai_guard.locations import PACKAGE
from pai_guard.store.files import StoreError, decode, replace_file

_VERSION = 1
_folder = ""


def keep_in(folder: str) -> None:
    """The folder must be private and guarded: what it holds stands in for the built-in rules."""
    global _folder
    _folder = folder


def remembered(name: str, make: Callable[[], Any]) -> Any:
    """What `make` returns, though with lists for its tuples if it comes from the disk."""
    if not _folder:
        return make()
    path, stamp = os.path.join(_folder, f"{name}.json"), _stamp()
    with suppress(OSError, StoreError, KeyError), open(path, "rb") as file:
        entry = decode(file.read(), _VERSION, path)
        if entry["stamp"] == stamp:
            return entry["value"]
    value = make()
    with suppress(StoreError):
        replace_file(path, json.dumps({"version": _VERSION, "stamp": stamp, "value": value}).encode())
    return value


@cache
def _stamp() -> str:
    return f"{PACKAGE} {hash(tuple(change_times(own_files())))}"
