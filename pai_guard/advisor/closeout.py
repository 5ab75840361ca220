"""The record of one piece of work, from `start` until someone says how it ended."""

import os
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from pai_guard.advisor.facts import Facts
from pai_guard.advisor.ledger import encoded
from pai_guard.advisor.watcher import concerns
from pai_guard.enforce.masking import masked
from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.store.document import Document
from pai_guard.store.files import locked
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.project import Project, checked_text, understanding

OUTCOMES = ("success", "partial", "failed", "abandoned")
_FOLDER = "advisor/closeouts"
_LONGEST_TEXT = 2000


@dataclass
class Closeout:
    id: int
    summary: str
    started: float
    outcome: str | None = None
    """Only ever what someone has recorded."""
    recorded_by: str | None = None
    ended: float | None = None
    facts: Facts = field(default_factory=Facts)
    calls: dict[str, int] = field(default_factory=dict)
    evidence: list[str] = field(default_factory=list)
    objections: list[str] = field(default_factory=list)
    """What specialists found important, or a blocker."""

    @property
    def risks(self) -> list[str]:
        facts = self.facts
        latest = {str(each.checks): each for each in facts.validations}.values()
        unproven = [each for each in latest if each.result != "passed" and not facts.have_passed(each.checks, each.at)]
        words = {"failed": "failed, and has not passed since", "unknown": "ran, but its result is not known"}
        return [
            *(f"`{each.command}` {words[each.result]}." for each in unproven),
            *(each.text for each in concerns(facts) if each.kind != "superseded"),
            *self.objections,
        ]


def start(caller: Caller, summary: str) -> tuple[Closeout, Closeout | None]:
    """Returns the new record, and the one before it, which is kept."""
    project, summary = caller.project, summary and _clean(caller, summary, "summary")
    with locked(project.protected(_FOLDER)):
        former = latest(project)
        collect(project, lambda record: setattr(record, "ended", time.time()))
        record = Closeout(former.id + 1 if former else 1, summary, time.time())
        with _document(project, record.id).edit() as data:
            data.update(asdict(record))
    return record, former


def add_evidence(caller: Caller, text: str) -> Closeout:
    text = _clean(caller, text, "evidence")
    return _required(collect(caller.project, lambda record: record.facts.keep(record.evidence, "evidence", text)))


def finish(caller: Caller, outcome: str) -> Closeout:
    def close(record: Closeout) -> None:
        record.outcome, record.recorded_by, record.ended = outcome, caller.actor, time.time()

    return _required(collect(caller.project, close))


def collect(project: Project, change: Callable[[Closeout], object]) -> Closeout | None:
    """Change the open record, if there is one."""
    if (seen := latest(project)) is None or seen.ended:
        return None
    document = _document(project, seen.id)
    with document.edit() as data:
        if (record := _decode(data, document.path)).ended:
            return None
        change(record)
        data.update(vars(record), facts=encoded(record.facts))
    return record


def is_open(project: Project) -> bool:
    return (record := latest(project)) is not None and not record.ended


def latest(project: Project) -> Closeout | None:
    return read(project, known[-1]) if (known := numbers(project)) else None


def numbers(project: Project) -> list[int]:
    folder = project.protected(_FOLDER)
    stems = (name.removesuffix(".json") for name in (os.listdir(folder) if os.path.isdir(folder) else ()))
    return sorted(int(stem) for stem in stems if stem.isdecimal())


def read(project: Project, number: int) -> Closeout:
    document = _document(project, number)
    if not (data := document.read()):
        raise GuardError(
            f"There is no closeout {printable(str(number), 20)}.", "`pai-guard closeout show` names the rest."
        )
    return _decode(data, document.path)


def _required(record: Closeout | None) -> Closeout:
    if record is None:
        raise GuardError("No closeout is open.", "`pai-guard closeout start [SUMMARY]` starts one.")
    return record


def _clean(caller: Caller, text: str, what: str) -> str:
    return masked(checked_text(text, what, _LONGEST_TEXT), caller.env)


def _document(project: Project, number: int) -> Document:
    return Document(project.protected(f"{_FOLDER}/{number}.json"))


def _decode(data: dict[str, Any], path: str) -> Closeout:
    with understanding(path):
        return replace(Closeout(**data), facts=Facts.decode(data["facts"]))
