"""What keeps happening, each with a line that would put an end to it. Nothing is changed."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

import yaml

from pai_guard.enforce import journal
from pai_guard.enforce.masking import MASK
from pai_guard.enforce.request import Outcome
from pai_guard.machine.facts import is_within
from pai_guard.printable import printable
from pai_guard.store.records import Record
from pai_guard.verdict import Level
from pai_guard.workflow.feedback import learnings
from pai_guard.workflow.patterns import REPEATS, find_patterns
from pai_guard.workflow.project import Project

_LINE_CHARACTERS = 400


class Suggestion(NamedTuple):
    kind: Literal["learning", "refused", "approved", "asked"]
    subject: str
    times: int
    examples: list[str]
    agents_md: str = ""
    rule: str = ""
    """YAML for a rule file."""


def suggestions(project: Project) -> list[Suggestion]:
    entries = journal.newest_first(project.home, on_damage=lambda error: None)
    own = [entry for entry in entries if entry["rules"] and is_within(entry["cwd"], project.root)]
    granted = [*_granted(own, Outcome.APPROVED), *_granted(own, Outcome.ASKED)]
    # What people go on to approve was first refused, but is nothing to warn the agent of.
    wanted = {entry["command"] for entry in own if entry["outcome"] == Outcome.APPROVED}
    refused = [entry for entry in own if entry["outcome"] == Outcome.REFUSED and entry["command"] not in wanted]
    return [*_learned(project), *_refused(refused), *granted]


def _learned(project: Project) -> Iterator[Suggestion]:
    found = [learning for learning in learnings(project) if learning.has_content][::-1]
    complaints = {learning.insight for learning in found if learning.category == "low-rating"}
    for text, times, wordings in find_patterns(learning.insight for learning in found):
        advice = next((wording for wording in wordings if wording not in complaints), f"Avoid a repeat of this: {text}")
        yield Suggestion("learning", text, times, wordings, agents_md=_bullet(advice))


def _refused(entries: list[Record]) -> Iterator[Suggestion]:
    for rule, same in _repeated(entries, "rule"):
        if rule != "guard.error":
            commands = [command for command, _ in Counter(entry["command"] for entry in same).most_common(3)]
            reason = next(entry["reason"] for entry in same if entry["command"] == commands[0])
            yield Suggestion("refused", rule, len(same), commands, _bullet(f"Do not try this, it is refused: {reason}"))


def _granted(entries: list[Record], outcome: Outcome) -> Iterator[Suggestion]:
    """The narrowest rule that would have spared the person: for one command, or else for one rule."""
    kind: Literal["approved", "asked"] = "approved" if outcome is Outcome.APPROVED else "asked"
    answers = _answers([entry for entry in entries if entry["outcome"] == outcome])
    exact = [entry for entry in answers if MASK not in entry["command"] and not entry["command"].endswith("…")]
    commands = dict(_repeated(exact, "command"))
    for command, same in commands.items():
        yield Suggestion(kind, command, len(same), [], rule=_yaml({"allow": [command]}))
    for rule, same in _repeated([entry for entry in answers if entry["command"] not in commands], "rule"):
        level = "confirm" if same[0]["verdict"] == Level.BLOCK else "off"
        examples = list(dict.fromkeys(entry["command"] for entry in same))[:3]
        yield Suggestion(kind, rule, len(same), examples, rule=_yaml({"levels": {rule: level}}))


def _answers(entries: list[Record]) -> list[Record]:
    """One yes may show in the hook and again in the wrapper, and many times in a Ralph run."""
    hooked = {entry["command"] for entry in entries if entry["via"] == "hook"}
    once = (entry for entry in entries if entry["via"] == "hook" or entry["command"] not in hooked)
    return list({(entry.get("run") or place, entry["command"]): entry for place, entry in enumerate(once)}.values())


def _repeated(entries: list[Record], by: Literal["rule", "command"]) -> list[tuple[str, list[Record]]]:
    groups: dict[str, list[Record]] = defaultdict(list)
    for entry in entries:
        groups[entry["rules"][0] if by == "rule" else entry["command"]].append(entry)
    return sorted((item for item in groups.items() if len(item[1]) >= REPEATS), key=lambda item: -len(item[1]))


def _bullet(text: str) -> str:
    return f"- {printable(' '.join(text.split()), _LINE_CHARACTERS)}"


def _yaml(rule: object) -> str:
    return yaml.safe_dump(rule, width=10**6).strip()
