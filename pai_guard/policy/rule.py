"""A rule about commands."""

from typing import NamedTuple

from pai_guard.policy.regexes import TimedRegex
from pai_guard.verdict import Level


class Rule(NamedTuple):
    """It has `runs`, or a `pattern`, or neither if only a handler can recognise what it is about."""

    id: str
    level: Level | None
    """None when it is turned off."""
    reason: str
    instead: str
    source: str
    builtin: bool
    runs: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    ignore_case: bool = False
    pattern: TimedRegex | None = None
    stops: tuple[str, ...] = ()
    passes: tuple[str, ...] = ()

    @property
    def pack(self) -> str:
        return self.id.partition(".")[0]

    @property
    def file(self) -> str:
        return self.source.rpartition(":")[0]
