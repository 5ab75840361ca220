"""Loops: followed turn by turn while their course is known, and summed up where it is not."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from pai_guard.effects.scope import ShellScope
from pai_guard.effects.state import Outcome, State, blurred, merged, undecided
from pai_guard.effects.stream import OPAQUE
from pai_guard.shell import syntax
from pai_guard.shell.marks import NAME, UNKNOWN, derived_from, is_open, known_prefix

if TYPE_CHECKING:
    from pai_guard.effects.walk import Walker

MOST_TURNS = 2000
_MOST_COUNTED_TURNS = 12
_MOST_SURE_TURNS = 64
_MOST_BLURRED_TURNS = 4


def representatives(items: list[str]) -> list[str]:
    """The items, or for very many one of each kind of name and an unknown one that stands for the rest."""
    if len(items) > _MOST_COUNTED_TURNS and all(item.isdigit() for item in items):
        return [NAME]
    if len(items) <= MOST_TURNS:
        return items
    kinds = {os.path.splitext(item)[1] or os.path.basename(item)[:4]: item for item in items}
    return [*list(kinds.values())[:MOST_TURNS], os.path.commonprefix(items) + UNKNOWN]  # noqa: RUF071


def split_further(items: list[str]) -> list[str]:
    """Unknown output that is joined to other text may hold blanks, and then makes more items than one."""
    mixed = [item for item in items if is_open(item) and len(item) > 1]
    return items + [known_prefix(item) + derived_from(item) for item in mixed] + [UNKNOWN] * bool(mixed)


def run_for(walker: Walker, node: syntax.For, state: State) -> Outcome:
    scope = ShellScope(walker, state)
    words = list(scope.values("@") or ()) if node.words is None else scope.expander.arguments(node.words)
    if any(type(part) is syntax.Substitution and not part.quoted for word in node.words or () for part in word.parts):
        words = split_further(words)
    states = [scope.state]
    left: list[State] = []
    for item in representatives(words):
        repeats = is_open(item) or (item == NAME and len(words) > 1) or words == [NAME]
        entering = [walker.environment.assigned(each, node.name, (item,)) for each in states]
        states = _turn(walker, node.body, entering, left)
        if repeats:
            states = merged(entering + _until_stable(walker, node.body, entering, states, left))
    return undecided(*merged(states + left))


def run_while(walker: Walker, node: syntax.While, states: list[State]) -> Outcome:
    left: list[State] = []
    sure_turns = 0
    while states:
        position = walker.frame.stdin.position
        with walker.inside(is_tested=True):
            tested = walker.run(node.condition, states)
        entering, leaving = tested.negated if node.until else tested
        left = merged(left + leaving)
        following = _turn(walker, node.body, entering, left)
        has_read = walker.frame.stdin.position != position
        sure_turns += not has_read
        if (leaving and not has_read) or sure_turns > _MOST_SURE_TURNS:
            turn = syntax.Sequence((node.condition, node.body))
            return undecided(*merged(left + _until_stable(walker, turn, states, following, left)))
        states = following
    return undecided(*merged(left))


def _turn(walker: Walker, body: syntax.Node, states: list[State], left: list[State]) -> list[State]:
    """Run the body once. States that `break` are added to `left`; the others are returned."""
    jumps = walker.catching("break", "continue")
    with walker.inside(jumps=jumps, outer_jumps=(*walker.frame.outer_jumps, walker.frame.jumps)):
        outcomes = [walker.run(body, states), *jumps["continue"]]
    left[:] = merged(left + [state for outcome in jumps["break"] for state in outcome.ok])
    return merged([state for outcome in outcomes for state in outcome.states])


def _until_stable(
    walker: Walker, body: syntax.Node, before: list[State], after: list[State], left: list[State]
) -> list[State]:
    """Go on for any number of turns: whatever a turn changes becomes unknown, until nothing more changes."""
    if walker.frame.stdout:
        walker.print(OPAQUE)
    if all(state in before for state in after):
        return after
    second = _turn(walker, body, after, left)
    if all(state in before or state in after for state in second):
        return merged(after + second)
    summary = blurred(after + second)
    for _ in range(_MOST_BLURRED_TURNS):
        widened = blurred([summary, *_turn(walker, body, [summary], left)])
        if widened == summary:
            break
        summary = widened
    return [summary]
