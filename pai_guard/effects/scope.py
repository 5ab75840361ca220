"""Joins word expansion to the walk: variables, substitutions and globs as one command sees them."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING

from pai_guard.effects.state import State
from pai_guard.effects.stream import OPAQUE
from pai_guard.shell.expansion import Expander
from pai_guard.shell.marks import derived_from
from pai_guard.shell.syntax import Assignment, Node, ProcessSubstitution, Sequence, Simple, Word

if TYPE_CHECKING:
    from pai_guard.effects.walk import Walker

_CAT = (Word((), "cat"),)
_KEYED_ITEM = re.compile(r"\[.*?\]=")


class ShellScope:
    """`state` moves on as expansions assign to variables."""

    def __init__(self, walker: Walker, state: State) -> None:
        self._walker = walker
        self.state = state

    @property
    def expander(self) -> Expander:
        return Expander(self)

    def values(self, name: str) -> tuple[str, ...] | None:
        return self._walker.environment.values(self.state, name)

    def unset_value(self, name: str) -> str:
        return self._walker.environment.unset_value(self.state, name)

    def assign(self, name: str, value: str) -> None:
        self.set(name, (value,))

    def set(self, name: str, values: tuple[str, ...] | None, export: bool = False) -> None:
        self.state = self._walker.environment.assigned(self.state, name, values, export)

    def assigned_values(self, assignment: Assignment) -> tuple[str, ...]:
        earlier = self.values(assignment.name) or ()
        if isinstance(assignment.value, list):
            items = self.expander.arguments(assignment.value)
            if any(map(_KEYED_ITEM.match, items)):
                items = [derived_from("".join(items))]
            return (*earlier, *items) if assignment.append else tuple(items)
        value, index = self.expander.text(assignment.value), self.expander.text(assignment.index) or "0"
        if not index.isdecimal() or len(index) > 9 or int(index) > len(earlier):
            return (*earlier, value, derived_from(value))
        before, after = earlier[: int(index)], earlier[int(index) :]
        return (*before, "".join(after[: assignment.append]) + value, *after[1:])

    def output(self, body: Node) -> str:
        body = body.items[0] if type(body) is Sequence and len(body.items) == 1 else body
        if type(body) is Simple and body.redirects and not body.words and not body.assignments:
            body = body._replace(words=_CAT)  # $(< file)
        stream = self._walker.capture(body, self.state)
        if not stream.is_literal:
            self._walker.files.note_listing(stream.text.split("\n"))
        return stream.text

    def pipe_path(self, substitution: ProcessSubstitution) -> str:
        if substitution.direction == "<":
            return self._walker.files.make_pipe(self._walker.capture(substitution.body, self.state))
        self._walker.print(self._walker.capture(substitution.body, self.state, OPAQUE))
        return self._walker.files.make_pipe(OPAQUE)

    def home(self, user: str) -> str | None:
        if name := {"": "HOME", "+": "PWD", "-": "OLDPWD"}.get(user):
            return (self.values(name) or (self.unset_value(name),))[0]
        home = os.path.expanduser(f"~{user}") if user.isprintable() else "~"
        return None if home.startswith("~") else home

    def glob(self, pattern: str) -> list[str]:
        options = self.state.options
        if self.state.remote or "noglob" in options:
            return []
        return self._walker.files.glob(self.state.cwd, pattern, "globstar" in options, "dotglob" in options)
