"""The rules in force, with all layers merged."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pai_guard.effects.model import Run, Sql
from pai_guard.policy.paths import PathRules
from pai_guard.policy.patterns import PatternRules
from pai_guard.policy.rule import Rule
from pai_guard.policy.runs import RunRules
from pai_guard.policy.spelling import plain_spelling
from pai_guard.policy.trust import Loosening
from pai_guard.printable import printable
from pai_guard.shell.marks import shown
from pai_guard.verdict import Finding

_PART_CHARACTERS = 200
_DETAIL_CHARACTERS = 600


class RuleSet(NamedTuple):
    """Shared between threads and judgements: never change one."""

    by_id: Mapping[str, Rule]
    runs: RunRules
    patterns: PatternRules
    paths: PathRules
    allowed: frozenset[str]
    settings: Mapping[str, Any]
    """By the names in `settings.SETTINGS`; a list is a tuple."""
    loosenings: Mapping[Loosening, bool]
    """Those of the project's files, and whether each is trusted."""
    notices: tuple[str, ...]
    files: tuple[str, ...] = ()
    """The user's and the project's rule files, and the places where one would be read."""

    def finding(self, rule_id: str, part: str, detail: str = "", source: str = "") -> Finding | None:
        rule = self.by_id[rule_id]
        if rule.level is None:
            return None
        harm = f"{rule.reason.rstrip('.')}: {printable(shown(detail), _DETAIL_CHARACTERS)}" if detail else rule.reason
        return Finding(
            rule.level,
            rule.id,
            printable(shown(part), _PART_CHARACTERS),
            printable(harm),
            printable(rule.instead),
            printable(source or rule.source),
        )

    def matching(self, effect: Run | Sql) -> list[Rule]:
        if isinstance(effect, Sql):
            return self.patterns.matching(effect)
        return [] if effect.inert else self.runs.matching(effect) + self.patterns.matching(effect)

    def allows(self, text: str) -> bool:
        return bool(self.allowed) and plain_spelling(text) in self.allowed
