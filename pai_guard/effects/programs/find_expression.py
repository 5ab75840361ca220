"""The expression language of `find`."""

import os
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from pai_guard.effects.programs.listing import Found
from pai_guard.shell.marks import is_known
from pai_guard.shell.patterns import matcher, search_in_time

Test = Callable[[Found], bool | None]
"""None where the guard cannot tell, which counts as a possible match."""

_STARTERS = ("-exec", "-execdir", "-ok", "-okdir")
_ACTION_VALUES = {
    "-delete": 0, "-print": 0, "-print0": 0, "-ls": 0, "-printf": 1, "-fprint": 1, "-fprint0": 1, "-fls": 1,
    "-fprintf": 2,
}  # fmt: skip
_SETTINGS = ("-depth", "-d", "-xdev", "-mount", "-follow", "-daystart", "-noleaf", "-nowarn", "-true", "-quit")
_BARE_TESTS = ("-empty", "-false", "-readable", "-writable", "-executable", "-nouser", "-nogroup")
_TYPES = {"f": "file", "d": "folder", "l": "link"}
_AMOUNT = re.compile(r"([-+]?)(\d{1,12})([ckMG]?)")
_BYTES = {"": 512, "c": 1, "k": 1 << 10, "M": 1 << 20, "G": 1 << 30}
_SECONDS = {"-mtime": 86400, "-mmin": 60}


@dataclass
class Action:
    name: str
    words: list[str]
    in_one_batch: bool = False
    is_filtered: bool = False
    """Whether a test stands before it. One that comes after it spares nothing."""
    matches: list[Found] = field(default_factory=list)


class Expression:
    """Calling `test` on a file adds it to the matches of each action that it may reach."""

    def __init__(self, words: list[str]) -> None:
        self.actions: list[Action] = []
        self.pruned: set[str] = set()
        self.depths = range(1 << 30)
        self._is_filtered = False
        self._words = words[::-1]
        self.test = self._any_of()
        if not self.actions:
            self.test = _joined([self.test, self._action(Action("-print", []))], False)

    def _take(self) -> str:
        return self._words.pop() if self._words else ""

    def _any_of(self) -> Test:
        alternatives: list[list[Test]] = [[]]
        while self._words and (word := self._take()) != ")":
            if word == ",":
                before, after = _either(alternatives), self._any_of()
                return lambda found: (before(found), after(found))[1]
            if word in ("-o", "-or"):
                alternatives.append([])
            elif word not in ("-a", "-and"):
                alternatives[-1].append(self._term(word))
        return _either(alternatives)

    def _term(self, word: str) -> Test:
        if word == "(":
            return self._any_of()
        if word in ("!", "-not"):
            inner = self._term(self._take())
            return lambda found: None if (result := inner(found)) is None else not result
        if word in _STARTERS:
            return self._starter(word)
        if word in _ACTION_VALUES:
            return self._action(Action(word, [self._take() for _ in range(_ACTION_VALUES[word])]))
        if word == "-prune":
            return lambda found: self.pruned.add(found.path) or True  # type: ignore[func-returns-value]
        if word in _SETTINGS:
            return lambda found: True
        return self._test(word, "" if word in _BARE_TESTS or not word.startswith("-") else self._take())

    def _starter(self, name: str) -> Test:
        words: list[str] = []
        while self._words and (word := self._take()) != ";":
            if word == "+" and words[-1:] == ["{}"]:
                return self._action(Action(name, words, in_one_batch=True))
            words.append(word)
        return self._action(Action(name, words), succeeds=None)

    def _action(self, action: Action, succeeds: bool | None = True) -> Test:
        def act(found: Found) -> bool | None:
            action.matches.append(found)
            return succeeds

        action.is_filtered = self._is_filtered
        self.actions.append(action)
        return act

    def _test(self, name: str, value: str) -> Test:
        if name in ("-maxdepth", "-mindepth", "-regextype"):
            if value.isdecimal() and len(value) < 9:
                low, high = self.depths.start, self.depths.stop
                self.depths = range(low, int(value) + 1) if name == "-maxdepth" else range(int(value), high)
            return lambda found: True
        is_everything = (name, value) in (("-type", "f"), ("-type", "d"), ("-name", "*"), ("-path", "*"))
        self._is_filtered = self._is_filtered or not is_everything
        test = _test_for(name, value) if is_known(value) else None
        return lambda found: test(found) if test and is_known(found.word) else None


def _either(alternatives: list[list[Test]]) -> Test:
    return _joined([_joined(tests, False) for tests in alternatives], True)


def _joined(tests: list[Test], decisive: bool) -> Test:
    def run(found: Found) -> bool | None:
        outcome: bool | None = not decisive
        for test in tests:
            result = test(found)
            if result is decisive:
                return decisive
            outcome = None if result is None else outcome
        return outcome

    return tests[0] if len(tests) == 1 else run


def _test_for(name: str, value: str) -> Test | None:
    if name in ("-name", "-iname", "-path", "-ipath", "-wholename", "-iwholename"):
        matches = matcher(value.replace("(", r"\("), name[1] == "i")
        return lambda found: bool(matches(found.name if name in ("-name", "-iname") else found.word))
    if name in ("-regex", "-iregex"):
        expression = ("(?i)" if name == "-iregex" else "") + "(?:" + re.sub(r"\\([(|){}])", r"\1", value) + r")\Z"
        return lambda found: search_in_time(expression, found.word, anchored=True)
    if name == "-type":
        kinds = [_TYPES.get(letter, "device") for letter in value.split(",")]
        return lambda found: found.kind in kinds
    if name == "-empty":
        return _measured(lambda found: not (os.listdir(found.path) if found.kind == "folder" else _size(found)))
    amount = _AMOUNT.fullmatch(value)
    if amount and name == "-size":
        return _measured(lambda found: _compares(-(-_size(found) // _BYTES[amount[3]]), amount))
    if amount and name in _SECONDS:
        now = time.time()
        return _measured(lambda found: _compares((now - os.lstat(found.path).st_mtime) // _SECONDS[name], amount))
    return None


def _measured(test: Test) -> Test:
    def run(found: Found) -> bool | None:
        try:
            return test(found)
        except OSError:
            return None

    return run


def _size(found: Found) -> int:
    return os.lstat(found.path).st_size


def _compares(number: float, amount: re.Match[str]) -> bool:
    wanted = int(amount[2])
    return number > wanted if amount[1] == "+" else number < wanted if amount[1] == "-" else number == wanted
