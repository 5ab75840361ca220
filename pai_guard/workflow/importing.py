"""Bringing pi-pai's goals, learnings and ratings over. The log is checked as a whole before anything is saved."""

from typing import NamedTuple

from pai_guard.errors import GuardError
from pai_guard.workflow import feedback
from pai_guard.workflow.goals import Goals, Status, editing_goals
from pai_guard.workflow.pi_log import Entry, read_entries
from pai_guard.workflow.project import Project
from pai_guard.workflow.sentiment import SENTIMENTS, Sentiment, sentiment_of

_GOAL_CHANGES: dict[str, Status] = {"goal-done": "done", "goal-blocked": "blocked"}
_STATUSES: dict[str, Status] = {"done": "done", "completed": "done", "complete": "done", "blocked": "blocked"}
_KINDS = ("mission", "goal", "challenge", "learning", "rating", *_GOAL_CHANGES)


class Imported(NamedTuple):
    """How many of each were new."""

    mission: bool
    goals: int
    goal_changes: int
    challenges: int
    ratings: int
    learnings: int
    notes: list[str]


def import_log(project: Project, path: str) -> Imported:
    entries = list(read_entries(path))
    if not entries:
        raise GuardError(f"{path} holds no pi-pai entries.", "Pi keeps its logs under ~/.pi/agent/sessions/.")
    start = max((place + 1 for place, entry in enumerate(entries) if entry.kind == "reset"), default=0)
    notes = [f"The log was reset at {entries[start - 1].where}; what came before is left out."] if start else []
    entries = entries[start:]
    if others := sorted({f"pai-{entry.kind}" for entry in entries if entry.kind not in _KINDS}):
        notes.append(f"Not carried over: {', '.join(others)}.")
    ratings = [_rating(entry) for entry in entries if entry.kind == "rating"]
    learnings = [_learning(entry) for entry in entries if entry.kind == "learning"]
    feedback.summary(project)  # Damaged logs stop the import before the goals change.
    with editing_goals(project) as goals:
        former, goal_count, challenge_count = goals.mission, len(goals.goals), len(goals.challenges)
        changes = _take_goals(goals, entries, notes)
        _take_mission(goals, [entry for entry in entries if entry.kind == "mission"], notes)
    counts = len(goals.goals) - goal_count, changes, len(goals.challenges) - challenge_count
    return Imported(goals.mission != former, *counts, *feedback.merge(project, ratings, learnings), notes)


def _take_goals(goals: Goals, entries: list[Entry], notes: list[str]) -> int:
    """Returns how many changes of status were new."""
    by_id, by_old_id, changes = {goal.id: goal for goal in goals.goals}, {}, 0
    for entry in entries:
        is_new = entry.digest not in goals.imported
        if entry.kind == "goal":
            if is_new:
                goal = goals.add_goal(entry.text("title"))
                goal.status = _STATUSES.get(entry.text("status", False).lower(), "active")
                by_id[goal.id], goals.imported[entry.digest] = goal, goal.id
                if entry.text("id", False) not in ("", goal.id):
                    notes.append(f"Its goal {entry.text('id')} is {goal.id} here.")
            by_old_id[entry.text("id", False)] = by_id.get(goals.imported[entry.digest])
        elif entry.kind == "challenge" and is_new:
            goals.imported[entry.digest] = goals.add_challenge(entry.text("title")).id
        elif entry.kind in _GOAL_CHANGES and is_new:
            if changed := by_old_id.get(entry.text("goalId")):
                changed.status, goals.imported[entry.digest] = _GOAL_CHANGES[entry.kind], changed.id
                changes += 1
            else:
                notes.append(f"{entry.where} is about goal {entry.text('goalId')}, which the log does not hold.")
    return changes


def _take_mission(goals: Goals, entries: list[Entry], notes: list[str]) -> None:
    missions = [entry.text("mission") for entry in entries]
    if missions and entries[-1].digest not in goals.imported:
        goals.imported[entries[-1].digest] = ""
        if not goals.mission or goals.mission in missions:
            goals.mission = missions[-1]
        else:
            notes.append(f"This project keeps its own mission. The log's is: {missions[-1]}")


def _rating(entry: Entry) -> feedback.Rating:
    try:
        score = feedback.parse_score(entry.text("score").removesuffix(".0"))
    except GuardError:
        raise entry.error("a rating needs a whole score from 1 to 10.") from None
    context = entry.text("context", False)
    return feedback.Rating(score, context, _sentiment(entry, context, score), entry.time, "person", entry.digest)


def _learning(entry: Entry) -> feedback.Learning:
    insight, category = entry.text("insight"), entry.text("category", False) or "insight"
    return feedback.Learning(insight, category, _sentiment(entry, insight), entry.time, "person", entry.digest)


def _sentiment(entry: Entry, text: str, score: int | None = None) -> Sentiment:
    """Version 3 recorded none."""
    recorded = entry.text("sentiment", False).lower()
    return next((each for each in SENTIMENTS if each == recorded), None) or sentiment_of(text, score)
