"""bashlex's reading of a skeleton, as plain data."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import product
from typing import Any

PLACEHOLDER = "c"
OPERATORS_AT_ONCE = 4

Shape = tuple["str | Shape", ...]
"""A kind, then keywords, operators, placeholders and other shapes: `("list", "c", "&&", ("pipeline", "c", "|", "c"))`.

A skeleton that is not valid gives `("error", the part of it before the fault)`.
"""

Keeper = Callable[[str, Callable[[], Any]], Any]

_COMPOUNDS = (
    *(f"if c; then c; {branch}{other}fi" for branch in ("", "elif c; then c; ") for other in ("", "else c; ")),
    *(f"{keyword} c; do c; done" for keyword in ("while", "until", "for")),
    *("{ c; }", "( c; )"),
)
_keeper: Keeper | None = None


def keep_shapes_with(keeper: Keeper) -> None:
    """Spares later processes the import of bashlex. `keeper(name, make)` returns what `make` did, or its JSON."""
    global _keeper
    _keeper = keeper


@lru_cache(maxsize=1024)
def shape_of(skeleton: str) -> Shape:
    kept = _kept_shapes(_keeper).get(skeleton) if _keeper else None
    return _frozen(kept) if kept else _read(skeleton)


@cache
def _kept_shapes(keeper: Keeper) -> Any:
    return keeper("shapes", _usual_shapes)


def _usual_shapes() -> dict[str, Shape]:
    runs = (run for length in range(OPERATORS_AT_ONCE) for run in product(("|", "&&", "||"), repeat=length + 1))
    chains = [PLACEHOLDER.join(["", *run, ""]) for run in runs]
    return {skeleton: _read(skeleton) for skeleton in (*chains, *_COMPOUNDS)}


def _frozen(parts: Any) -> Shape:
    return tuple(part if isinstance(part, str) else _frozen(part) for part in parts)


def _read(skeleton: str) -> Shape:
    # Importing bashlex takes most of a cold start, and a lone command does without it.
    import bashlex

    try:
        tree = bashlex.parsesingle(skeleton)
    except bashlex.errors.ParsingError as error:
        return "error", skeleton[: error.position]
    shape = _plain(tree)
    return ("command", shape) if isinstance(shape, str) else shape


def _plain(node: Any) -> str | Shape:
    match node.kind:
        case "command":
            return PLACEHOLDER
        case "word" | "reservedword":
            return str(node.word)
        case "operator":
            return str(node.op)
        case "pipe":
            return str(node.pipe)
        case "compound":
            return _plain(node.list[0]) if len(node.list) == 1 else ("group", *map(_plain, node.list))
    return (node.kind, *map(_plain, node.parts))
