"""The mission, its goals and the challenges in their way."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from itertools import count
from typing import Any, Literal

from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.store.document import Document
from pai_guard.workflow.project import Project, checked_text, understanding

Status = Literal["active", "blocked", "done"]
STATUSES: tuple[Status, ...] = ("active", "blocked", "done")
_FILE = "goals.json"


@dataclass
class Goal:
    id: str
    title: str
    status: Status = "active"
    note: str = ""


@dataclass
class Challenge:
    id: str
    title: str


@dataclass
class Goals:
    mission: str = ""
    goals: list[Goal] = field(default_factory=list)
    challenges: list[Challenge] = field(default_factory=list)
    imported: dict[str, str] = field(default_factory=dict)
    """The digest of each log entry that was imported, with the id of the goal that it made."""

    def add_goal(self, title: str) -> Goal:
        self.goals.append(Goal(_next_id("g", self.goals), checked_text(title, "goal")))
        return self.goals[-1]

    def add_challenge(self, title: str) -> Challenge:
        self.challenges.append(Challenge(_next_id("c", self.challenges), checked_text(title, "challenge")))
        return self.challenges[-1]

    def find(self, goal_id: str) -> Goal:
        wanted = f"g{goal_id.strip().lower().removeprefix('g')}"
        if goal := next((goal for goal in self.goals if goal.id == wanted), None):
            return goal
        hint = "`pai-guard status` lists the goals." if self.goals else "Add one with `pai-guard goal TEXT`."
        raise GuardError(f"There is no goal '{printable(goal_id, 40)}'.", hint)

    def count(self, status: Status) -> int:
        return sum(goal.status == status for goal in self.goals)


def read_goals(project: Project) -> Goals:
    document = Document(project.file(_FILE))
    return _decode(document.read(), document.path)


@contextmanager
def editing_goals(project: Project) -> Iterator[Goals]:
    project.prepare()
    document = Document(project.file(_FILE))
    with document.edit() as data:
        goals = _decode(data, document.path)
        yield goals
        data.update(asdict(goals))


def set_mission(project: Project, text: str) -> str:
    """Returns the mission that it replaces."""
    text = checked_text(text, "mission")
    with editing_goals(project) as goals:
        former, goals.mission = goals.mission, text
    return former


def set_status(project: Project, goal_id: str, status: Status, note: str = "") -> Goal:
    read_goals(project).find(goal_id)  # An unknown goal leaves no trace, not even the folder.
    with editing_goals(project) as goals:
        goal = goals.find(goal_id)
        goal.status, goal.note = status, note and checked_text(note, "note")
    return goal


def _next_id(prefix: str, entries: Sequence[Goal | Challenge]) -> str:
    """There are gaps where someone has taken an entry out of the file."""
    taken = {entry.id for entry in entries}
    return next(name for number in count(len(entries)) if (name := f"{prefix}{number}") not in taken)


def _decode(data: dict[str, Any], path: str) -> Goals:
    with understanding(path):
        goals = Goals(
            data.get("mission", ""),
            [Goal(**entry) for entry in data.get("goals", ())],
            [Challenge(**entry) for entry in data.get("challenges", ())],
            dict(data.get("imported", {})),
        )
        texts = [goals.mission, *(text for each in (*goals.goals, *goals.challenges) for text in vars(each).values())]
        if not all(isinstance(text, str) for text in texts) or any(each.status not in STATUSES for each in goals.goals):
            raise ValueError(path)
    return goals
