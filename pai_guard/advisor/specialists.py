"""The five specialists, and which of them the work calls for."""

import re
from typing import TYPE_CHECKING, NamedTuple

from pai_guard.errors import GuardError
from pai_guard.policy.suggest import did_you_mean
from pai_guard.printable import counted, printable

if TYPE_CHECKING:
    from pai_guard.advisor.ledger import Ledger

_MANY_FOLDERS = 4


class Specialist(NamedTuple):
    focus: str
    cues: str
    """Starts of words that call for it."""


SPECIALISTS = {
    "reviewer": Specialist("defects, missed cases and missing tests in a change", "review|merge|diff|correct|ready"),
    "security": Specialist(
        "injection, broken access control, leaked secrets and unsafe input",
        "secur|auth(?!or\\b)|login|password|secret|token|credential|crypt|inject|xss|csrf|permission|vulnerab|oauth|jwt",
    ),
    "architecture": Specialist(
        "boundaries, dependencies, interfaces and the cost of later change",
        "architect|design|refactor|schema|migrat|interface|coupl|layer|depend|boundar",
    ),
    "debugger": Specialist(
        "the root cause of a failure, and the smallest experiment that would prove it",
        "debug|bug|crash|fail|error|exception|traceback|broken|regress",
    ),
    "reliability-perf": Specialist(
        "timeouts, retries, races, leaks and work that grows with the input",
        "slow|perf|latenc|time.?out|timed out|retr[yi]|race\\b|deadlock|concurren|memory|leak|cach|flak|queue|bench",
    ),
}


class Suggestion(NamedTuple):
    role: str
    score: int
    reasons: list[str]


def specialist_named(role: str) -> str:
    if role.lower() not in SPECIALISTS:
        hint = did_you_mean(role, SPECIALISTS) or f"There are {', '.join(SPECIALISTS)}."
        raise GuardError(f"There is no specialist '{printable(role, 40)}'.", hint)
    return role.lower()


def suggest(ledger: "Ledger", task: str = "") -> list[Suggestion]:
    """All roles, the most fitting first."""
    facts, kinds = ledger.facts, {concern.kind for concern in ledger.concerns}
    failures = [failure for failure in facts.failures if not failure.is_mended]
    folders = {change.path.rpartition("/")[0] for change in facts.changes}
    signs = [
        ("reviewer", 2 * bool(facts.changes), f"{counted(len(facts.changes), 'file')} changed"),
        ("reviewer", 3 * ("disagreement" in kinds), "subagents disagree"),
        ("debugger", 3 * bool(failures), counted(len(failures), "open failure")),
        ("debugger", 3 * ("repeated-failure" in kinds), "one failure keeps coming back"),
        ("security", 3 * ("retried-refusal" in kinds), "a refused action was retried"),
        ("architecture", 3 * (len(folders) >= _MANY_FOLDERS), f"changes span {len(folders)} folders"),
    ]
    texts = {
        "the task mentions": (7, task),
        "changed paths mention": (3, " ".join(change.path for change in facts.changes)),
        "failures mention": (2, " ".join(failure.gist for failure in failures)),
    }
    for role, specialist in SPECIALISTS.items():
        for where, (weight, text) in texts.items():
            if words := list(dict.fromkeys(re.findall(rf"(?<![a-z])(?:{specialist.cues})[a-z]*", text.lower())))[:3]:
                signs.append((role, weight + len(words) - 1, f"{where} {', '.join(words)}"))
    ranked = []
    for role in SPECIALISTS:
        own = [(score, why) for name, score, why in signs if name == role and score]
        ranked.append(Suggestion(role, sum(score for score, _ in own), [why for _, why in own]))
    return sorted(ranked, key=lambda suggestion: -suggestion.score)
