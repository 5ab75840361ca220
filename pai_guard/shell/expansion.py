"""Words to arguments: braces, `~`, parameters, substitutions, splitting and globs, in bash's order."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from pai_guard import limits
from pai_guard.errors import LimitError
from pai_guard.shell import patterns
from pai_guard.shell.braces import expand_braces
from pai_guard.shell.marks import NAME, UNKNOWN, derived_from, is_known, is_open
from pai_guard.shell.parameters import changed, search_effort, sliced
from pai_guard.shell.syntax import Arithmetic, Node, Parameter, Part, ProcessSubstitution, Substitution, Text, Word

_INTEGER = re.compile(r"\s*-?\d{1,9}\s*")
_ASSIGNED_NAME = re.compile(r"[A-Za-z_]\w*\+?=")
_ARITHMETIC_TARGET = re.compile(r"(?<!\w)([A-Za-z_]\w*+)\s*(?:\+\+|--|(?:[-+*/%&|^]|<<|>>)?=(?!=))|(?:\+\+|--)(\w+)")


class Scope(Protocol):
    """What expansion needs from the shell around it."""

    def values(self, name: str) -> tuple[str, ...] | None:
        """A scalar has one value. None if it is not set."""

    def unset_value(self, name: str) -> str: ...
    def assign(self, name: str, value: str) -> None: ...
    def output(self, body: Node) -> str: ...
    def pipe_path(self, substitution: ProcessSubstitution) -> str: ...
    def home(self, user: str) -> str | None: ...
    def glob(self, pattern: str) -> list[str]: ...
    def spend(self, characters: int, words: int) -> None: ...


class _Piece(NamedTuple):
    text: str
    quoted: bool
    splits: bool = False


_NEXT_FIELD = _Piece(" ", True)
"""Stands between the items of `"$@"`. Test for it with `is`."""


class Expander:
    def __init__(self, scope: Scope, in_document: bool = False) -> None:
        self._scope = scope
        self._in_document = in_document

    def arguments(self, words: Iterable[Word], in_array: bool = False) -> list[str]:
        arguments: list[str] = []
        for word in words:
            if word.plain is not None:
                arguments.append(word.plain)
                continue
            has_braces = any(type(part) is Text and not part.quoted and "{" in part.value for part in word.parts)
            choices = expand_braces(word.parts) if has_braces else [word.parts]
            self._scope.spend(0, (len(choices) - 1) * len(choices[0]) * 2)
            for parts in choices:
                for field in self._fields(self._pieces(parts) if in_array else self._argument_pieces(parts)):
                    arguments += self._globbed(field)
                    if len(arguments) > limits.EXPANDED_WORDS:
                        raise LimitError(f"A command expands to more than {limits.EXPANDED_WORDS:,} words.")
        self._scope.spend(0, len(arguments))
        return arguments

    def text(self, word: Word | None) -> str:
        """One string, neither split nor globbed, such as a here-document."""
        if word is None:
            return ""
        return word.plain if word.plain is not None else "".join(piece.text for piece in self._pieces(word.parts))

    def value(self, word: Word) -> str:
        """What an assignment stores."""
        return word.plain if word.plain is not None else "".join(piece.text for piece in self._value_pieces(word.parts))

    def pattern(self, word: Word | None) -> str:
        return _as_pattern(self._pieces(word.parts)) if word else ""

    def calculate(self, expression: str) -> str:
        """Sums are not worked out: a number, whichever it is, is a harmless word."""
        for target in _ARITHMETIC_TARGET.finditer(expression):
            self._scope.assign(target[1] or target[2], NAME)
        return NAME

    def _argument_pieces(self, parts: tuple[Part, ...]) -> list[_Piece]:
        """An argument that looks like an assignment has its `~` expanded like one: `dd of=~/x`."""
        match parts:
            case (Text(value, False), *rest) if name := _ASSIGNED_NAME.match(value):
                return [_Piece(name[0], False), *self._value_pieces((Text(value[name.end() :], False), *rest))]
        return self._pieces(parts)

    def _value_pieces(self, parts: tuple[Part, ...]) -> list[_Piece]:
        """Each stretch between colons may begin with `~`."""
        stretches: list[list[Part]] = [[]]
        for part in parts:
            if type(part) is Text and not part.quoted and ":~" in part.value:
                first, *rest = part.value.split(":")
                stretches[-1].append(Text(first, False))
                stretches += ([Text(text, False)] for text in rest)
            else:
                stretches[-1].append(part)
        return [piece for stretch in stretches for piece in (_Piece(":", False), *self._pieces(tuple(stretch)))][1:]

    def _pieces(self, parts: tuple[Part, ...]) -> list[_Piece]:
        pieces: list[_Piece] = []
        size = 0
        for part in parts:
            start = len(pieces)
            match part:
                case Text(value, quoted):
                    pieces.append(_Piece(value, quoted))
                case Parameter():
                    pieces += self._parameter(part)
                case Substitution(body, quoted):
                    pieces.append(_Piece(self._scope.output(body).rstrip("\n").replace("\0", ""), quoted, not quoted))
                case ProcessSubstitution():
                    pieces.append(_Piece(self._scope.pipe_path(part), True))
                case Arithmetic(expression, _):
                    pieces.append(_Piece(self.calculate(self.text(expression)), True))
            size += sum(len(piece.text) for piece in pieces[start:])
            check_size(size)
        self._scope.spend(size, len(pieces))
        if parts and type(parts[0]) is Text and not parts[0].quoted and parts[0].value.startswith("~"):
            return self._with_home(pieces)
        return pieces

    def _with_home(self, pieces: list[_Piece]) -> list[_Piece]:
        user, slash, rest = pieces[0].text[1:].partition("/")
        ends_here = slash or len(pieces) == 1 or (pieces[1].text.startswith("/") and pieces[1][1:] == (False, False))
        home = self._scope.home(user) if ends_here else None
        return pieces if home is None else [_Piece(home, True), _Piece(slash + rest, False), *pieces[1:]]

    def _parameter(self, parameter: Parameter) -> list[_Piece]:
        name, quoted, operator = parameter.name, parameter.quoted, parameter.operator
        index = name if name in ("@", "*") else self.text(parameter.index) if parameter.index else None
        values = self._values(parameter, index)
        if operator[-1:] in ("-", "=", "+", "?"):
            is_missing = not values or (operator[0] == ":" and not any(values))
            if index == "@" and operator[-1] == "+" and not values:
                return []
            if (pieces := self._alternative(parameter, values or (), is_missing)) is not None:
                return pieces
        if values is None:
            unset = self._scope.unset_value(name)
            values = (unset,) if unset or index not in ("@", "*") else ()
        if parameter.prefix == "#":
            size = len(values) if index in ("@", "*") else len("".join(values))
            return [_Piece(str(size) if is_known("".join(values)) else NAME, True)]
        if operator and operator[-1] not in "-=+?":
            values = self._changed(parameter, values, index in ("@", "*"))
        if index == "*" and quoted and not (self._in_document and name == "*"):
            values = (self._joiner().join(values),)
        return [piece for value in values for piece in (_NEXT_FIELD, _Piece(value, quoted, not quoted))][1:]

    def _joiner(self) -> str:
        return (self._scope.values("IFS") or (" ",))[0][:1]

    def _values(self, parameter: Parameter, index: str | None) -> tuple[str, ...] | None:
        values = self._scope.values("@" if parameter.name == "*" else parameter.name)
        if parameter.prefix == "!":
            if index is not None or not values or not values[0].isidentifier():
                return (UNKNOWN,)
            values = self._scope.values(values[0])
        if values is None or index in ("@", "*"):
            return values
        if index is None:
            return values[:1] or None
        if not _INTEGER.fullmatch(index) or any(map(is_open, values)):
            return (derived_from("".join(values)),)
        return values[int(index) :][:1] or None

    def _alternative(self, parameter: Parameter, values: tuple[str, ...], is_missing: bool) -> list[_Piece] | None:
        """What `${x:-word}` and its kin stand for, or None if that is the parameter's own value."""
        kind, operand = parameter.operator[-1], parameter.operand or Word(())
        if kind == "?" or is_missing == (kind == "+"):
            if is_open("".join(values)):
                self.text(operand)  # The value may turn out empty, and then the operand's commands run.
            return [_Piece("", parameter.quoted)] if kind == "+" else None
        if kind == "=":
            value = self.text(operand)
            self._scope.assign(parameter.name, value)
            return [_Piece(value, parameter.quoted, not parameter.quoted)]
        pieces = [_Piece("", parameter.quoted)]
        for piece in self._pieces(operand.parts):
            quoted = piece.quoted or parameter.quoted
            pieces.append(piece if piece is _NEXT_FIELD else _Piece(piece.text, quoted, not quoted))
        return pieces

    def _changed(self, parameter: Parameter, values: tuple[str, ...], is_list: bool) -> tuple[str, ...]:
        operator = parameter.operator
        operand = self.text(parameter.operand) if operator == ":" else self.pattern(parameter.operand)
        if operator == ":" and is_list:
            values = (*(self._scope.values("0") or ()), *values) if parameter.index is None else values
            part = sliced(operand, len(values))
            return values[part] if part and not any(map(is_open, values)) else (derived_from("".join(values)),)
        replacement = self.text(parameter.replacement)
        self._scope.spend(0, sum(search_effort(value, operator, operand) for value in values))
        return tuple(changed(value, operator, operand, replacement) for value in values)

    def _fields(self, pieces: list[_Piece]) -> Iterator[list[_Piece]]:
        field: list[_Piece] = []
        for piece in pieces:
            if piece is _NEXT_FIELD:
                # An unquoted list is joined and split again, so its empty items survive where IFS is no blank.
                yield [*field, _Piece("", bool(self._joiner().strip()))]
                field = []
            elif piece.splits:
                first, *rest = separator(self._scope).split(piece.text)
                field.append(_Piece(first, False))
                for delimiter, text in zip(rest[::2], rest[1::2], strict=True):
                    yield [*field, _Piece("", bool(delimiter))]
                    field = [_Piece(text, False)]
            else:
                field.append(piece)
        yield field

    def _globbed(self, field: list[_Piece]) -> list[str]:
        text = "".join(piece.text for piece in field)
        if not text:
            return [""] if any(piece.quoted for piece in field) else []
        if any(not piece.quoted and patterns.may_be_wild(piece.text) for piece in field) and not is_open(text):
            pattern = _as_pattern(field)
            if patterns.has_wildcards(pattern):
                return self._scope.glob(pattern) or [text]
        return [text]


def check_size(characters: int) -> None:
    if characters > limits.EXPANDED_CHARACTERS:
        raise LimitError(f"Some text expands to more than {limits.EXPANDED_CHARACTERS:,} characters.")


def separator(scope: Scope) -> re.Pattern[str]:
    """Matches what IFS splits at. Its one group holds a delimiter that is not white space."""
    characters = (scope.values("IFS") or (" \t\n",))[0]
    characters = characters if is_known(characters) else " \t\n"
    blank = "".join(character for character in characters if character in " \t\n")
    other = re.escape("".join(character for character in characters if character not in blank))
    blanks, others = f"[{blank}]" if blank else "(?:(?!))", f"[{other}]" if other else "(?!)"
    return re.compile(f"(?={blanks}|{others}){blanks}*(?:({others}){blanks}*)?")


def _as_pattern(pieces: list[_Piece]) -> str:
    return "".join(patterns.escape(piece.text) if piece.quoted else piece.text for piece in pieces)
