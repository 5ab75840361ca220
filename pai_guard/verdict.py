"""The guard's answer."""

from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pai_guard.effects.model import Step


class Level(StrEnum):
    ALLOW = "allow"
    CONFIRM = "confirm"
    BLOCK = "block"

    @property
    def strictness(self) -> int:
        return list(Level).index(self)


class Finding(NamedTuple):
    """One rule's objection to one part of an action. All of its text is safe to print."""

    level: Level
    rule: str
    part: str
    harm: str
    instead: str = ""
    source: str = ""
    """The file and line of the rule."""
    within: str = ""
    """The command that starts `part`, where that stands in a script or the like."""
    line: int = 1

    @property
    def is_tampering(self) -> bool:
        """Tampering with the guard is the one thing that no approval or exception lets through."""
        return self.rule.startswith("guard.")

    @property
    def reason(self) -> str:
        subject = f"`{self.part}` " if self.part else ""
        if self.within and self.within != self.part:
            subject += f"(run by `{self.within}`) "
        safer_way = f" Instead: {self.instead.rstrip('.')}." if self.instead else ""
        return f"{subject}{self.harm.rstrip('.')}.{safer_way}"


class Verdict(NamedTuple):
    findings: tuple[Finding, ...] = ()
    """Strictest first. With none, the guard has no objection."""
    steps: "tuple[Step, ...]" = ()
    notices: tuple[str, ...] = ()
    """What a person should know though it decides nothing, such as a loosening that is not trusted."""

    @property
    def level(self) -> Level:
        return self.findings[0].level if self.findings else Level.ALLOW

    @property
    def rule(self) -> str | None:
        return self.findings[0].rule if self.findings else None

    @property
    def reason(self) -> str:
        return self.findings[0].reason if self.findings else ""
