"""Shell text to a syntax tree.

One scanner reads words, substitutions and here-documents, and whatever else bashlex lacks. bashlex settles how
commands are joined and which keywords may follow which, on skeletons in which a command is one placeholder.
"""

from collections.abc import Callable
from typing import TypeVar

from pai_guard import limits
from pai_guard.errors import LimitError
from pai_guard.shell.parser.commands import read_body
from pai_guard.shell.parser.scanner import Scanner, too_deep
from pai_guard.shell.parser.words import read_phrase
from pai_guard.shell.syntax import Node, Word

__all__ = ["parse", "parse_word"]

T = TypeVar("T")


def parse(text: str) -> Node:
    """The script as a Sequence. Raises ParseError where bash would reject it, and LimitError."""
    return _read(text, Scanner.read_script)


def parse_word(text: str) -> Word:
    """All of the text as one word, in which blanks and operators are ordinary characters."""
    return _read(text, read_phrase)


def _read(text: str, reader: Callable[[Scanner], T]) -> T:
    if len(text) > limits.COMMAND_CHARACTERS:
        raise LimitError(f"The command is longer than {limits.COMMAND_CHARACTERS:,} characters.")
    try:
        # bash skips the NUL bytes in a script.
        return Scanner(text.replace("\0", ""), read_body).read(reader)
    except RecursionError:
        # The caller may have used most of the stack already.
        raise too_deep() from None
