"""bashlex's reading of a skeleton, as plain data."""

from functools import lru_cache
from typing import Any

PLACEHOLDER = "c"

Shape = tuple["str | Shape", ...]
"""A kind, then keywords, operators, placeholders and other shapes: `("list", "c", "&&", ("pipeline", "c", "|", "c"))`.

A skeleton that is not valid gives `("error", the part of it before the fault)`.
"""


@lru_cache(maxsize=1024)
def shape_of(skeleton: str) -> Shape:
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
