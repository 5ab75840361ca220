"""Ratings and learnings: two logs that only grow, and a summary of them, so that their size costs nothing."""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.store.document import Document
from pai_guard.store.files import StoreError, locked
from pai_guard.store.records import Records
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.patterns import find_patterns
from pai_guard.workflow.project import Project, checked_text, understanding
from pai_guard.workflow.sentiment import LOW_SCORE, SENTIMENTS, Sentiment, sentiment_of

RECENT_LEARNINGS = 300
"""The widget counts patterns among this many; `evolve` reads all."""
_SCORES = range(1, 11)
_KEPT_SCORES = 30
_RATINGS, _LEARNINGS, _SUMMARY = "ratings.jsonl", "learnings.jsonl", "summary.json"
_UNEXPLAINED = "unexplained-rating"


class Rating(NamedTuple):
    score: int
    context: str
    sentiment: Sentiment
    time: float
    by: str
    origin: str = ""
    """The digest of the log entry that it was imported from."""


class Learning(NamedTuple):
    insight: str
    category: str
    sentiment: Sentiment
    time: float
    by: str
    origin: str = ""

    @property
    def has_content(self) -> bool:
        return self.category != _UNEXPLAINED


_Entry = TypeVar("_Entry", Rating, Learning)


@dataclass
class Summary:
    ratings: int = 0
    total: int = 0
    agent_ratings: int = 0
    agent_total: int = 0
    sentiments: dict[str, int] = field(default_factory=lambda: dict.fromkeys(SENTIMENTS, 0))
    scores: list[int] = field(default_factory=list)
    """The latest, oldest first."""
    learnings: int = 0
    patterns: int = 0
    stamp: list[list[int]] = field(default_factory=list)
    """The state of the two logs that this was worked out from."""

    def add(self, ratings: Iterable[Rating]) -> None:
        for rating in ratings:
            self.ratings, self.total = self.ratings + 1, self.total + rating.score
            if rating.by == "agent":
                self.agent_ratings, self.agent_total = self.agent_ratings + 1, self.agent_total + rating.score
            self.sentiments[rating.sentiment] += 1
            self.scores.append(rating.score)
        del self.scores[:-_KEPT_SCORES]


def parse_score(text: str) -> int:
    """Reads 9, and as people type it: `9/10`, `9,` or `9:`."""
    digits = text.strip().rstrip(",:.").removesuffix("/10")
    if digits not in map(str, _SCORES):
        raise GuardError(f"A score is a whole number from 1 to 10, not '{printable(text, 40)}'.")
    return int(digits)


def rate(caller: Caller, score: int, context: str = "") -> tuple[Rating, Learning | None]:
    """A low score captures a learning too."""
    score, context = parse_score(str(score)), context.strip() and checked_text(context, "context")
    rating = Rating(score, context, sentiment_of(context, score), time.time(), caller.actor)
    learning = None
    if score <= LOW_SCORE:
        insight, category = (context, "low-rating") if context else (f"Rated {score}, with no reason", _UNEXPLAINED)
        learning = Learning(insight, category, "negative", rating.time, caller.actor)
    _append(caller.project, [rating], [learning] if learning else [])
    return rating, learning


def learn(caller: Caller, insight: str, category: str = "insight", sentiment: Sentiment | None = None) -> Learning:
    insight, category = checked_text(insight, "learning"), checked_text(category, "category", 100)
    learning = Learning(insight, category, sentiment or sentiment_of(insight), time.time(), caller.actor)
    _append(caller.project, [], [learning])
    return learning


def ratings(project: Project) -> Iterator[Rating]:
    """Oldest first."""
    log = Records(project.file(_RATINGS))
    return _decode(Rating, log.read(), log.path)


def learnings(project: Project) -> Iterator[Learning]:
    """Newest first. Only as much is read as is taken."""
    log = Records(project.file(_LEARNINGS))
    return _decode(Learning, log.newest_first(), log.path)


