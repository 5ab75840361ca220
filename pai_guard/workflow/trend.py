"""Where the ratings are heading."""

from typing import Literal, NamedTuple

from pai_guard.printable import counted
from pai_guard.workflow.feedback import Summary
from pai_guard.workflow.sentiment import FACES

Direction = Literal["improving", "declining", "stable"]
RECENT = 5
_ARROWS = {"improving": "📈", "declining": "📉", "stable": "➡️"}
_BARS = "▁▂▃▄▅▆▇█"


class Trend(NamedTuple):
    ratings: int
    average: float
    recent: float
    direction: Direction
    sentiments: dict[str, int]
    sparkline: str
    agent_ratings: int
    agent_average: float | None
    person_average: float | None

    @property
    def brief(self) -> str:
        return f"⭐{self.average:.1f} {_ARROWS[self.direction]}{self.recent:.1f}"

    @property
    def headline(self) -> str:
        return f"{self.brief} ({counted(self.ratings, 'rating')}) {self.direction}"

    def lines(self) -> list[str]:
        lines = [
            self.headline,
            f"Average {self.average:.1f}; the last {min(RECENT, self.ratings)} average {self.recent:.1f}",
            "  ".join(f"{FACES[name]} {count:,} {name}" for name, count in self.sentiments.items()),
            self.sparkline,
        ]
        if self.agent_average is not None:
            yours = "" if self.person_average is None else f"; yours average {self.person_average:.1f}"
            lines.append(
                f"The agent's own: {counted(self.agent_ratings, 'rating')}, average {self.agent_average:.1f}{yours}"
            )
        return lines


def trend_of(summary: Summary) -> Trend | None:
    if not summary.ratings:
        return None
    count, latest = summary.ratings, summary.scores[-RECENT:]
    # In whole numbers, so that a lead of exactly a half is stable.
    lead, half = 2 * (sum(latest) * count - summary.total * len(latest)), count * len(latest)
    by_agent, by_person = summary.agent_ratings, count - summary.agent_ratings
    return Trend(
        ratings=count,
        average=summary.total / count,
        recent=sum(latest) / len(latest),
        direction="improving" if lead > half else "declining" if lead < -half else "stable",
        sentiments=summary.sentiments,
        sparkline="".join(
            _BARS[round((min(max(score, 1), 10) - 1) * (len(_BARS) - 1) / 9)] for score in summary.scores
        ),
        agent_ratings=by_agent,
        agent_average=summary.agent_total / by_agent if by_agent else None,
        person_average=(summary.total - summary.agent_total) / by_person if by_person else None,
    )
