"""One piece of inline code, and one call that it makes."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache

from pai_guard.effects.call import Call
from pai_guard.effects.inline.tree import Node
from pai_guard.effects.inline.values import Environment, Value, text
from pai_guard.effects.stream import Stream
from pai_guard.effects.table import bundled_tables
from pai_guard.lazy import lazy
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
    reads: bool
    """Whether the code could delete or read any file. If neither, its recursive globs are not worth a walk."""
    printed: list[Stream] = field(default_factory=list)
    exported: dict[str, str] = field(default_factory=dict)
    found: dict[str, str] = field(default_factory=dict)
    """The files that recursive globs and walks found, by absolute path, each with the folder that was searched."""
    selections: dict[str, list[str]] = field(default_factory=dict)
    """Those of them that the code deletes, by that folder."""

    @lazy
    def environment(self) -> Environment:
        return Environment({UNKNOWN: UNKNOWN} | dict.fromkeys(self.call.secret_variables(), SECRET))

    def note_found(self, top: str, paths: list[str]) -> None:
        self.found.update(dict.fromkeys(map(self._absolute, paths), top))

    def found_under(self, path: str) -> str:
        return self.found.get(self._absolute(path), "") if self.found else ""

    def read(self, path: str) -> None:
        """A search that prints only names and counts gives no file away."""
        self.call.read(path, reveals=self._may_reveal if self.found_under(path) else None)

    def _may_reveal(self, _: str) -> bool:
        return not self.printed or any(UNKNOWN in stream.text for stream in self.printed)

    def _absolute(self, path: str) -> str:
        return os.path.normpath(os.path.join(self.call.cwd, path))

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
