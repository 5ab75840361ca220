"""A work tree's Ralph run as it is stored, in the user's state folder."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.store.document import Document
from pai_guard.store.live import LiveRun, publish_run
from pai_guard.workflow.project import Project, understanding
from pai_guard.workflow.wording import duration

FILE = "ralph.json"


class State(StrEnum):
    RUNNING = "running"
    DONE = "done"
    ITERATION_LIMIT = "iteration-limit"
    STALLED = "stalled"
    SAME_ERROR = "same-error"
    TIME_LIMIT = "time-limit"
    COST_LIMIT = "cost-limit"
    RATE_LIMITED = "rate-limited"
    STOPPED = "stopped"
    PAUSED = "paused"
    INTERRUPTED = "interrupted"


EXIT_STATUSES = {
    State.DONE: 0,
    State.ITERATION_LIMIT: 3,
    State.STALLED: 4,
    State.SAME_ERROR: 5,
    State.TIME_LIMIT: 6,
    State.COST_LIMIT: 7,
    State.RATE_LIMITED: 8,
    State.STOPPED: 9,
    State.PAUSED: 10,
    State.INTERRUPTED: 130,
}


@dataclass
class Limits:
    iterations: int = 50
    iteration_seconds: float = 1800
    seconds: float = 8 * 3600
    cost: float | None = None
    wait_seconds: float = 5 * 3600
    """For rate limits, in a row."""


@dataclass
class Worker:
    """What does the work: a known agent, or any command that takes the prompt on its input."""

    agent: str = ""
    command: str = ""
    arguments: list[str] = field(default_factory=list)
    session: str = ""
    """The conversation that the run loops in, if it does."""


@dataclass
class Run:
    id: str
    task: str
    folder: str
    """Where the agent and the `verify` commands start."""
    worker: Worker
    limits: Limits
    verify: list[str]
    checks: list[str]
    """Those of the loop's criteria, when the run began."""
    lease: str = ""
    state: State = State.RUNNING
    reason: str = ""
    """Why it ended, in a sentence."""
    stop_requested: bool = False
    started: str = field(default_factory=lambda: time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()))
    iteration: int = 0
    seconds: float = 0
    cost: float = 0
    waited: float = 0
    """For the rate limit that holds it up now."""
    clock: float = field(default_factory=time.time)
    """When `seconds` was last brought up to date."""
    work: str = ""
    """A digest of the commits and the work tree before this iteration."""
    unchanged: int = 0
    error: str = ""
    """A digest of what went wrong last, with `errors` for how often in a row."""
    errors: int = 0
    notes: list[str] = field(default_factory=list)
    setback: str = ""
    """What the next prompt says about the last iteration."""

    @property
    def is_unfinished(self) -> bool:
        return self.state in (State.RUNNING, State.PAUSED, State.INTERRUPTED)

    @property
    def elapsed(self) -> float:
        return self.seconds + (max(0, time.time() - self.clock) if self.state is State.RUNNING else 0)

    @property
    def headline(self) -> str:
        state = "waiting out a rate limit" if self.state is State.RUNNING and self.waited else self.state
        spent = f"{duration(self.elapsed)}{f' ${self.cost:.2f}' if self.cost else ''}"
        progress = f"iteration {self.iteration}/{self.limits.iterations}"
        return f"🔁 Ralph: {state}, {progress}, {spent} │ {printable(self.task, 60)}"

    def end(self, state: State, reason: str) -> None:
        self.state, self.reason = state, reason

    def log_folder(self, project: Project) -> str:
        return project.protected(f"ralph/{self.id}")

    def report(self, project: Project) -> dict[str, Any]:
        shown = ("id", "task", "state", "reason", "iteration", "cost", "worker", "limits", "notes", "setback")
        data = asdict(self)
        worked_out = {"checks": [*self.verify, *self.checks], "seconds": self.elapsed, "logs": self.log_folder(project)}
        return {name: data[name] for name in shown} | worked_out


def read_run(project: Project) -> Run | None:
    """The latest run. One whose process or conversation has gone without a word shows as interrupted."""
    document = Document(project.protected(FILE))
    return _decode(document.read(), document.path)


def live_run(project: Project) -> Run | None:
    run = read_run(project)
    return run if run and run.state is State.RUNNING else None


@contextmanager
def replacing_run(project: Project) -> Iterator[list[Run]]:
    """A list of the latest run, if any, under the lock. Its last entry is saved, and the guard is told."""
    document = Document(project.protected(FILE))
    with document.edit() as data:
        runs = [run] if (run := _decode(data, document.path)) else []
        yield runs
        data.update(asdict(runs[-1]))
        publish_run(project.home, project.root, _live(runs[-1]) if runs[-1].state is State.RUNNING else None)


@contextmanager
def editing_run(project: Project, run_id: str = "") -> Iterator[Run]:
    """The time since the last edit is booked to a run that is running."""
    with replacing_run(project) as runs:
        if not runs or run_id not in ("", runs[0].id):
            raise GuardError("That Ralph run is gone: it was reset, or another has taken its place.")
        run = runs[0]
        run.seconds, run.clock = run.elapsed, time.time()
        yield run


def _live(run: Run) -> LiveRun:
    expires = run.clock + 2 * run.limits.iteration_seconds  # The turn, and then its checks.
    return LiveRun(run.id, run.iteration, run.worker.agent, run.worker.session, expires, run.lease)


def _decode(data: dict[str, Any], path: str) -> Run | None:
    if not data:
        return None
    with understanding(path):
        run = Run(**data)
        run.worker, run.limits, run.state = Worker(**data["worker"]), Limits(**data["limits"]), State(data["state"])
    if run.state is State.RUNNING and not _live(run).is_live:
        run.end(State.INTERRUPTED, f"Its {'conversation' if run.worker.session else 'process'} has gone.")
    return run
