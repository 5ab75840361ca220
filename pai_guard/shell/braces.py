"""Brace expansion: `{a,b}` and `{1..3}`."""

import re
from itertools import product
from math import prod

from pai_guard import limits
from pai_guard.errors import LimitError
from pai_guard.shell.marks import NAME
from pai_guard.shell.syntax import Part, Text

_PUNCTUATION = re.compile(r"([{,}])")
_RANGE = re.compile(r"(?:(-?\d{1,18})\.\.(-?\d{1,18})|([a-zA-Z])\.\.([a-zA-Z]))(?:\.\.-?(\d{1,18}))?")
_OPEN, _COMMA, _CLOSE = (Text(character, False) for character in "{,}")
_LONGEST_SPELLED_RANGE = 1000

Choices = list[tuple[Part, ...]]


def expand_braces(parts: tuple[Part, ...]) -> Choices:
    # For each open brace: its alternatives so far, each a row of choices.
    groups: list[list[list[Choices]]] = [[[]]]
    for part in _split(parts):
        if part == _OPEN:
            groups.append([[]])
        elif part == _COMMA and len(groups) > 1:
            groups[-1].append([])
        elif part == _CLOSE and len(groups) > 1:
            closed = _closed(groups.pop())
            groups[-1][-1].append(closed)
        else:
            groups[-1][-1].append([(part,)])
    row = groups[0][0]
    for group in groups[1:]:
        for position, alternative in enumerate(group):
            row += [[(_COMMA if position else _OPEN,)], *alternative]
    return _combinations(row)


def _split(parts: tuple[Part, ...]) -> list[Part]:
    pieces: list[Part] = []
    for part in parts:
        if isinstance(part, Text) and not part.quoted:
            pieces += (Text(piece, False) for piece in _PUNCTUATION.split(part.value) if piece)
        else:
            pieces.append(part)
    return pieces


def _closed(alternatives: list[list[Choices]]) -> Choices:
    choices = [choice for row in alternatives for choice in _combinations(row)]
    if len(alternatives) > 1:
        return choices
    match choices:
        case [(Text(value, False),)] if bounds := _RANGE.fullmatch(value):
            return [(Text(item, False),) for item in _sequence(bounds)]
    return [(_OPEN, *choice, _CLOSE) for choice in choices]


def _sequence(bounds: re.Match[str]) -> list[str]:
    first, last = (int(bounds[1]), int(bounds[2])) if bounds[1] else (ord(bounds[3]), ord(bounds[4]))
    direction = 1 if first <= last else -1
    numbers = range(first, last + direction, (int(bounds[5] or 1) or 1) * direction)
    if not bounds[1]:
        return [chr(number) for number in numbers]
    if len(numbers) > _LONGEST_SPELLED_RANGE:
        return [NAME]
    padded = any(re.match(r"-?0\d", bound) for bound in bounds.group(1, 2))
    width = max(len(bounds[1]), len(bounds[2])) if padded else 0
    return [str(number).zfill(width) for number in numbers]


def _combinations(row: list[Choices]) -> Choices:
    count = prod(map(len, row))
    if count > limits.EXPANDED_WORDS or count * sum(len(choices[0]) for choices in row) > limits.EXPANDED_CHARACTERS:
        raise LimitError(f"Braces expand to more than {limits.EXPANDED_WORDS:,} words.")
    return [tuple(part for choice in combination for part in choice) for combination in product(*row)]
