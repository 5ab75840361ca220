"""One way that a shell might stand at some point of a command. The walk carries every possible one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pai_guard.shell.marks import NAME, UNKNOWN, derived_from
from pai_guard.shell.syntax import Node

REMOTE_HOME = "/~"
_MOST_STATES = 8
_MOST_RECENT = 64


class Variable(NamedTuple):
    values: tuple[str, ...] | None
    """None after `unset`."""
    exported: bool = False


class State(NamedTuple):
    cwd: str
    recent: Mapping[str, Variable] = {}
    older: Mapping[str, Variable] = {}
    """Kept apart from `recent` so that an assignment does not copy every variable."""
    functions: Mapping[str, Node] = {}
    options: frozenset[str] = frozenset()
    traps: tuple[str, ...] = ()
    remote: bool = False
    inherits_environment: bool = True
    supposing: str | None = None
    """Set on a branch that should not be taken, like `x` in `true || x`: it is judged, but its state is dropped
    where it meets a real one. The text is the path that the branch takes to be missing, if any."""
    hidden: Mapping[str, Variable | None] | None = None
    """What the innermost function's locals stand in front of. None outside a function."""

    def variable(self, name: str) -> Variable | None:
        return self.recent.get(name) or self.older.get(name)

    @property
    def variables(self) -> dict[str, Variable]:
        return {**self.older, **self.recent}

    def with_variables(self, variables: Mapping[str, Variable]) -> State:
        recent = {**self.recent, **variables}
        if len(recent) > _MOST_RECENT:
            return self._replace(recent={}, older={**self.older, **recent})
        return self._replace(recent=recent)

    def restoring(self, names: Iterable[str], earlier: State) -> State:
        """With these variables as they were: after `NAME=value command`."""
        return self._putting_back({name: earlier.variable(name) for name in names})

    def with_local(self, name: str) -> State:
        return self._replace(hidden={name: self.variable(name), **(self.hidden or {})})

    def returning_to(self, caller: State) -> State:
        return self._putting_back(self.hidden or {})._replace(hidden=caller.hidden)

    def _putting_back(self, variables: Mapping[str, Variable | None]) -> State:
        dropped = set(variables)
        kept = {name: value for name, value in variables.items() if value}
        is_buried = any(name in self.older and name not in kept for name in dropped)
        older = _without(self.older, dropped) if is_buried else self.older
        return self._replace(recent=_without(self.recent, dropped) | kept, older=older)

    def exporting(self, env: Mapping[str, str]) -> State:
        return self.with_variables({name: Variable((value,), True) for name, value in env.items()})

    def in_folder(self, folder: str, named: str = "") -> State:
        return self.exporting({"PWD": named or folder})._replace(cwd=folder)

    def elsewhere(self) -> State:
        """A fresh login on another machine."""
        return State(REMOTE_HOME, remote=True, inherits_environment=False).exporting({"HOME": REMOTE_HOME})

    def in_new_shell(self, arguments: Iterable[str]) -> State:
        name, *rest = [*arguments] or ["bash"]
        variables = {name: variable for name, variable in self.variables.items() if variable.exported}
        variables |= {"0": Variable((name,)), "BASH_SOURCE": Variable((name,)), "@": Variable(tuple(rest))}
        functions = {name: body for name, body in self.functions.items() if f"{name}()" in variables}
        return State(self.cwd, {}, variables, functions, frozenset(), (), self.remote, self.inherits_environment)

    def supposed(self, missing: str = "") -> State:
        return self._replace(supposing=missing or self.supposing or "")


class Outcome(NamedTuple):
    """The states in which a command may have succeeded, and those in which it may have failed."""

    ok: list[State]
    failed: list[State]

    @property
    def states(self) -> list[State]:
        return self.ok if self.ok is self.failed else merged(self.ok + self.failed)

    @property
    def negated(self) -> Outcome:
        return Outcome(self.failed, self.ok)


def undecided(*states: State) -> Outcome:
    both = list(states)
    return Outcome(both, both)


def decided(state: State, succeeds: bool | None, still_judge_other: bool = False) -> Outcome:
    if succeeds is None:
        return undecided(state)
    outcome = Outcome([state], [state.supposed()] if still_judge_other else [])
    return outcome if succeeds else outcome.negated


def gathered(outcomes: list[Outcome]) -> Outcome:
    if len(outcomes) == 1:
        return outcomes[0]
    ok, failed = (merged([state for outcome in outcomes for state in outcome[side]]) for side in (0, 1))
    return Outcome(ok, failed)


def merged(states: list[State]) -> list[State]:
    """The distinct states. Past a handful, they are folded into a few in which what differs is unknown."""
    if len(states) < 2:
        return states
    by_folder: dict[str, list[State]] = {}
    for state in [state for state in states if state.supposing is None] or states:
        known = by_folder.setdefault(state.cwd, [])
        if state not in known[-2 * _MOST_STATES :]:
            known.append(state)
    groups = list(by_folder.values())
    if sum(map(len, groups)) <= _MOST_STATES:
        return [state for group in groups for state in group]
    if len(groups) > _MOST_STATES:
        half = _MOST_STATES // 2
        groups[half : 1 - half] = [[state for group in groups[half : 1 - half] for state in group]]
    return [blurred(group) for group in groups]


def blurred(states: list[State]) -> State:
    """One state that stands for all of these."""
    first = states[0]
    shares_older = all(state.older is first.older for state in states)
    differing = {}
    for name in {name for state in states for name in (state.recent if shares_older else state.variables)}:
        versions = {state.variable(name) or Variable(None) for state in states}
        if len(versions) > 1:
            text = "".join(value for version in versions for value in version.values or ())
            is_number = all(version.values for version in versions) and text.replace(NAME, "0").isdigit()
            exported = any(version.exported for version in versions)
            differing[name] = Variable((NAME if is_number else derived_from(text),), exported)
    return first.with_variables(differing)._replace(
        cwd=first.cwd if all(state.cwd == first.cwd for state in states) else UNKNOWN,
        functions={name: body for state in states for name, body in state.functions.items()},
        options=frozenset.intersection(*(state.options for state in states)),
        traps=tuple(dict.fromkeys(trap for state in states for trap in state.traps)),
    )


def _without(variables: Mapping[str, Variable], names: set[str]) -> dict[str, Variable]:
    return {name: variable for name, variable in variables.items() if name not in names}
