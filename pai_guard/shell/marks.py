"""Stand-ins for text that is not known until a command runs.

They are Unicode non-characters inside ordinary strings, so they survive being joined into a path, piped, or
parsed again by `eval`.
"""

import re

UNKNOWN = "\ufdd0"
"""Any text, or none."""
NAME = "\ufdd1"
"""One non-empty word without a slash: a process id, a date, a commit, mktemp's suffix."""
SECRET = "\ufdd2"
"""A credential."""
FETCHED = "\ufdd3"
"""Downloaded or decoded text."""

ANY_MARK = re.compile(f"[{UNKNOWN}-{FETCHED}]")
_OPEN_MARK = re.compile(f"[{UNKNOWN}{SECRET}{FETCHED}]")


def is_known(text: str) -> bool:
    return text.isascii() or not ANY_MARK.search(text)


def is_open(text: str) -> bool:
    """Whether part of the text could be anything at all, so that as a path it could point anywhere."""
    return not text.isascii() and bool(_OPEN_MARK.search(text))


def known_prefix(text: str) -> str:
    return _OPEN_MARK.split(text, 1)[0]


def derived_from(text: str) -> str:
    """What is left of `text` after a change that the guard does not follow: only where it came from."""
    return "".join(mark for mark in (SECRET, FETCHED) if mark in text) or UNKNOWN


def shown(text: str) -> str:
    return ANY_MARK.sub("…", text)
