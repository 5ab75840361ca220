"""The few constructs that matter, in a form that all the languages share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pai_guard.shell.marks import UNKNOWN


@dataclass(slots=True)
class Constant:
    value: str | int | None


@dataclass(slots=True)
class Variable:
    name: str


@dataclass(slots=True)
class Member:
    owner: "Node"
    key: "Node"


@dataclass(slots=True)
class Apply:
    """A call. A string as `function` names one of the verbs itself, which is how operators are written."""

    function: "Node | str"
    arguments: Sequence["Node"]
    keywords: Sequence[tuple[str, "Node"]] = ()


@dataclass(slots=True)
class Items:
    items: Sequence["Node"]


@dataclass(slots=True)
class Spread:
    items: "Node"


@dataclass(slots=True)
class Pairs:
    pairs: Sequence[tuple["Node", "Node"]]


@dataclass(slots=True)
class Assign:
    """`target` is a Variable, a Member, or Items or Pairs of targets."""

    target: "Node"
    value: "Node"


@dataclass(slots=True)
class Block:
    """Its value is that of its last node."""

    nodes: Sequence["Node"]


@dataclass(slots=True)
class Branch:
    test: "Node"
    then: "Node"
    otherwise: "Node"


@dataclass(slots=True)
class Loop:
    """Its value is the list of the body's values, as for a comprehension."""

    target: "Node"
    items: "Node"
    body: "Node"


@dataclass(slots=True)
class Function:
    parameters: Sequence[Assign]
    """Each with its default."""
    body: "Node"


@dataclass(slots=True)
class Leave:
    """`return`, or without a value `continue` and `break`."""

    value: "Node | None" = None


Node = Constant | Variable | Member | Apply | Items | Spread | Pairs | Assign | Block | Branch | Loop | Function | Leave

ANYTHING = Constant(UNKNOWN)
EMPTY = Block(())


def perhaps(node: Node) -> Node:
    return Branch(ANYTHING, node, EMPTY)


def opaque(children: Iterable[Node]) -> Node:
    """A construct that is not followed, though what it holds still runs."""
    return Apply("unknown", list(children))
