"""What the guard must know of each work tree's loop and Ralph run: one small file in the user's state folder."""

import os
import time
from typing import Any, NamedTuple

from pai_guard.locations import state_folder
from pai_guard.store.document import Document
from pai_guard.store.lease import is_leased

RUN_VARIABLE = "PAI_GUARD_RALPH"
"""Holds the id of the run in the environment of whatever Ralph starts."""


class LiveRun(NamedTuple):
    id: str
    iteration: int
    agent: str
    session: str
    """The conversation of a run that loops inside one. It has no process, so it counts as live until `expires`."""
    expires: float
    lease: str
    """The file that the process of any other run holds."""

    @property
    def is_live(self) -> bool:
        return time.time() < self.expires if self.session else is_leased(self.lease)


class Live(NamedTuple):
    root: str
    phase: str = ""
    run: LiveRun | None = None


def _document(home: str) -> Document:
    return Document(os.path.join(state_folder(home), "live.json"))


def read_live(home: str) -> dict[str, Live]:
    """By root, the work trees that have an open loop or a run."""
    trees = _document(home).read().get("trees", {})
    return {
        root: Live(root, entry.get("phase", ""), LiveRun(**entry["run"]) if "run" in entry else None)
        for root, entry in trees.items()
    }


def publish_phase(home: str, root: str, phase: str) -> None:
    _publish(home, root, "phase", phase)


def publish_run(home: str, root: str, run: LiveRun | None) -> None:
    _publish(home, root, "run", run and run._asdict())


def _publish(home: str, root: str, key: str, value: Any) -> None:
    with _document(home).edit() as data:
        trees = data.get("trees", {})
        trees[root] = {name: each for name, each in (trees.get(root, {}) | {key: value}).items() if each}
        data["trees"] = {path: entry for path, entry in trees.items() if entry and os.path.isdir(path)}
