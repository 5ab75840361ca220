"""Lists, pipelines and branches: which states reach which commands."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from pai_guard.effects import loops
from pai_guard.effects.conditions import run_test
from pai_guard.effects.redirects import redirected
from pai_guard.effects.scope import ShellScope
from pai_guard.effects.simple import run_simple
from pai_guard.effects.state import Outcome, State, gathered, merged, undecided
from pai_guard.effects.stream import Input, Stream, either, joined
from pai_guard.shell import patterns, syntax
from pai_guard.shell.marks import is_known, is_open

if TYPE_CHECKING:
    from pai_guard.effects.walk import Walker

_MOST_LAZY_ALTERNATIVES = 16

Branch = tuple[list[State], Callable[[], Outcome]]
Runner = Callable[["Walker", Any, list[State]], Outcome]


def _in_each_state(run: Callable[[Walker, Any, State], Outcome]) -> Runner:
    def runner(walker: Walker, node: Any, states: list[State]) -> Outcome:
        if len(states) == 1 and (states[0].supposing is None or walker.frame.stdout is None):
            return run(walker, node, states[0])
        stdin = walker.frame.stdin
        positions = [stdin.position]

        def from_the_same_line(state: State) -> Outcome:
            stdin.position = positions[0]
            outcome = run(walker, node, state)
            positions.append(stdin.position)
            return outcome

        outcome = _alternatives(walker, [([state], partial(from_the_same_line, state)) for state in states])
        stdin.position = max(positions)
        return outcome

    return runner


def _alternatives(walker: Walker, branches: list[Branch]) -> Outcome:
    """Run branches of which only one is taken, so that their output is not added up."""
    if walker.frame.stdout is None:
        return gathered(walker.files.one_of(run for _, run in branches))
    outputs = []

    def captured(states: list[State], run: Callable[[], Outcome]) -> Outcome:
        printed: list[Stream] = []
        with walker.inside(stdout=printed):
            outcome = run()
        output = joined(printed)
        if output.may_hold_secret or any(state.supposing is None for state in states):
            outputs.append(output)
        return outcome

    outcomes = walker.files.one_of(partial(captured, *branch) for branch in branches)
    walker.print(either(outputs))
    return gathered(outcomes)


def _sequence(walker: Walker, node: syntax.Sequence, states: list[State]) -> Outcome:
    outcome = Outcome(states, [])
    for item in node.items:
        outcome = walker.run(item, outcome.states)
        if type(item) is syntax.Simple and not walker.frame.is_tested and outcome.ok is not outcome.failed:
            outcome = Outcome(outcome.ok, [state for state in outcome.failed if "errexit" not in state.options])
    return outcome


def _and_or(walker: Walker, node: syntax.AndOr, states: list[State]) -> Outcome:
    printed = walker.frame.stdout
    start, is_conditional = len(printed or ()), False
    with walker.inside(is_tested=True):
        outcome = walker.run(node.first, states)
        for count, (operator, command) in enumerate(node.rest, 1):
            if operator == "&&":
                following = walker.run(command, outcome.ok)
                outcome = Outcome(following.ok, merged(outcome.failed + following.failed))
                is_conditional = True
                continue
            middle = len(printed or ())
            following = walker.run(command, outcome.failed)
            outcome = Outcome(merged(outcome.ok + following.ok), following.failed)
            if printed:
                first, fallback = joined(printed[start:middle]), joined(printed[middle:])
                output = either([first, fallback]) if is_conditional else _first_that_works(first, fallback)
                # Worked out now and then, as each alternative would otherwise add a level of recursion.
                printed[start:] = [output if count % _MOST_LAZY_ALTERNATIVES else Stream(output.text)]
    return outcome


def _first_that_works(first: Stream, fallback: Stream) -> Stream:
    """In `$(git rev-parse --show-toplevel || pwd)`, output that is known means that the first command succeeded."""

    def text() -> str:
        return first.text if first.text and not is_open(first.text) else either([first, fallback]).text

    return Stream(text, first.may_hold_secret or fallback.may_hold_secret)


def _pipeline(walker: Walker, node: syntax.Pipeline, state: State) -> Outcome:
    *feeders, last = node.commands
    if not feeders:
        with walker.inside(is_tested=True):
            outcome = walker.run(last, [state])
        return outcome.negated if node.negated else outcome
    stream = None
    with walker.inside(has_forked=True):
        for command in feeders:
            stream = walker.capture(command, state, stream)
        with walker.inside(stdin=Input(stream or joined([]))):
            return walker.subshell(last, state)


def _background(walker: Walker, node: syntax.Background, state: State) -> Outcome:
    with walker.inside(has_forked=True):
        return walker.subshell(node.body, state)


def _redirected(walker: Walker, node: syntax.Redirected, state: State) -> Outcome:
    walker.at(node.source, node.line)
    scope = ShellScope(walker, state)
    with redirected(walker, node.redirects, scope):
        return walker.run(node.body, [scope.state])


def _if(walker: Walker, node: syntax.If, states: list[State]) -> Outcome:
    branches: list[Branch] = []
    for condition, body in node.branches:
        with walker.inside(is_tested=True):
            tested = walker.run(condition, states)
        branches.append((tested.ok, partial(walker.run, body, tested.ok)))
        states = tested.failed
    branches.append((states, partial(walker.run, node.otherwise or syntax.Sequence(()), states)))
    return _alternatives(walker, branches)


def _case(walker: Walker, node: syntax.Case, state: State) -> Outcome:
    """Only a variable's value rules an arm out: that is how a script picks the one task that it was asked for."""
    scope = ShellScope(walker, state)
    subject = scope.expander.text(node.subject)
    branches: list[Branch] = []
    is_settled = False
    for place, arm in enumerate(node.arms):
        choices = [scope.expander.pattern(word) for word in arm.patterns]
        is_sure = is_known(subject + "".join(choices))
        matches = "*" in choices or (is_sure and any(patterns.matcher(choice)(subject) for choice in choices))
        is_taken = not is_settled and (matches or not is_sure)
        if is_taken or node.subject.plain is not None:
            states = [scope.state if is_taken else scope.state.supposed()]
            branches.append((states, partial(walker.run, _falling_through(node.arms, place), states)))
        is_settled = is_settled or (matches and arm.terminator == ";;")
    if not is_settled:
        branches.append(([scope.state], partial(undecided, scope.state)))
    return _alternatives(walker, branches)


