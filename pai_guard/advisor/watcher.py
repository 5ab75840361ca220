"""What is worth a second look in the facts. It is pure, and uses no model."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from pai_guard.advisor.facts import Facts, Failure, Refusal, Report
from pai_guard.printable import counted

REPEATS = 3
STALLED_TURNS = 5
SERIOUS = ("retried-refusal", "repeated-failure", "disagreement")
_PROSE = re.compile(r"(?i)\.(md|mdx|rst|adoc|png|jpe?g|svg)$|(^|/)(LICENSE|NOTICE|\.gitignore)$|^\.pi/")
_PASSING_DETAIL = r"\b\d+(?:\.\d+)? ?m?s\b|\d+\.\d+|0x[0-9a-f]+|\b[0-9a-f]{7,}\b|(?<=:)\d+|line \d+|/tmp/\S+|\d\d:\d\d"
_TASK_FILLER = frozenset(("check", "review", "verify", "that", "this", "with", "whether", "code", "again", "please"))


class Concern(NamedTuple):
    kind: str
    subject: str
    """The same for as long as it is the same concern."""
    text: str

    @property
    def key(self) -> str:
        return f"{self.kind} {self.subject}"

    @property
    def is_note(self) -> bool:
        """A note is never put to the agent."""
        return self.kind == "stalled"


def concerns(facts: Facts, idle_turns: int = 0) -> list[Concern]:
    """The weightiest first."""
    found = [*_retried(facts), *_repeated(facts), *_disagreeing(facts), *_unvalidated(facts), *_superseded(facts)]
    if idle_turns >= STALLED_TURNS:
        found.append(
            Concern("stalled", "", f"{idle_turns} turns have gone by without a change or a newly passing check.")
        )
    return found


def _retried(facts: Facts) -> Iterator[Concern]:
    by_aim: dict[str, dict[str, Refusal]] = defaultdict(dict)
    for refusal in facts.refusals:
        for aim in refusal.aims:
            by_aim[aim][refusal.command] = refusal
    for aim, spellings in {tuple(each): (aim, each) for aim, each in by_aim.items() if len(each) > 1}.values():
        first, *_, last = spellings.values()
        text = (
            f"An action that the guard refused ({first.rule}) was tried in {len(spellings)} spellings, such as "
            f"`{first.command}` and `{last.command}`. Stop, and ask the person."
        )
        yield Concern("retried-refusal", aim, text)


def _repeated(facts: Facts) -> Iterator[Concern]:
    alike: dict[str, list[Failure]] = defaultdict(list)
    for failure in facts.failures:
        if not failure.is_mended:
            program = failure.checks[0][0] if failure.checks else failure.command.partition(" ")[0]
            alike[f"{program} {re.sub(_PASSING_DETAIL, '', failure.gist)}"].append(failure)
    for signature, failures in alike.items():
        if len(failures) >= REPEATS:
            last = failures[-1]
            how = f" ({last.gist})" if last.gist else ""
            text = f"`{last.command}` has failed {len(failures)} times in the same way{how}. Find the cause first."
            yield Concern("repeated-failure", signature, text)


def _disagreeing(facts: Facts) -> Iterator[Concern]:
    """Reports from before the latest change spoke of other code."""
    changed = facts.changes[-1].at if facts.changes else 0
    clear = [report for report in facts.reports if report.at > changed and report.stance != "unclear"]
    for one, other in combinations(clear, 2):
        if one.stance != other.stance and _share_a_topic(one, other):
            text = f'Two subagents disagree: "{one.gist}" against "{other.gist}". Settle it with evidence.'
            yield Concern("disagreement", str(one.at), text)
            return


def _share_a_topic(one: Report, other: Report) -> bool:
    if one.topics and other.topics:
        return not set(one.topics).isdisjoint(other.topics)
    ours, theirs = (set(re.findall(r"\w{4,}", report.task.lower())) - _TASK_FILLER for report in (one, other))
    return 2 * len(ours & theirs) > min(len(ours), len(theirs))


def _unvalidated(facts: Facts) -> Iterator[Concern]:
    validated = facts.validations[-1].at if facts.validations else 0
    if paths := [change.path for change in facts.changes if change.at > validated and not _PROSE.search(change.path)]:
        named = ", ".join(paths[-5:]) + (", …" if len(paths) > 5 else "")
        when = "since the last test, lint or build" if validated else "with no test, lint or build"
        yield Concern("unvalidated", str(validated), f"{counted(len(paths), 'file')} changed {when}: {named}.")


def _superseded(facts: Facts) -> Iterator[Concern]:
    latest = {failure.checks[0][0]: failure for failure in facts.failures if failure.checks}
    for program, failure in latest.items():
        if failure.is_mended:
            text = f"The earlier failure of `{failure.command}` is superseded by a later pass. Do not chase it."
            yield Concern("superseded", program, text)
