"""`test`, `[[ ]]`, `true` and `false`.

A branch is skipped only when a variable's known value rules it out. One that a literal or the disk rules out is
still judged, as a supposition.
"""

from __future__ import annotations

import operator
import re
from typing import TYPE_CHECKING

from pai_guard.effects.scope import ShellScope
from pai_guard.effects.state import Outcome, State, decided, undecided
from pai_guard.shell import patterns
from pai_guard.shell.marks import ANY_MARK, UNKNOWN, is_known
from pai_guard.shell.syntax import Test

if TYPE_CHECKING:
    from pai_guard.effects.walk import Walker

TESTS = frozenset({"test", "[", "true", "false", ":"})
_EQUALITY = ("=", "==", "!=")
_NUMBER = re.compile(r"-?\d{1,18}")
_COMPARISONS = {f"-{name}": getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")}
_FILE_KINDS = {"-e": ("file", "folder"), "-f": ("file",), "-r": ("file",), "-d": ("folder",)}


def run_condition(walker: Walker, argv: list[str], state: State, is_literal: bool) -> Outcome:
    if argv[0] not in ("test", "["):
        return decided(state, argv[0] != "false", is_literal)
    words = argv[1:-1] if argv[0] == "[" else argv[1:]
    if len(words) > 2 and words[-2] in _EQUALITY:
        words[-1] = patterns.escape(words[-1])
    return _outcome(walker, words, state, is_literal)


def run_test(walker: Walker, node: Test, state: State) -> Outcome:
    scope = ShellScope(walker, state)
    words: list[str] = []
    for word in node.words:
        words.append(scope.expander.pattern(word) if words and words[-1] in _EQUALITY else scope.expander.text(word))
    if "=~" in words:
        scope.assign("BASH_REMATCH", UNKNOWN)
        return undecided(scope.state)
    return _outcome(walker, words, scope.state, all(word.plain is not None for word in node.words))


def _outcome(walker: Walker, words: list[str], state: State, is_literal: bool) -> Outcome:
    if words[:1] == ["!"] and len(words) in (3, 4):
        return _outcome(walker, words[1:], state, is_literal).negated
    if len(words) == 2 and words[0] in _FILE_KINDS and not state.remote:
        path = walker.files.resolve(state.cwd, words[1])
        if words[1] and walker.files.kind(path) in _FILE_KINDS[words[0]]:
            return Outcome([state], [state.supposed(missing=path)])
    return decided(state, _truth(words), is_literal)


def _truth(words: list[str]) -> bool | None:
    for joiner, decisive in (("||", True), ("&&", False)):
        if joiner in words and "(" not in words and len(words) < 100:
            place = words.index(joiner)
            sides = {_truth(words[:place]), _truth(words[place + 1 :])}
            return decisive if decisive in sides else None if None in sides else not decisive
    match words:
        case [text] | ["-n", text]:
            return _is_filled(text)
        case ["-z", text]:
            return None if (is_filled := _is_filled(text)) is None else not is_filled
        case [left, comparison, right] if comparison in _EQUALITY and is_known(left + right):
            return bool(patterns.matcher(right)(left)) != (comparison == "!=")
        case [left, comparison, right] if comparison in _COMPARISONS and all(map(_NUMBER.fullmatch, (left, right))):
            return bool(_COMPARISONS[comparison](int(left), int(right)))
    return None


def _is_filled(text: str) -> bool | None:
    return True if ANY_MARK.sub("", text) else None if text else False
