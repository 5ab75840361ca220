"""The syntax tree of a shell program."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, dataclass_transform

if TYPE_CHECKING:
    # mypy compares named tuples field by field, which takes it forever on a recursive tree.
    @dataclass_transform(frozen_default=True)
    class _Record:
        def _replace(self, **changes: object) -> Self: ...
else:
    from typing import NamedTuple as _Record


class Text(_Record):
    """Literal text with its quotes and escapes removed. `""` is an empty quoted Text.

    Unquoted text still holds its `~`, braces and glob characters, extglob groups included.
    """

    value: str
    quoted: bool


class Parameter(_Record):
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


class Substitution(_Record):
    """`$(body)` or backquotes."""

    body: Node
    quoted: bool


class ProcessSubstitution(_Record):
    direction: str
    body: Node


class Arithmetic(_Record):
    """`$((expression))`, and the command `((expression))`."""

    expression: Word
    quoted: bool = False


Part = Text | Parameter | Substitution | ProcessSubstitution | Arithmetic


class Word(_Record):
    parts: tuple[Part, ...]
    plain: str | None = None
    """The word's value where expansion cannot change it: only Text, with no unquoted `~`, glob or brace list."""


class Assignment(_Record):
    name: str
    value: Word | list[Word]
    """A list for `name=(a b)`."""
    index: Word | None = None
    append: bool = False


class Redirect(_Record):
    operator: str
    """One of `< > >> >| <> <& >& &> &>> <<< <<`. For `<<` and `<<-` it is `<<`, and the target is the body."""
    target: Word
    descriptor: str = ""
    """As written: `2`, `{name}` or nothing."""


class Simple(_Record):
    assignments: tuple[Assignment, ...]
    words: tuple[Word | Assignment, ...]
    """Arguments of `declare`, `export`, `local`, `readonly` and `typeset` are Assignments where they look like one."""
    redirects: tuple[Redirect, ...]
    source: str
    """The command as written, without here-document bodies."""
    line: int


class Test(_Record):
    """`[[ words ]]`. Operators are words too."""

    words: tuple[Word, ...]


class Pipeline(_Record):
    commands: tuple[Node, ...]
    negated: bool = False


class AndOr(_Record):
    first: Node
    rest: tuple[tuple[str, Node], ...]
    """`&&` or `||`, and what follows it."""


class Sequence(_Record):
    """A script, a body or a `{ group; }`."""

    items: tuple[Node, ...]


class Subshell(_Record):
    body: Node


class Background(_Record):
    """`body &` or `coproc body`."""

    body: Node


class Redirected(_Record):
    """A compound command with redirections."""

    body: Node
    redirects: tuple[Redirect, ...]
    source: str
    """The redirections as written."""
    line: int


class If(_Record):
    branches: tuple[tuple[Node, Node], ...]
    otherwise: Node | None = None


class While(_Record):
    """Also `for ((a; b; c))`, as `((a)); while ((b)); do body; ((c)); done`."""

    condition: Node
    body: Node
    until: bool = False


class For(_Record):
    """Also `select`. Without words it loops over the arguments."""

    name: str
    words: tuple[Word, ...] | None
    body: Node


class Arm(_Record):
    patterns: tuple[Word, ...]
    body: Node
    terminator: str = ";;"


class Case(_Record):
    subject: Word
    arms: tuple[Arm, ...]


class Function(_Record):
    name: str
    body: Node


Node = (
    Simple | Test | Arithmetic | Pipeline | AndOr | Sequence | Subshell | Background | Redirected
    | If | While | For | Case | Function
)  # fmt: skip
