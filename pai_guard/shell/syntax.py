"""The syntax tree of a shell program."""

from __future__ import annotations

from typing import NamedTuple


class Text(NamedTuple):
    """Literal text with its quotes and escapes removed. `""` is an empty quoted Text.

    Unquoted text still holds its `~`, braces and glob characters, extglob groups included.
    """

    value: str
    quoted: bool


class Parameter(NamedTuple):
    """`$name` or `${name[index]<operator>operand/replacement}`."""

    name: str
    quoted: bool
    index: Word | None = None
    operator: str = ""
    """One of `:- - := = :? ? :+ + # ## % %% / // /# /% : ^ ^^ , ,, @`. For `:` the operand is `offset:length`."""
    operand: Word | None = None
    replacement: Word | None = None
    prefix: str = ""
    """`#` for a length, `!` for indirection."""


class Substitution(NamedTuple):
    """`$(body)` or backquotes."""

    body: Node
    quoted: bool


class ProcessSubstitution(NamedTuple):
    direction: str
    body: Node


class Arithmetic(NamedTuple):
    """`$((expression))`, and the command `((expression))`."""

    expression: Word
    quoted: bool = False


Part = Text | Parameter | Substitution | ProcessSubstitution | Arithmetic


class Word(NamedTuple):
    parts: tuple[Part, ...]
    plain: str | None = None
    """The word's value where expansion cannot change it: only Text, with no unquoted `~`, glob or brace list."""


class Assignment(NamedTuple):
    name: str
    value: Word | list[Word]
    """A list for `name=(a b)`."""
    index: Word | None = None
    append: bool = False


class Redirect(NamedTuple):
    operator: str
    """One of `< > >> >| <> <& >& &> &>> <<< <<`. For `<<` and `<<-` it is `<<`, and the target is the body."""
    target: Word
    descriptor: str = ""
    """As written: `2`, `{name}` or nothing."""


class Simple(NamedTuple):
    assignments: tuple[Assignment, ...]
    words: tuple[Word | Assignment, ...]
    """Arguments of `declare`, `export`, `local`, `readonly` and `typeset` are Assignments where they look like one."""
    redirects: tuple[Redirect, ...]
    source: str
    """The command as written, without here-document bodies."""
    line: int


class Test(NamedTuple):
    """`[[ words ]]`. Operators are words too."""

    words: tuple[Word, ...]


class Pipeline(NamedTuple):
    commands: tuple[Node, ...]
    negated: bool = False


class AndOr(NamedTuple):
    first: Node
    rest: tuple[tuple[str, Node], ...]
    """`&&` or `||`, and what follows it."""


class Sequence(NamedTuple):
    """A script, a body or a `{ group; }`."""

    items: tuple[Node, ...]


class Subshell(NamedTuple):
    body: Node


class Background(NamedTuple):
    """`body &` or `coproc body`."""

    body: Node


class Redirected(NamedTuple):
    """A compound command with redirections."""

    body: Node
    redirects: tuple[Redirect, ...]
    source: str
    """The redirections as written."""
    line: int


class If(NamedTuple):
    branches: tuple[tuple[Node, Node], ...]
    otherwise: Node | None = None


class While(NamedTuple):
    """Also `for ((a; b; c))`, as `((a)); while ((b)); do body; ((c)); done`."""

    condition: Node
    body: Node
    until: bool = False


class For(NamedTuple):
    """Also `select`. Without words it loops over the arguments."""

    name: str
    words: tuple[Word, ...] | None
    body: Node


class Arm(NamedTuple):
    patterns: tuple[Word, ...]
    body: Node
    terminator: str = ";;"


class Case(NamedTuple):
    subject: Word
    arms: tuple[Arm, ...]


class Function(NamedTuple):
    name: str
    body: Node


Node = (
    Simple | Test | Arithmetic | Pipeline | AndOr | Sequence | Subshell | Background | Redirected
    | If | While | For | Case | Function
)  # fmt: skip
