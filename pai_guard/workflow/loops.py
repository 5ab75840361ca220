"""The five-phase loop as it is stored. Several can be held, each under a key; commands work on the current key."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import Any

from pai_guard.errors import GuardError
from pai_guard.store.document import Document
from pai_guard.store.live import publish_phase
from pai_guard.store.records import Records
from pai_guard.workflow.criteria import Criterion
from pai_guard.workflow.plan_file import take_edits
from pai_guard.workflow.project import Project, understanding

PHASES = ("OBSERVE", "PLAN", "DECIDE", "EXECUTE", "VERIFY")
EFFORTS = ("standard", "extended", "advanced", "deep", "comprehensive")
DEFAULT_KEY = "default"
FILE = "loops.json"
HISTORY_FILE = "finished-loops.jsonl"


@dataclass
class PhaseNote:
    phase: str
    note: str
    started: float
    ended: float


@dataclass
class Loop:
    task: str
    started: float
    effort: str = EFFORTS[0]
    criteria: list[Criterion] = field(default_factory=list)
    notes: list[PhaseNote] = field(default_factory=list)
    """One for each phase that is over."""
    plan: str = ""
    """The path of its PRD, from the project's root."""
    plan_fault: str = ""
    """Why that could not be read or written."""

    @property
    def is_finished(self) -> bool:
        return len(self.notes) == len(PHASES)

    @property
    def phase(self) -> str:
        return "DONE" if self.is_finished else PHASES[len(self.notes)]

    @property
    def phase_started(self) -> float:
        return self.notes[-1].ended if self.notes else self.started

    @property
    def progress(self) -> str:
        return f"{sum(criterion.is_done for criterion in self.criteria)}/{len(self.criteria)}"

    @property
    def checks(self) -> list[str]:
        return list(dict.fromkeys(criterion.check for criterion in self.criteria if criterion.check))


@dataclass
class Workstream:
    id: str
    name: str
    branch: str
    prd: str
    created: float
    completed: float | None = None

    @property
    def title(self) -> str:
        return f"{self.name} (branch {self.branch})" if self.branch else self.name


@dataclass
class Loops:
    key: str = DEFAULT_KEY
    """The id of the active workstream, if there is one."""
    open: dict[str, Loop] = field(default_factory=dict)
    workstreams: list[Workstream] = field(default_factory=list)

    @property
    def workstream(self) -> Workstream | None:
        return next((each for each in self.workstreams if each.id == self.key), None)

    @property
    def plan(self) -> str:
        return (self.current.plan if self.current else "") or (self.workstream.prd if self.workstream else "")

    @property
    def current(self) -> Loop | None:
        return self.open.get(self.key)

    @property
    def all_plans(self) -> set[str]:
        """Those that a loop or an open workstream uses."""
        named = (each.prd for each in self.workstreams if not each.completed)
        return {*named, *(loop.plan for loop in self.open.values())} - {""}

    def required(self) -> Loop:
        if self.current is None:
            raise GuardError("There is no open loop.", "Start one with `pai-guard loop TASK`.")
        return self.current


def read_loops(project: Project) -> Loops:
    """The current loop comes with the edits to its plan."""
    document = Document(project.protected(FILE))
    return _decode(project, document.read(), document.path)


@contextmanager
def editing_loops(project: Project) -> Iterator[Loops]:
    """The guard learns the current loop's phase from here."""
    document = Document(project.protected(FILE))
    with document.edit() as data:
        loops = _decode(project, data, document.path)
        yield loops
        data.update(asdict(loops))
        publish_phase(project.home, project.root, loops.current.phase if loops.current else "")


def close(project: Project, loops: Loops) -> Loop:
    """Move the current loop, finished or not, to the project's history."""
    loop = loops.required()
    project.prepare()
    Records(project.file(HISTORY_FILE)).append({"key": loops.key, **asdict(loop)})
    del loops.open[loops.key]
    return loop


def last_closed(project: Project) -> Loop | None:
    path = project.file(HISTORY_FILE)
    with understanding(path):
        return next(map(_loop, Records(path).newest_first()), None) if os.path.exists(path) else None


def _decode(project: Project, data: dict[str, Any], path: str) -> Loops:
    with understanding(path):
        loops = Loops(
            data.get("key", DEFAULT_KEY),
            {key: _loop(each) for key, each in data.get("open", {}).items()},
            [Workstream(**each) for each in data.get("workstreams", ())],
        )
    if loops.current:
        take_edits(project, loops.current)
    return loops


def _loop(data: dict[str, Any]) -> Loop:
    criteria, notes = [Criterion(**each) for each in data["criteria"]], [PhaseNote(**each) for each in data["notes"]]
    return Loop(data["task"], data["started"], data["effort"], criteria, notes, data.get("plan", ""))
