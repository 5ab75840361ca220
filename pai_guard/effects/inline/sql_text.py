"""Splits what a database client is given into statements and the client's own commands."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from sqlparse import tokens
from sqlparse.lexer import Lexer

_PLAIN_STRING = r"'[^']*+(?:''[^']*+)*+'?"
_ESCAPED_STRING = r"'(?:[^'\\]++|\\[\s\S]|'')*+'?"
_LINE_START = r"(?<![^\n])"
_BACKSLASH_COMMAND = r"\\[!.]?[^\n]*"


class _Dialect(NamedTuple):
    command: str
    string: str = _PLAIN_STRING
    comment: str = r"--[^\n]*"
    name: str = r'"[^"]*"?|`[^`]*`?'


_DIALECTS = {
    "postgres": _Dialect(
        r"\\(?:g|gx|gset|gexec)\b|" + _BACKSLASH_COMMAND,
        rf"E{_ESCAPED_STRING}|{_PLAIN_STRING}|(\$(?:[^\W\d]\w*)?\$)[\s\S]*?(?:\1|\Z)",
    ),
    "mysql": _Dialect(
        r"\\g|\\[!.][^\n]*|(?:source|system)[ \t][^\n;]*|use[ \t]+\S+[ \t]*(?<!;)(?=\n)",
        _ESCAPED_STRING + "|" + _ESCAPED_STRING.replace("'", '"'),
        r"(?:--(?=\s|\Z)|\#)[^\n]*",
    ),
    "sqlite": _Dialect(_LINE_START + r"[ \t]*\.[a-z][^\n]*", name=r'"[^"]*"?|`[^`]*`?|\[[^\][]*\]'),
    "tsql": _Dialect(_LINE_START + r"[ \t]*(?:GO\b|:|!!)[^\n]*", name=r'"[^"]*"?|\[[^\][]*\]'),
    "cql": _Dialect(r"source[ \t][^\n;]*", comment=r"(?:--|//)[^\n]*"),
}
_DELIMITER = re.compile(r"^[ \t]*DELIMITER[ \t]+(\S+)[ \t]*$", re.IGNORECASE | re.MULTILINE)
_COPIED_ROWS = re.compile(r"^(COPY [^\n]* FROM stdin[^\n]*;)$[\s\S]*?(?:^\\\.$|\Z)", re.IGNORECASE | re.MULTILINE)
_VERSIONED_COMMENT = re.compile(r"/\*M?!\d*([\s\S]*)\*/")
_ROUTINES = frozenset(("TRIGGER", "PROCEDURE", "PROC", "FUNCTION", "EVENT"))


class Statement(NamedTuple):
    words: list[str]
    """Its tokens. All but strings and quoted names are in upper case."""
    text: str


@cache
def _lexer(dialect: str) -> Any:
    syntax = _DIALECTS[dialect]
    lexer: Any = Lexer()
    lexer.clear()
    lexer.set_SQL_REGEX(
        [
            (syntax.command, tokens.Command),
            (r"\n|[^\S\n]+", tokens.Whitespace),
            (syntax.string, tokens.Literal),
            (r"[\w\ufdd0-\ufdd3@]+", tokens.Keyword),
            (syntax.comment + r"|/\*[\s\S]*?(?:\*/|\Z)", tokens.Comment),
            (syntax.name, tokens.Name),
            (r"<>|[<>!]=|[\s\S]", tokens.Punctuation),
        ]
    )
    return lexer


def _with_semicolons(text: str) -> str:
    """Undo MySQL's `DELIMITER $$`, whose dollars would pass for quotes."""
    first, *rest = _DELIMITER.split(text)
    return first + "".join(part.replace(mark, ";") for mark, part in zip(rest[::2], rest[1::2], strict=True))


def _tokens(text: str, dialect: str) -> Iterator[tuple[Any, str]]:
    for kind, value in _lexer(dialect).get_tokens(text):
        if kind not in tokens.Comment:
            yield kind, value
        elif dialect == "mysql" and (versioned := _VERSIONED_COMMENT.fullmatch(value)):
            yield from _tokens(versioned[1], dialect)
        else:
            yield tokens.Whitespace, " "


class _Gatherer:
    def __init__(self) -> None:
        self.words: list[str] = []
        self.pieces: list[str] = []
        self.depth = 0
        """Open blocks in a routine's definition, inside which a semicolon ends nothing."""

    def add(self, kind: Any, value: str) -> None:
        if kind is tokens.Whitespace:
            if self.pieces and self.pieces[-1] != " ":
                self.pieces.append(" ")
            return
        word = value.upper() if kind is tokens.Keyword else value
        if word in ("BEGIN", "CASE", "END", "IF", "LOOP", "WHILE", "REPEAT") and self._defines_routine():
            if self.words[-1] == "END":
                self.depth += word not in ("CASE", "BEGIN", "END")
            else:
                self.depth += word in ("BEGIN", "CASE")
            self.depth -= word == "END"
        self.words.append(word)
        self.pieces.append(value)

    def _defines_routine(self) -> bool:
        return self.words[:1] == ["CREATE"] and not _ROUTINES.isdisjoint(self.words[:10])

    def finish(self) -> Iterator[Statement]:
        if self.words:
            yield Statement(self.words, "".join(self.pieces).strip())
        self.words, self.pieces, self.depth = [], [], 0


def split(text: str, dialect: str) -> Iterator[Statement | str]:
    """A string is a command to the client itself, such as `\\i file`."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = _with_semicolons(text) if dialect == "mysql" else _COPIED_ROWS.sub(r"\1", text)
    current = _Gatherer()
    for kind, value in _tokens(text, dialect):
        if kind is not tokens.Command:
            if value == ";" and current.depth <= 0:
                yield from current.finish()
            else:
                current.add(kind, value)
        elif current.words and dialect != "tsql" and not value.startswith("\\"):
            # Within a statement, `source` is just a column.
            head, _, tail = value.strip().partition(" ")
            for token in ((tokens.Keyword, head), (tokens.Whitespace, " "), *_tokens(tail, dialect)):
                current.add(*token)
        else:
            if value == "\\gexec":
                current.add(kind, value)
            yield from current.finish()
            yield value.strip()
    yield from current.finish()
