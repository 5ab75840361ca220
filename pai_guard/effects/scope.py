"""Joins word expansion to the walk: variables, substitutions and globs as one command sees them."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING

from pai_guard.effects.state import State
from pai_guard.effects.stream import OPAQUE
from pai_guard.shell.expansion import Expander, check_size
from pai_guard.shell.marks import derived_from
from pai_guard.shell.patterns import without_case
from pai_guard.shell.syntax import Assignment, Node, ProcessSubstitution, Sequence, Simple, Word

if TYPE_CHECKING:
    from pai_guard.effects.walk import Walker

_CHARACTERS_A_STEP = 2000
_WORDS_A_STEP = 4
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

    def spend(self, characters: int, words: int) -> None:
        self._walker.spend(characters // _CHARACTERS_A_STEP + words // _WORDS_A_STEP)

    def assign(self, name: str, value: str) -> None:
        self.set(name, (value,))

    def set(self, name: str, values: tuple[str, ...] | None, export: bool = False) -> None:
        self.state = self._walker.environment.assigned(self.state, name, values, export)

    def assigned_values(self, assignment: Assignment) -> tuple[str, ...]:
        earlier = self.values(assignment.name) or ()
        self.spend(len(earlier), 0)
        if isinstance(assignment.value, list):
            items = self.expander.arguments(assignment.value, in_array=True)
            if any(map(_KEYED_ITEM.match, items)):
                items = [derived_from("".join(items))]
            return (*earlier, *items) if assignment.append else tuple(items)
        value, index = self.expander.value(assignment.value), self.expander.text(assignment.index) or "0"
        if not index.isdecimal() or len(index) > 9 or int(index) > len(earlier):
            return (*earlier, value, derived_from(value))
        before, after = earlier[: int(index)], earlier[int(index) :]
        value = "".join(after[: assignment.append]) + value
        check_size(len(value))
        return (*before, value, *after[1:])

    def output(self, body: Node) -> str:
        body = body.items[0] if type(body) is Sequence and len(body.items) == 1 else body
        if type(body) is Simple and body.redirects and not body.words and not body.assignments:
            body = body._replace(words=_CAT)  # $(< file)
        state = self.state
        if "errexit" in state.options and "inherit_errexit" not in state.options:
            state = state._replace(options=state.options - {"errexit"})
        stream = self._walker.capture(body, state)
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
        if "nocaseglob" in options:
            pattern = without_case(pattern)
        return self._walker.files.glob(self.state.cwd, pattern, "globstar" in options, "dotglob" in options)
