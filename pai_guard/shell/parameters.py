"""The operators of `${name<operator>operand}` that change a value."""

import re

from pai_guard.shell.marks import NAME, SECRET, derived_from, is_known
from pai_guard.shell.patterns import has_wildcards, matcher, unescape

_BOUNDS = re.compile(r"\s*\(?(-?\d{0,9})\)?\s*(?::\s*(-?\d{1,9})\s*)?")
_LONGEST_SEARCHED_VALUE = 400
_HARMLESS_GLIMPSE = 8
"""Agents check which key is set by printing its first few characters, which name only its kind."""


def sliced(bounds: str, size: int) -> slice | None:
    """`offset:length`, where both are plain numbers."""
    match = _BOUNDS.fullmatch(bounds)
    if not match or match[1] == "-":
        return None
    start = int(match[1] or 0)
    if start < -size:
        return slice(0)
    if match[2] is None or (length := int(match[2])) < 0:
        return slice(start, match[2] and int(match[2]))
    return slice(start, None if start < 0 <= start + length else start + length)


def search_effort(value: str, operator: str, pattern: str) -> int:
    """About how many matches `changed` tries."""
    size = len(value) if len(value) <= _LONGEST_SEARCHED_VALUE else 0
    return size * size // 4 if operator in ("/", "//") and has_wildcards(pattern) else size // 4


def changed(value: str, operator: str, operand: str, replacement: str) -> str:
    if operator == ":":
        return _substring(value, operand)
    if operator[0] in "^," and not operand:
        size = len(value) if len(operator) == 2 else 1
        return (str.upper if operator[0] == "^" else str.lower)(value[:size]) + value[size:]
    if operator[0] not in "#%/" or not is_known(operand) or len(value) > _LONGEST_SEARCHED_VALUE:
        return derived_from(value)
    if "&" in replacement or len(replacement) > _LONGEST_SEARCHED_VALUE:
        return derived_from(value + replacement)  # Since bash 5.2, and in no other shell, `&` stands for the match.
    if operator in ("/", "//"):
        result = _replaced(value, operand, replacement, operator == "//")
    else:
        result = _trimmed(value, operator, operand, replacement)
    # A mark may hide a match, so a result without its marks cannot be relied on.
    return result if is_known(value) or not is_known(result) else derived_from(value)


def _substring(value: str, bounds: str) -> str:
    part = sliced(bounds, len(value) if is_known(value) else 1000)
    if part and is_known(value):
        return value[part]
    if part and SECRET in value and len(range(1000)[part]) <= _HARMLESS_GLIMPSE:
        return NAME
    return derived_from(value)


def _trimmed(value: str, operator: str, pattern: str, replacement: str) -> str:
    matches = matcher(pattern)
    sizes = range(len(value) + 1)
    for size in reversed(sizes) if len(operator) == 2 else sizes:
        if "#" in operator and matches(value[:size]):
            return replacement + value[size:]
        if "%" in operator and matches(value[len(value) - size :]):
            return value[: len(value) - size] + replacement
    return value


def _replaced(value: str, pattern: str, replacement: str, every: bool) -> str:
    if not has_wildcards(pattern):
        return value.replace(unescape(pattern), replacement, -1 if every else 1) if pattern else value
    matches = matcher(pattern)
    if not value:
        return replacement if matches("") else ""
    pieces, start = [], 0
    while start < len(value):
        end = next((end for end in range(len(value), start, -1) if matches(value[start:end])), None)
        pieces.append(value[start] if end is None else replacement)
        start = end or start + 1
        if end and not every:
            break
    return "".join(pieces) + value[start:]
