"""What an expression may be worth. A value that is not known is the UNKNOWN mark."""

from dataclasses import dataclass

from pai_guard.effects.inline.tree import Function
from pai_guard.shell.marks import FETCHED, NAME, UNKNOWN, derived_from

LONGEST_TEXT = 1_000_000
LONGEST_LIST = 20_000


class PathText(str):
    """A `pathlib.Path`, whose `replace` moves a file."""

    __slots__ = ()


class Environment(dict[str, "Value"]):
    """Holds the secret variables and those that the code sets; the shell knows the others."""


@dataclass(frozen=True, slots=True)
class Named:
    """A module, or something in one, by its dotted name."""

    name: str


@dataclass(slots=True)
class Handle:
    """An open `file` or a `database`."""

    kind: str
    path: str


Value = str | int | list["Value"] | dict[str, "Value"] | Named | Handle | Function | None


def text(value: Value, depth: int = 4) -> str:
    """The value as it would be printed, as far as that is known."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, int):
        return NAME if isinstance(value, bool) else str(value)
    if isinstance(value, list | dict) and depth:
        members = value.values() if isinstance(value, dict) else value
        distinct = {id(member): member for member in members}.values()
        return derived_from("".join(origin(text(member, depth - 1)) for member in distinct))
    return UNKNOWN


def origin(value: Value) -> str:
    return derived_from(text(value))


def outcome(values: list[Value]) -> str:
    """What an unknown function makes of its arguments. It may decode a download, but it uses a secret unseen."""
    return FETCHED if FETCHED in text(values) else UNKNOWN


def items(value: Value) -> list[Value]:
    if isinstance(value, list):
        return value
    return list(value) if isinstance(value, dict) else [origin(value)]


def words(value: Value, depth: int = 4) -> list[str]:
    if isinstance(value, list) and depth:
        return [word for item in value if not isinstance(item, dict) for word in words(item, depth - 1)]
    return [text(value)]


def either(first: Value, second: Value) -> Value:
    if first is None or second is None:
        return second if first is None else first
    if first is second or (not isinstance(first, list | dict) and first == second):
        return first
    if isinstance(first, list) and isinstance(second, list):
        shorter, longer = sorted((first, second), key=len)
        if all(one is other for one, other in zip(shorter, longer, strict=False)):
            return longer
    return origin([first, second])


def bounded(value: Value) -> Value:
    """Code that doubles a value on every line must not exhaust memory."""
    too_long = isinstance(value, str | list) and len(value) > (LONGEST_TEXT if isinstance(value, str) else LONGEST_LIST)
    return origin(value) if too_long else value