def recent_insights(project: Project) -> list[str]:
    """Oldest first."""
    return [each.insight for each in islice(learnings(project), RECENT_LEARNINGS) if each.has_content][::-1]


def summary(project: Project) -> Summary:
    if saved := _saved_summary(project):
        return saved
    with holding(project):
        return _saved_summary(project) or _save(project, _recount(project))


def merge(project: Project, new_ratings: Sequence[Rating], new_learnings: Sequence[Learning]) -> tuple[int, int]:
    """Put imported entries in their place in time. Returns how many of each kind were not there yet."""
    with holding(project):
        added = (
            _merge(project.file(_RATINGS), Rating, new_ratings),
            _merge(project.file(_LEARNINGS), Learning, new_learnings),
        )
        _save(project, _saved_summary(project) or _recount(project))
    return added


@contextmanager
def holding(project: Project) -> Iterator[None]:
    """Keeps the logs and their summary in step."""
    project.prepare()
    with locked(project.file("feedback")):
        yield


def _merge(path: str, kind: type[_Entry], entries: Sequence[_Entry]) -> int:
    if not entries:
        return 0
    with Records(path).edit() as records:
        known = {entry.origin for entry in _decode(kind, records, path)}
        new = [entry._asdict() for entry in entries if entry.origin not in known]
        records += new
        records.sort(key=itemgetter("time"))
    return len(new)


def _append(project: Project, new_ratings: Sequence[Rating], new_learnings: Sequence[Learning]) -> None:
    with holding(project):
        current = _saved_summary(project) or _recount(project)
        if new_ratings:
            Records(project.file(_RATINGS)).append(*(rating._asdict() for rating in new_ratings))
            current.add(new_ratings)
        if new_learnings:
            Records(project.file(_LEARNINGS)).append(*(learning._asdict() for learning in new_learnings))
            current.learnings, current.patterns = current.learnings + len(new_learnings), _recent_patterns(project)
        _save(project, current)


def _decode(kind: type[_Entry], records: Iterable[dict[str, Any]], path: str) -> Iterator[_Entry]:
    with understanding(path):
        for record in records:
            entry = kind(**record)
            is_valid = type(entry[0]) is int and entry[0] in _SCORES if kind is Rating else isinstance(entry[0], str)
            is_typed = isinstance(entry[1], str) and isinstance(entry.time, int | float)
            if not (is_valid and is_typed and entry.sentiment in SENTIMENTS):
                raise ValueError(record)
            yield entry


def _recent_patterns(project: Project) -> int:
    return len(find_patterns(recent_insights(project)))


def _recount(project: Project) -> Summary:
    log = Records(project.file(_LEARNINGS))  # Read forwards, a damaged line is named by its number.
    number = sum(1 for _ in _decode(Learning, log.read(), log.path))
    counted = Summary(learnings=number, patterns=_recent_patterns(project))
    counted.add(ratings(project))
    return counted


def _stamp(project: Project) -> list[list[int]]:
    paths = project.file(_RATINGS), project.file(_LEARNINGS)
    return [[status.st_size, status.st_mtime_ns] for status in map(os.stat, filter(os.path.exists, paths))]


def _saved_summary(project: Project) -> Summary | None:
    """None if the logs have changed behind its back, as after a crash or an edit by hand."""
    if not (stamp := _stamp(project)):
        return Summary()
    with suppress(StoreError, TypeError):
        saved = Summary(**Document(project.file(_SUMMARY)).read())
        return saved if saved.stamp == stamp else None
    return None


def _save(project: Project, current: Summary) -> Summary:
    current.stamp = _stamp(project)
    document = Document(project.file(_SUMMARY))
    try:
        document.read()
    except StoreError:
        os.unlink(document.path)  # It holds nothing that the logs do not.
    with document.edit() as data:
        data.clear()
        data.update(asdict(current))
    return current
