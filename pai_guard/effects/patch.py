"""The patch format of OpenAI's models, which reaches the guard as a tool call or as the `apply_patch` program."""

import re
from collections.abc import Iterator
from typing import Literal

_HEADER = re.compile(r"^[ \t]*\*\*\* (Add File|Update File|Delete File|Move to):(.*)", re.MULTILINE)


def patched_files(patch: str) -> Iterator[tuple[Literal["write", "delete"], str]]:
    previous = ""
    for kind, written in _HEADER.findall(patch):
        path = written.strip()
        if kind == "Move to" and previous:
            yield "delete", previous
        yield "delete" if kind == "Delete File" else "write", path
        previous = path
