"""A simple command: expand it, then hand it to a function, a builtin or a program."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pai_guard.effects import launch
from pai_guard.effects.builtins import BUILTINS, DECLARERS, declare
from pai_guard.effects.conditions import TESTS, run_condition
from pai_guard.effects.model import Hazard, Run
from pai_guard.effects.options import Arguments
from pai_guard.effects.redirects import redirected
from pai_guard.effects.scope import ShellScope
from pai_guard.effects.state import Outcome, State, Variable, decided, gathered, undecided
from pai_guard.shell.marks import is_open
from pai_guard.shell.syntax import Assignment, Parameter, Simple, Substitution, Word

if TYPE_CHECKING:
    from pai_guard.effects.walk import Walker

_HARDLY_EVER_FAIL = frozenset({"chmod", "echo", "mkdir", "rm", "touch"})
"""So that after `mkdir /tmp/x && cd /tmp/x`, the next line is not also judged in the folder before."""


def run_simple(walker: Walker, node: Simple, state: State) -> Outcome:
    walker.at(node.source, node.line)
    scope = ShellScope(walker, state)
    words = [word for word in node.words if isinstance(word, Word)]
    argv = scope.expander.arguments(words)
    if not node.redirects:
        return _run(walker, node, argv, scope)
    with redirected(walker, node.redirects, scope):
        outcome, stdin = _run(walker, node, argv, scope), walker.frame.stdin
    if argv == ["exec"]:
        walker.frame.stdin = stdin
    return outcome


def _run(walker: Walker, node: Simple, argv: list[str], scope: ShellScope) -> Outcome:
    before = scope.state
    for assignment in node.assignments:
        scope.set(assignment.name, scope.assigned_values(assignment), bool(argv) or "allexport" in before.options)
    if not argv:
        may_fail = any(_may_fail(assignment, scope) for assignment in node.assignments)
        return decided(scope.state, None if may_fail else True, still_judge_other=True)
    if argv[0] in DECLARERS and argv[0] not in before.functions:
        return declare(walker, scope, argv, [word for word in node.words if not isinstance(word, Word)])
    first = node.words[0]
    is_variable = isinstance(first, Word) and any(type(part) is Parameter for part in first.parts)
    if len(argv) == 1 and not is_variable and not walker.code_is_known(argv[0]):
        return undecided(before)
    is_literal = all(isinstance(word, Word) and word.plain is not None for word in node.words)
    outcome = _dispatch(walker, argv, scope.state, is_literal)
    return _restored(outcome, [assignment.name for assignment in node.assignments], before)


def _may_fail(assignment: Assignment, scope: ShellScope) -> bool:
    """A substitution whose output is known has succeeded, unless that output is nothing."""
    value = "".join((scope.values(assignment.name) or ())[-1:])
    parts = assignment.value.parts if isinstance(assignment.value, Word) else ()
    return is_open(value) or (not value and any(type(part) is Substitution for part in parts))


def _dispatch(walker: Walker, argv: list[str], state: State, is_literal: bool) -> Outcome:
    name = argv[0]
    if name in state.functions:
        if walker.frame.calls.count(name) < 2:
            return _call(walker, argv, state)
        if walker.frame.has_forked and len(argv) == 1:
            walker.emit(Hazard("shell.fork-bomb"))
    while name in ("builtin", "command") and len(argv) > 1 and (argv[1] in ("-p", "--") or argv[1][:1] != "-"):
        argv = [name, *argv[2:]] if argv[1] in ("-p", "--") else argv[1:]
        name = argv[0]
    if name in TESTS:
        return run_condition(walker, argv, state, is_literal)
    if name in DECLARERS:
        return declare(walker, ShellScope(walker, state), argv, [])
    if name in BUILTINS:
        walker.emit(Run(tuple(argv), name, Arguments(operands=argv[1:]), state.cwd, state.remote))
        return BUILTINS[name](walker, ShellScope(walker, state), argv)
    walker.print(launch.start(walker, tuple(argv), state, walker.frame.stdin.rest))
    return decided(state, name in _HARDLY_EVER_FAIL or argv == ["cat"] or None, still_judge_other=True)


def _call(walker: Walker, argv: list[str], state: State) -> Outcome:
    name, jumps = argv[0], walker.catching("return")
    walker.spend(2)
    entering = state.with_variables({"@": Variable(tuple(argv[1:]))})._replace(hidden={"@": state.variable("@")})
    with walker.inside(calls=walker.calling(name), has_forked=False, jumps=jumps):
        outcome = gathered([walker.run(state.functions[name], [entering]), *jumps["return"]])
    return Outcome(*([each.returning_to(state) for each in states] for states in outcome))


def _restored(outcome: Outcome, names: list[str], earlier: State) -> Outcome:
    if not names:
        return outcome
    ok, failed = ([state.restoring(names, earlier) for state in states] for states in outcome)
    return Outcome(ok, failed)
