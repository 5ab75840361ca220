"""Regular expressions from rule files: compiled when first needed, and run under a deadline."""

import re
import time
from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import TYPE_CHECKING, NamedTuple

from pai_guard import limits
from pai_guard.errors import LimitError

if TYPE_CHECKING:
    import regex

Span = tuple[int, int]

# The plainest forms, which are valid without asking the compiler. Most rules use no others.
_PLAIN_PART = r"""(?:[\w .,:;=/@'"-]|\\[sSwWdD.|/$*(-]|\[\^?(?:\w|\\s)++\])[*+?]?|\\b|[$^|]"""
_PLAIN = re.compile(rf"(?:{_PLAIN_PART}|\((?:\?[:=!])?(?:{_PLAIN_PART})*+\)[*+?]?)*+")
_TOKEN = re.compile(r"([\w/=:-]+)(?![*?{])|\\.|\[\^?\]?(?:\\.|[^\]\\])*+\]|\{[^}]*+\}|.", re.DOTALL)
_CHANGES_MEANING = re.compile(r"\(\?[^:=!<]|\(\*|\[:|\\[^sSwWdDbBAZ\W]|\{[^\d,]|\{[\d,]*[^\d,}]")
_REPEAT = re.compile(r"\{(\d+)(?:,\d*)?\}")
_MOST_REPEATS = 100_000


class TimedRegex(NamedTuple):
    text: str
    source: str

    def fault(self) -> str:
        """Why it cannot be used, if it cannot."""
        if _PLAIN.fullmatch(self.text):
            return ""
        if prod(max(1, int(count[:9])) for count in _REPEAT.findall(self.text)) > _MOST_REPEATS:
            return f"its counted repeats multiply to more than {_MOST_REPEATS:,}"  # The compiler unrolls them.
        try:
            _compiled(self.text, False)
        except Exception as error:  # The compiler raises many kinds besides its own.
            return str(error) or type(error).__name__
        return ""

    def required_text(self) -> str:
        """Lower-case text that every match holds, so that most regexes need not run. It may be empty."""
        if _CHANGES_MEANING.search(self.text):
            return ""
        depth, longest = 0, ""
        for token in _TOKEN.finditer(self.text):
            depth += (token[0] == "(") - (token[0] == ")")
            if not depth and token[0] == "|":
                return ""
            if not depth and token[1] and token[1].isascii():
                longest = max(longest, token[1].lower(), key=len)
        return longest

    def found_in(self, text: str, data: Sequence[Span] = (), ignore_case: bool = False) -> bool:
        """Whether a match starts outside the spans of `data`, which are in order."""
        compiled = _compiled(self.text, ignore_case)
        deadline = time.monotonic() + limits.REGEX_SECONDS
        spans, span, position = iter(data), (0, 0), 0
        try:
            while match := compiled.search(text, position, timeout=max(deadline - time.monotonic(), 1e-6)):
                while span[1] <= match.start():
                    span = next(spans, (len(text) + 1, len(text) + 1))
                if match.start() < span[0]:
                    return True
                position = span[1]
        except TimeoutError:
            message = f"The pattern at {self.source} ran for more than {limits.REGEX_SECONDS} seconds."
            raise LimitError(message, "Simplify it.") from None
        return False


@lru_cache(maxsize=16384)
def _compiled(text: str, ignore_case: bool) -> "regex.Pattern[str]":
    import regex

    return regex.compile(text, regex.IGNORECASE if ignore_case else 0, cache_pattern=False)
