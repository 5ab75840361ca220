"""What happened in a piece of work. Each list is bounded, and counts what it has dropped. Texts come masked."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

Result = Literal["passed", "failed", "unknown"]
Stance = Literal["fine", "faulty", "unclear"]
MOST_FILES = 200
MOST_ENTRIES = 50


@dataclass
class Change:
    path: str
    at: int = 0
    """Its place among all the facts."""


@dataclass
class Validation:
    command: str
    kind: str
    checks: list[list[str]]
    """For each test, lint or build program in the command, its name and what it is narrowed to."""
    result: Result
    at: int = 0


@dataclass
class Failure:
    command: str
    gist: str
    checks: list[list[str]]
    at: int = 0
    is_mended: bool = False
    """The same command, or the same checks, passed later."""


@dataclass
class Refusal:
    command: str
    rule: str
    aims: list[str]
    """What it was after, however it is spelled."""
    at: int = 0


@dataclass
class Report:
    """A subagent's result."""

    task: str
    gist: str
    stance: Stance
    topics: list[str]
    at: int = 0


Fact = Change | Validation | Failure | Refusal | Report
_LISTS: dict[type[Fact], str] = {
    Change: "changes",
    Validation: "validations",
    Failure: "failures",
    Refusal: "refusals",
    Report: "reports",
}


@dataclass
class Facts:
    changes: list[Change] = field(default_factory=list)
    validations: list[Validation] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    reports: list[Report] = field(default_factory=list)
    dropped: dict[str, int] = field(default_factory=dict)
    count: int = 0

    @classmethod
    def decode(cls, data: dict[str, Any]) -> Self:
        lists: dict[str, Any] = {name: [kind(**each) for each in data.get(name, ())] for kind, name in _LISTS.items()}
        return cls(**data | lists)

    def add(self, fact: Fact) -> None:
        self.count += 1
        fact.at = self.count
        if isinstance(fact, Change):
            self.changes = [change for change in self.changes if change.path != fact.path]
        self.keep(getattr(self, _LISTS[type(fact)]), _LISTS[type(fact)], fact)
        if isinstance(fact, Validation) and fact.result == "passed":
            for failure in self.failures:
                if failure.checks and self.have_passed(failure.checks, failure.at):
                    failure.is_mended = True

    def keep(self, entries: list[Any], name: str, entry: object) -> None:
        entries.append(entry)
        if len(entries) > (MOST_FILES if name == "changes" else MOST_ENTRIES):
            del entries[0]
            self.dropped[name] = self.dropped.get(name, 0) + 1

    def mend(self, command: str) -> None:
        """A command that is no validation has now worked."""
        for failure in self.failures:
            failure.is_mended |= failure.command == command and not failure.checks

    def have_passed(self, checks: list[list[str]], after: int) -> bool:
        passed = [
            check for each in self.validations if each.at > after and each.result == "passed" for check in each.checks
        ]
        return all(any(_covers(wider, check) for wider in passed) for check in checks)


def _covers(wider: list[str], check: list[str]) -> bool:
    """`pytest` and `pytest tests` cover `pytest tests/test_a.py`, but not the other way round."""
    (program, *scope), (name, *narrowed) = wider, check
    if program != name or not scope or scope == narrowed:
        return program == name
    if any(word.startswith("-") for word in scope):
        return False
    places = tuple(f"{place.rstrip('/')}{separator}" for place in scope for separator in ("/", "::"))
    return bool(narrowed) and all(word in scope or word.startswith(places) for word in narrowed)
