"""Skeletons for bashlex, and nodes from its answers.

A placeholder stands for a whole command or body, and long runs are cut or folded. So there are about 130 valid
skeletons, however large the script.
"""

from typing import NamedTuple

from pai_guard.shell.grammar import OPERATORS_AT_ONCE, PLACEHOLDER, Shape, shape_of
from pai_guard.shell.parser.scanner import Scanner
from pai_guard.shell.syntax import AndOr, Node, Pipeline, Sequence

_BRANCH = [f"elif {PLACEHOLDER};", f"then {PLACEHOLDER};"]
_MOST_CLAUSES = len(["if", "then", "elif", "then", "else", "fi"])


class Clause(NamedTuple):
    """A keyword of a compound command, and the statements after it."""

    keyword: str
    position: int
    body: Sequence


def chain(commands: list[Node], operators: list[str], negated: set[int]) -> Node:
    """Commands joined by `|`, `&&` and `||`. `negated` holds the indexes of those that follow a `!`."""
    joiners, sizes = [""], [1]
    for start in range(0, len(operators), OPERATORS_AT_ONCE):
        # Each piece begins with the last command of the piece before.
        piece = operators[start : start + OPERATORS_AT_ONCE]
        shape = shape_of(PLACEHOLDER.join(["", *piece, ""]))
        members = shape[1:] if shape[0] == "list" else (shape,)
        sizes[-1] += _size(members[0]) - 1
        joiners += map(str, members[1::2])
        sizes += map(_size, members[2::2])
    pipelines: list[Node] = []
    start = 0
    for size in sizes:
        if size == 1 and start not in negated:
            pipelines.append(commands[start])
        else:
            pipelines.append(Pipeline(tuple(commands[start : start + size]), start in negated))
        start += size
    if len(pipelines) == 1:
        return pipelines[0]
    return AndOr(pipelines[0], tuple(zip(joiners[1:], pipelines[1:], strict=True)))


def _size(pipeline: str | Shape) -> int:
    return pipeline.count(PLACEHOLDER)


def compound_kind(scanner: Scanner, clauses: list[Clause], header: str = "") -> str:
    """`if`, `while`, `until`, `for` or `group`. Raises where a keyword is out of place or a body is empty."""
    symbols: list[str] = []
    positions: list[int] = []
    for keyword, position, body in clauses:
        symbols.append(f"{keyword} {PLACEHOLDER};" if body.items else keyword)
        positions.append(position)
        if symbols[-4:] == _BRANCH * 2:
            del symbols[-2:], positions[-2:]
    # The fault in a longer one is among these.
    del symbols[_MOST_CLAUSES + 2 :]
    kind, *rest = shape_of(header + " ".join(symbols))
    if kind != "error":
        return str(kind)
    accepted = len(rest[0]) - len(header)
    for symbol, position in zip(symbols, positions, strict=False):
        scanner.position = position
        accepted -= len(symbol) + 1
        if accepted < 0:
            break
    raise scanner.unexpected()
