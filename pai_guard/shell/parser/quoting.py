"""What is special at each place in a word, and how parts become a word."""

import re
from itertools import groupby
from typing import NamedTuple

from pai_guard.shell.syntax import Part, Text, Word


class Quoting(NamedTuple):
    ordinary: re.Pattern[str]
    stops: str
    quoted: bool
    escapable: str
    """What a backslash escapes in quoted text. Elsewhere it escapes anything."""
    nests_quotes: bool


def _quoting(stops: str, *, quoted: bool = False, escapable: str = '$`\\"', nests_quotes: bool = True) -> Quoting:
    special = stops + "$`\\" + ("'\"" if nests_quotes else "") + ("" if quoted else "<>")
    return Quoting(re.compile(f"[^{re.escape(special)}]+"), stops, quoted, escapable, nests_quotes)


METACHARACTERS = " \t\n;&|()<>"

WORD = _quoting(METACHARACTERS)
PHRASE = _quoting("")
GROUP = _quoting("()")
BRACKETS = _quoting("[]")
DOUBLE_QUOTES = _quoting('"', quoted=True, nests_quotes=False)
TEMPLATE = _quoting("", quoted=True, escapable="$`\\", nests_quotes=False)
ARITHMETIC = _quoting("();", quoted=True)
SUBSCRIPT = _quoting("[]", quoted=True)
ARGUMENT_SUBSCRIPT = _quoting("[]" + METACHARACTERS, quoted=True)
PARAMETER_SUBSCRIPT = _quoting("[]}", quoted=True)
OPERAND = _quoting("}")
QUOTED_OPERAND = _quoting("}", quoted=True, escapable='$`\\"}')
SEARCH = _quoting("/}")

EMPTY = Word((), "")

_MAY_EXPAND = re.compile(r"[*?(\[{~]")
_EXPANDS = re.compile(r"[*?(]|(?:^|[=:])~")


def literal(value: str, quoted: bool = False) -> Word:
    return Word((Text(value, quoted),), value)


def word_of(parts: list[Part]) -> Word:
    if len(parts) > 1:
        parts = _merged(parts)
    value = unquoted = ""
    for part in parts:
        if not isinstance(part, Text):
            return Word(tuple(parts))
        value += part.value
        unquoted += "_" if part.quoted else part.value
    return Word(tuple(parts), None if _MAY_EXPAND.search(unquoted) and _expands(unquoted) else value)


def _merged(parts: list[Part]) -> list[Part]:
    merged: list[Part] = []
    for quoted, run in groupby(parts, lambda part: part.quoted if isinstance(part, Text) else None):
        if quoted is None:
            merged += run
        else:
            merged.append(Text("".join([part.value for part in run if isinstance(part, Text)]), quoted))
    return merged


def _expands(unquoted: str) -> bool:
    """`[`, `{}` and `HEAD~1` stay as they are."""
    braced = unquoted.partition("{")[2].rpartition("}")[0]
    return bool(_EXPANDS.search(unquoted)) or "]" in unquoted.partition("[")[2] or "," in braced or ".." in braced
