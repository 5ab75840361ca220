"""The text that `printf` and listings of variables produce."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pai_guard import limits
from pai_guard.effects.state import State
from pai_guard.effects.stream import Stream
from pai_guard.errors import LimitError
from pai_guard.shell.escapes import decode_escapes
from pai_guard.shell.marks import NAME, SECRET, derived_from, is_known

if TYPE_CHECKING:
    from pai_guard.effects.walk import Walker

_CONVERSION = re.compile(r"%([-+ #0-9.*]*)(\([^)]*\)T|[a-zA-Z%])")


def formatted(words: Sequence[str]) -> str:
    """What `printf FORMAT ARGUMENT...` prints."""
    if not words:
        return ""
    template, arguments = _CONVERSION.split(words[0]), list(reversed(words[1:]))
    if len(words[0]) * len(words) > limits.EXPANDED_CHARACTERS * max(len(template) // 3, 1):
        raise LimitError(f"printf prints more than {limits.EXPANDED_CHARACTERS:,} characters.")
    pieces = []
    while True:
        remaining = len(arguments)
        pieces.append(decode_escapes(template[0]))
        for flags, kind, text in zip(template[1::3], template[2::3], template[3::3], strict=True):
            value = arguments.pop() if arguments and kind != "%" else ""
            pieces += [_converted(flags, kind, value), decode_escapes(text)]
        if len(arguments) in (0, remaining):
            return "".join(pieces)


def _converted(flags: str, kind: str, value: str) -> str:
    if kind in "sbq" and not flags:
        return value if kind == "s" else shlex.quote(value) if kind == "q" else decode_escapes(value, like_echo=True)
    if kind == "%":
        return "%"
    if kind == "c" and is_known(value):
        return value[:1]
    if kind in "di" and not flags and value.isdecimal():
        return value
    return derived_from(value) if kind in "sbqc" else NAME


def variable_listing(walker: Walker, state: State, only_exported: bool = True, names: Sequence[str] = ()) -> Stream:
    """`NAME=value` lines, as from `env` or `set`."""
    variables = walker.environment.listing(state, only_exported)
    text = "".join(f"{name}={value}\n" for name, value in variables.items() if not names or name in names)
    return Stream(lambda: text, SECRET in text)
