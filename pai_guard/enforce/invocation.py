"""What bash would make of its arguments."""

from collections.abc import Sequence
from typing import NamedTuple

_LONG_OPTIONS = (
    *("debug", "debugger", "dump-po-strings", "dump-strings", "help", "login", "noediting", "noprofile", "norc"),
    *("posix", "pretty-print", "protected", "restricted", "verbose", "version", "wordexp"),
)
_LONG_OPTIONS_WITH_FILE = ("init-file", "rcfile")


class Invocation(NamedTuple):
    options: list[str]
    operands: list[str]
    """The command or the script, then its arguments."""
    given: set[str]
    """The letters and long names among the options."""


def read_invocation(arguments: Sequence[str]) -> Invocation:
    arguments, given, at = list(arguments), set(), 0
    # Long options come first, and may have a single dash: `-norc` holds no `-c`.
    while at < len(arguments) and arguments[at].startswith("-"):
        name = arguments[at][1:].removeprefix("-")
        if name not in (*_LONG_OPTIONS, *_LONG_OPTIONS_WITH_FILE):
            break
        given.add(name)
        arguments[at] = f"--{name}"
        at += 1 + (name in _LONG_OPTIONS_WITH_FILE)
    while at < len(arguments) and arguments[at].startswith(("-", "+")):
        word, at = arguments[at], at + 1
        if word in ("-", "--"):
            break
        given.update(word[1:])
        at += word.count("o") + word.count("O")
    return Invocation(arguments[:at], arguments[at:], given)
