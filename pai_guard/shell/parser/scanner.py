"""The state of one pass over a script."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from pai_guard import limits
from pai_guard.errors import LimitError, ParseError
from pai_guard.printable import printable
from pai_guard.shell.parser.source import Source
from pai_guard.shell.syntax import Node, Word

T = TypeVar("T")

WORD_END = r"(?=[ \t\n;&|()]|[<>](?!\()|\Z)"
NAME = r"[A-Za-z_][A-Za-z0-9_]*+"

_TOKEN = re.compile(r";;&?|;&|&&|\|[|&]|[<>]+&?|[;&|()]|[^\s;&|()<>]+|.")
_BLANKS = re.compile(r"[ \t]+")


class Opened(NamedTuple):
    """A here-document whose body starts after the next newline."""

    position: int
    delimiter: str
    quoted: bool
    strips_tabs: bool


def too_deep() -> LimitError:
    return LimitError(f"The command is nested more than {limits.NESTING} levels deep.")


class Scanner(Source):
    def __init__(self, written: str, read_body: Callable[[Scanner], Node], line: int = 1, depth: int = 0) -> None:
        super().__init__(written, line)
        self.read_body = read_body
        """Handed in, because words hold commands and commands hold words."""
        self.position = 0
        self.depth = depth
        self.closer = ""
        """What ends the innermost substitution."""
        self.opened: list[Opened] = []
        self.bodies: dict[int, Word] = {}
        """Here-documents, by the position of their operator."""
        self.body_ends: dict[int, int] = {}
        """Where the script goes on, by the position of each line end that here-documents follow."""
        self.body_starts: list[int] = []
        # What was read at a position, and its end: going back must not read nested text again.
        self.substitutions: dict[int, tuple[Node, int]] = {}
        self.backquotes: dict[int, Node] = {}
        self.not_arithmetic: set[int] = set()

    def read(self, reader: Callable[[Scanner], T]) -> T:
        """A here-document's body comes after the node that holds it, so a second pass puts the bodies in."""
        result = reader(self)
        if not self.bodies:
            return result
        self.position, self.opened, self.substitutions = 0, [], {}
        return reader(self)

    def read_script(self) -> Node:
        script = self.read_body(self)
        if self.peek():
            raise self.unexpected()
        return script

    def inner(self, text: str, position: int) -> Scanner:
        """A scanner for text that bash sets aside, and parses only when it runs."""
        return Scanner(text, self.read_body, self.line(position), self.depth)

    def descend(self) -> None:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise too_deep()

    def peek(self) -> str:
        """Skips blanks. The next character, or nothing at the end."""
        character = self.text[self.position : self.position + 1]
        if (character == " " or character == "\t") and self.take(_BLANKS):
            return self.text[self.position : self.position + 1]
        return character

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.text, self.position)
        if match:
            self.position = match.end()
        return match

    def skip(self, literal: str) -> bool:
        found = self.text.startswith(literal, self.position)
        if found:
            self.position += len(literal)
        return found

    def close(self, closer: str, opener: str, start: int) -> None:
        if not self.skip(closer):
            raise self.unclosed(opener, start)

    def excerpt(self, start: int, end: int) -> str:
        """The text as written, without here-document bodies."""
        if not self.body_starts:
            return self.as_written(start, end)
        pieces = []
        for body in self.body_starts[bisect_left(self.body_starts, start) : bisect_left(self.body_starts, end)]:
            pieces.append(self.as_written(start, body) + "\n")
            start = self.body_ends[body]
        return "".join(pieces) + self.as_written(start, end)

    def unclosed(self, opener: str, start: int) -> ParseError:
        """The fault where a construct should have ended."""
        if self.position < len(self.text):
            return self.unexpected()
        shown = "backquote" if opener == "`" else f"`{opener}`"
        return ParseError(f"The {shown} on line {self.line(start)} is never closed.")

    def unexpected(self) -> ParseError:
        character = self.peek()
        line = self.line(self.position)
        token = _TOKEN.match(self.text, self.position)
        if not token or character == "#":
            return ParseError(f"Line {line} ends before its command is complete.")
        return ParseError(f"Line {line} has an unexpected `{printable(token[0], 40)}`.")
