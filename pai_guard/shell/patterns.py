"""Shell patterns. A backslash makes the next character literal."""

import re
from collections.abc import Callable
from functools import lru_cache

from pai_guard import limits
from pai_guard.errors import LimitError

_SPECIAL = re.compile(r"[\\*?\[\]()|!@+^-]")
_BRACKETS = r"\[[!^]?+\]?+(?:\[:\w+:\]|\\.|[^\]]){0,256}+\]"
_TOKEN = re.compile(rf"\\.|[?*+@!]\(|{_BRACKETS}|.", re.DOTALL)
_POSIX_TOKEN = re.compile(r"\[\^?\]?(?:\[:\w+:\]|[^\]]){0,256}+\]|\\.|[(){}|+?]")
_ESCAPED = re.compile(r"\\(.)", re.DOTALL)
_MEMBER = re.compile(r"\[:(\w+):\]|(\\?.)(?:-(\\?.))?", re.DOTALL)
_CLASSES = {
    "alnum": "a-zA-Z0-9", "alpha": "a-zA-Z", "blank": r" \t", "digit": "0-9", "lower": "a-z",
    "punct": r"!-/:-@\[-`{-~", "space": r"\s", "upper": "A-Z", "xdigit": "0-9a-fA-F",
}  # fmt: skip
_GROUP_ENDS = {"?": ")?", "*": ")*", "+": ")+", "@": ")"}

may_be_wild = re.compile(r"[*?\[(]").search


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def unescape(pattern: str) -> str:
    return _ESCAPED.sub(r"\1", pattern) if "\\" in pattern else pattern


def has_wildcards(pattern: str) -> bool:
    tokens = _TOKEN.findall(pattern) if may_be_wild(pattern) else ()
    return any(token in "*?" or (len(token) > 1 and token[0] != "\\") for token in tokens)


def without_case(pattern: str) -> str:
    """A glob whose letters match in either case, in each part of the path that has wildcards."""

    def either(token: re.Match[str]) -> str:
        return f"[{token[0]}{token[0].swapcase()}]" if token[0].isalpha() else token[0]

    return "/".join(_TOKEN.sub(either, part) if has_wildcards(part) else part for part in pattern.split("/"))


@lru_cache(maxsize=512)
def matcher(pattern: str, ignore_case: bool = False) -> Callable[[str], object]:
    """A test of whole strings, in which `*` matches slashes too."""
    flags = "(?si)" if ignore_case else "(?s)"
    tokens = _TOKEN.findall(pattern)
    if any(map(_opens_group, tokens)):
        expression = flags + _with_groups(tokens)
        return lambda text: search_in_time(expression + r"\Z", text, anchored=True)
    first, *rest = "".join("\0" if token == "*" else _single(token) for token in tokens).split("\0")
    # Committing to the first place where each middle piece fits keeps many stars from backtracking.
    middle = "".join(f"(?>.*?{piece})" for piece in rest[:-1])
    return re.compile(flags + first + middle + (f".*{rest[-1]}" if rest else "")).fullmatch


def search_in_time(expression: str, text: str, anchored: bool = False) -> bool | None:
    """Match a regular expression that someone else wrote. None if it is not valid."""
    import regex

    try:
        return bool((regex.match if anchored else regex.search)(expression, text, timeout=limits.REGEX_SECONDS))
    except regex.error:
        return None
    except TimeoutError:
        raise LimitError(f"A pattern took more than {limits.REGEX_SECONDS} seconds to match.") from None


def from_posix(expression: str, extended: bool) -> str:
    """A regular expression of grep or sed, in Python's syntax."""

    def translated(match: re.Match[str]) -> str:
        token = match[0]
        if token in (r"\<", r"\>"):
            return r"\b"
        if extended or token[0] == "[" or token[-1] not in "(){}|+?":
            return token
        return token[1:] if len(token) == 2 else "\\" + token  # In a basic one, the backslash makes the operator.

    return _POSIX_TOKEN.sub(translated, expression)


def _opens_group(token: str) -> bool:
    return len(token) == 2 and token[1] == "(" and token[0] != "\\"


def _with_groups(tokens: list[str]) -> str:
    pieces: list[str] = []
    open_groups: list[str] = []
    for position, token in enumerate(tokens):
        if _opens_group(token):
            open_groups.append(token[0])
            pieces.append("(?!(?:" if token[0] == "!" else "(?:")
        elif open_groups and token == ")":
            kind = open_groups.pop()
            rest = "" if open_groups or kind != "!" else "".join(map(_single, tokens[position + 1 :]))
            pieces.append(_GROUP_ENDS.get(kind) or rf"){rest}\Z).*")
        else:
            pieces.append("|" if open_groups and token == "|" else _single(token))
    return "".join(pieces)


def _single(token: str) -> str:
    if token in ("*", "?"):
        return ".*" if token == "*" else "."
    if token[0] != "[" or len(token) == 1:
        return re.escape(token[-1]).replace("\0", r"\x00")
    negated = token[1] in "!^"
    members = "".join(map(_member, _MEMBER.finditer(token[1 + negated : -1])))
    return f"[{'^' * negated}{members}]" if members else "." if negated else "(?!)"


def _member(match: re.Match[str]) -> str:
    if match[1]:
        return _CLASSES.get(match[1], r"\s\S")
    low, high = match[2][-1], (match[3] or match[2])[-1]
    return rf"\U{ord(low):08x}-\U{ord(high):08x}" if low <= high else ""
