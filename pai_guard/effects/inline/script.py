"""One piece of inline code, and one call that it makes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from pai_guard.effects.call import Call
from pai_guard.effects.inline.tree import Node
from pai_guard.effects.inline.values import Environment, Value, text
from pai_guard.effects.stream import Stream
from pai_guard.effects.table import bundled_tables
from pai_guard.shell.marks import SECRET, UNKNOWN


@cache
def verbs_by_name(language: str) -> dict[str, str]:
    table = bundled_tables("inline")[language]
    return {name: verb for verb, names in table.items() for name in names.split()}


@dataclass
class Script:
    call: Call
    language: str
    parse: Callable[[str], Node]
    argv: Sequence[str]
    deletes: bool
    """Whether the code could delete anything. If not, its recursive globs are not worth a walk."""
    printed: list[Stream] = field(default_factory=list)
    exported: dict[str, str] = field(default_factory=dict)
    found: dict[str, str] = field(default_factory=dict)
    """The files that recursive globs found, each with the folder that was searched."""
    selections: dict[str, list[str]] = field(default_factory=dict)
    """Those of them that the code deletes, by that folder."""

    @cached_property
    def environment(self) -> Environment:
        return Environment({UNKNOWN: UNKNOWN} | dict.fromkeys(self.call.secret_variables(), SECRET))

    def variable(self, name: str, default: Value = None) -> Value:
        value = self.exported.get(name, self.call.variable(name))
        if value is not None:
            return value
        return UNKNOWN if default is None else default


@dataclass(slots=True)
class Use:
    """A call of a verb. A method's receiver is its first argument."""

    script: Script
    arguments: list[Value]
    keywords: dict[str, Value]

    @property
    def call(self) -> Call:
        return self.script.call

    def value(self, place: int, *names: str) -> Value:
        if place < len(self.arguments):
            return self.arguments[place]
        return next((self.keywords[name] for name in names if name in self.keywords), None)

    def text(self, place: int, *names: str) -> str:
        return text(self.value(place, *names))

    @property
    def path(self) -> str:
        return self.text(0, "path", "file", "filename", "name", "src")

    def option(self, name: str) -> Value:
        """A keyword argument, or a member of an object of options."""
        holders = (self.keywords, *self.arguments)
        return next((holder[name] for holder in holders if isinstance(holder, dict) and name in holder), None)


Verb = Callable[[Use], Value]
