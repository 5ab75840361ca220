"""A JSON object in a file of its own."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from pai_guard.store.files import decode, locked, replace_file, reporting


class Document(NamedTuple):
    """The key `version` is the store's: it is written and checked here, and callers never see it."""

    path: str
    version: int = 1
    indent: int | None = 2
    """None for a file that a hook rewrites: indenting takes json's slow path."""

    def read(self) -> dict[str, Any]:
        """Empty if there is no file. A damaged or newer one raises StoreError."""
        with reporting("read", self.path):
            try:
                with open(self.path, "rb") as file:
                    return decode(file.read(), self.version, self.path)
            except (FileNotFoundError, NotADirectoryError):
                return {}

    @contextmanager
    def edit(self) -> Iterator[dict[str, Any]]:
        """Change the object in place, under the lock. It is saved unless the block raises."""
        with locked(self.path):
            data = self.read()
            yield data
            replace_file(self.path, json.dumps({"version": self.version, **data}, indent=self.indent).encode() + b"\n")
