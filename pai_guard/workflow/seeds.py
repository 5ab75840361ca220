"""Ideas for later, noted without leaving the work in hand."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.store.document import Document
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.loops import read_loops
from pai_guard.workflow.project import Project, checked_text, understanding

Status = Literal["pending", "done", "dismissed"]
_FILE = "seeds.json"


@dataclass
class Seed:
    id: str
    text: str
    milestone: str
    workstream: str
    loop: str
    """The task of the loop that was open."""
    phase: str
    by: str
    planted: float
    status: Status = "pending"


def read_seeds(project: Project) -> list[Seed]:
    """Oldest first."""
    document = Document(project.file(_FILE))
    return _decode(document.read(), document.path)


def pending_seeds(project: Project) -> list[Seed]:
    return [seed for seed in read_seeds(project) if seed.status == "pending"]


def plant(caller: Caller, text: str, milestone: str = "") -> Seed:
    text, milestone = checked_text(text, "seed"), milestone.strip() and checked_text(milestone, "milestone", 100)
    loops = read_loops(caller.project)
    workstream = loops.key if loops.workstream else ""
    task, phase = (loops.current.task[:200], loops.current.phase) if loops.current else ("", "")
    with _editing(caller.project) as seeds:
        number = max((int(seed.id[1:]) for seed in seeds), default=0) + 1
        seeds.append(Seed(f"s{number}", text, milestone, workstream, task, phase, caller.actor, time.time()))
    return seeds[-1]


def close_seed(project: Project, seed_id: str, status: Status) -> Seed:
    _find(read_seeds(project), seed_id)  # An unknown seed leaves no trace, not even the folder.
    with _editing(project) as seeds:
        seed = _find(seeds, seed_id)
        seed.status = status
    return seed


def _find(seeds: list[Seed], seed_id: str) -> Seed:
    wanted = f"s{seed_id.strip().lower().removeprefix('s')}"
    if seed := next((seed for seed in seeds if seed.id == wanted), None):
        return seed
    raise GuardError(f"There is no seed '{printable(seed_id, 40)}'.", "`pai-guard seed list` lists them.")


@contextmanager
def _editing(project: Project) -> Iterator[list[Seed]]:
    project.prepare()
    document = Document(project.file(_FILE))
    with document.edit() as data:
        seeds = _decode(data, document.path)
        yield seeds
        data["seeds"] = list(map(vars, seeds))


def _decode(data: dict[str, Any], path: str) -> list[Seed]:
    with understanding(path):
        seeds = [Seed(**entry) for entry in data.get("seeds", ())]
        for seed in seeds:
            texts = (seed.text, seed.milestone, seed.workstream, seed.loop, seed.phase, seed.status)
            if not (seed.id[1:].isdecimal() and all(isinstance(text, str) for text in texts)):
                raise ValueError(path)
    return seeds
