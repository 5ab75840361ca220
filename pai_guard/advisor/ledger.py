"""One ledger for each conversation, in the user's state folder, where neither an agent nor a clone can write."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any

from pai_guard.advisor.facts import Facts
from pai_guard.advisor.watcher import Concern, concerns
from pai_guard.store.document import Document
from pai_guard.store.live import RUN_VARIABLE
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.project import Project, understanding

_FOLDER = "advisor/ledgers"
_KEPT_LEDGERS = 50
_COMPACT_ENTRIES = 6
_COMPACT_FILES = 30
_SESSION_VARIABLES = {"claude": "CLAUDE_CODE_SESSION_ID", "codex": "CODEX_THREAD_ID", "pi": "PI_SESSION_ID"}


@dataclass
class Ledger:
    facts: Facts = field(default_factory=Facts)
    turn: int = 0
    """How many have begun."""
    turn_began: float = 0.0
    idle_turns: int = 0
    progress_turn: int = 0
    noticed: list[list[Any]] = field(default_factory=list)
    """The turn, key and text of each concern, when it was first seen."""
    suggested: list[list[Any]] = field(default_factory=list)
    """The turn and key of each suggestion."""
    has_escalated: bool = False
    has_ended: bool = False

    @property
    def concerns(self) -> list[Concern]:
        return concerns(self.facts, self.idle_turns)


def conversation_of(caller: Caller) -> str:
    """Empty at a terminal. A Ralph run is one conversation, however often it starts its agent."""
    if run := caller.env.get(RUN_VARIABLE):
        return _name("ralph", run)
    if caller.session:
        return _name(caller.agent, caller.session)
    # A process that an agent has started may outlive the conversation that its variable names, as after /clear.
    session = caller.env.get(_SESSION_VARIABLES.get(caller.agent, ""))
    if session and not read_ledger(caller.project, _name(caller.agent, session)).has_ended:
        return _name(caller.agent, session)
    return (latest_conversation(caller.project, caller.agent) or caller.agent) if caller.agent else ""


def latest_conversation(project: Project, agent: str = "") -> str:
    return next((name for name in _newest_first(project) if name.startswith(agent)), "")


def ledger_for(caller: Caller) -> Ledger:
    """A terminal sees the latest conversation in its work tree."""
    return read_ledger(caller.project, conversation_of(caller) or latest_conversation(caller.project))


def read_ledger(project: Project, conversation: str) -> Ledger:
    document = _document(project, conversation)
    return _decode(document.read(), document.path)


@contextmanager
def editing_ledger(project: Project, conversation: str) -> Iterator[Ledger]:
    document = _document(project, conversation)
    with document.edit() as data:
        is_new, ledger = not data, _decode(data, document.path)
        yield ledger
        data.update(vars(ledger), facts=encoded(ledger.facts))
    if is_new:
        for name in _newest_first(project)[_KEPT_LEDGERS:]:
            for suffix in ("", ".lock"):
                with suppress(OSError):
                    os.unlink(_document(project, name).path + suffix)


def encoded(facts: Facts) -> dict[str, Any]:
    """As `asdict`, which is ten times slower."""
    return {name: list(map(vars, each)) if isinstance(each, list) else each for name, each in vars(facts).items()}


def compact(ledger: Ledger) -> str:
    """All that a model is told about the work."""
    facts, latest = ledger.facts, slice(-_COMPACT_ENTRIES, None)
    paths = [change.path for change in facts.changes[-_COMPACT_FILES:]]
    sections = {
        "Files changed": [", ".join(paths)] if paths else [],
        "Validations": [f"{each.result}: {each.command}" for each in facts.validations[latest]],
        "Open failures": [f"{each.command}: {each.gist}" for each in facts.failures if not each.is_mended][latest],
        "Refused by the guard": [f"{each.command} [{each.rule}]" for each in facts.refusals[latest]],
        "Subagent results": [f"{each.task}: {each.gist}" for each in facts.reports[latest]],
        "Watcher": [each.text for each in ledger.concerns[:_COMPACT_ENTRIES]],
    }
    parts = ["\n- ".join([f"{title}:", *lines]) for title, lines in sections.items() if lines]
    return "\n".join(parts) or "Nothing has been recorded."


def _name(agent: str, session: str) -> str:
    return f"{agent}-{sha256(session.encode(errors='replace')).hexdigest()[:16]}"


def _document(project: Project, conversation: str) -> Document:
    return Document(project.protected(f"{_FOLDER}/{conversation}.json"))


def _decode(data: dict[str, Any], path: str) -> Ledger:
    with understanding(path):
        return replace(Ledger(**data), facts=Facts.decode(data.get("facts", {})))


def _newest_first(project: Project) -> list[str]:
    times = {}
    with suppress(FileNotFoundError), os.scandir(project.protected(_FOLDER)) as entries:
        for entry in entries:
            if entry.name.endswith(".json"):
                with suppress(FileNotFoundError):
                    times[entry.name.removesuffix(".json")] = entry.stat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)