def _falling_through(arms: tuple[syntax.Arm, ...], first: int) -> syntax.Sequence:
    last = next((place for place in range(first, len(arms)) if arms[place].terminator != ";&"), len(arms))
    return syntax.Sequence(tuple(arm.body for arm in arms[first : last + 1]))


def _arithmetic(walker: Walker, node: syntax.Arithmetic, state: State) -> Outcome:
    scope = ShellScope(walker, state)
    scope.expander.calculate(scope.expander.text(node.expression))
    return undecided(scope.state)


def _function(walker: Walker, node: syntax.Function, state: State) -> Outcome:
    walker.spend(len(state.functions) // 500)
    return undecided(state._replace(functions={**state.functions, node.name: node.body}))


RUNNERS: dict[type, Runner] = {
    syntax.Sequence: _sequence,
    syntax.AndOr: _and_or,
    syntax.If: _if,
    syntax.While: loops.run_while,
    syntax.Simple: _in_each_state(run_simple),
    syntax.Pipeline: _in_each_state(_pipeline),
    syntax.Subshell: _in_each_state(lambda walker, node, state: walker.subshell(node.body, state)),
    syntax.Background: _in_each_state(_background),
    syntax.Redirected: _in_each_state(_redirected),
    syntax.For: _in_each_state(loops.run_for),
    syntax.Case: _in_each_state(_case),
    syntax.Test: _in_each_state(run_test),
    syntax.Arithmetic: _in_each_state(_arithmetic),
    syntax.Function: _in_each_state(_function),
}
