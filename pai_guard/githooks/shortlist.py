"""A piece of each protected path's name, kept in the git folder so that most commits need no rules loaded.

It only ever says that no rule can match. It counts while all that it was made from is unchanged.
"""

import os

from pai_guard.locations import PACKAGE
from pai_guard.machine.git_process import stamp

_FORMAT = "pai-guard shortlist 1"
_START = "\n"


def rules_out(paths: list[str]) -> bool:
    """Whether it is certain that no path rule covers any of these, given from the work tree's root."""
    try:
        with open(_file(), "rb") as file:
            heading, state, sources, pieces = os.fsdecode(file.read()).split("\0\0")
    except (OSError, ValueError):
        return False
    if heading != _heading() or state != repr(stamp(sources.split("\0"))):
        return False
    root = _START + os.getcwd().rstrip("/")
    text = "".join([f"{root}/{path}/" for path in paths])
    return not any(piece in text for text in [_folded(text)] for piece in pieces.split("\0"))


def piece_of(prefix: str | None, name_pieces: list[str]) -> str:
    """Text that every path which a pattern matches must hold."""
    if name_pieces == [""]:
        return _folded(f"{_START}{prefix}/")
    longest = max(f"/{chr(0).join(name_pieces)}/".split("\0"), key=len)
    return _folded(max(longest, f"{_START}{prefix}/" if prefix and len(longest) < 4 else "", key=len))


def save(pieces: list[str], sources: list[str], state: object) -> None:
    """`state` is the sources' stamp from before they were read."""
    from contextlib import suppress

    from pai_guard.errors import GuardError
    from pai_guard.store.files import replace_file

    if state is not None and os.path.isdir(os.path.dirname(_file())):
        parts = (_heading(), repr(state), "\0".join(sources), "\0".join(dict.fromkeys(pieces)))
        with suppress(GuardError):
            replace_file(_file(), os.fsencode("\0\0".join(parts)))


def _file() -> str:
    return os.path.join(os.environ.get("GIT_DIR") or ".git", "pai-guard-shortlist")


def _heading() -> str:
    return repr((_FORMAT, PACKAGE, os.getcwd(), os.path.expanduser("~"), os.environ.get("TMPDIR")))


def _folded(text: str) -> str:
    """As the rules would on a volume that ignores case."""
    if text.isascii():
        return text.lower()
    import unicodedata

    return unicodedata.normalize("NFC", text).casefold()
