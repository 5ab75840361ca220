"""What the agents have reported of their usage. It belongs to the user, not to a project."""

import math
import os
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pai_guard.locations import state_folder
from pai_guard.store.document import Document
from pai_guard.store.live import RUN_VARIABLE
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.project import understanding

WINDOW_SECONDS = 5 * 3600
_KEPT_CONVERSATIONS = 200


class Share(NamedTuple):
    """Of the five hours' allowance, as an agent's provider counts it."""

    percent: float
    until: float


class Spending(NamedTuple):
    minute: int
    """When that minute ends."""
    agent: str
    tokens: int
    cost: float


class Conversation(NamedTuple):
    """What it reported last."""

    tokens: int = 0
    cost: float = 0
    percent: float = -1
    resets_at: float = 0


class Told(NamedTuple):
    level: str
    until: float


@dataclass
class Usage:
    """Nothing in here is older than five hours, apart from the conversations."""

    shares: dict[str, Share] = field(default_factory=dict)
    spendings: list[Spending] = field(default_factory=list)
    conversations: dict[str, Conversation] = field(default_factory=dict)
    told: dict[str, Told] = field(default_factory=dict)

    def spend(self, agent: str, tokens: int, cost: float) -> None:
        """An agent that reports a percentage is on a subscription, so what it spends is not held to the limit."""
        if (tokens or cost) and agent not in self.shares:
            minute = math.ceil(time.time() / 60) * 60
            former = next((each for each in self.spendings if each[:2] == (minute, agent)), None)
            if former:
                self.spendings.remove(former)
                tokens, cost = tokens + former.tokens, cost + former.cost
            self.spendings.append(Spending(minute, agent, tokens, cost))

    def remember(self, key: str, conversation: Conversation) -> None:
        if conversation != self.conversations.get(key, Conversation()):
            self.conversations.pop(key, None)
            self.conversations = dict([*self.conversations.items(), (key, conversation)][-_KEPT_CONVERSATIONS:])


def record_percent(caller: Caller, percent: object, resets_at: object = None) -> None:
    """The five-hour percentage of `caller.agent`, which holds until `resets_at`, in epoch seconds."""
    if (share := _amount(percent)) is None:
        return
    key, reset, now = conversation_key(caller), _amount(resets_at) or 0, time.time()

    def change(usage: Usage) -> None:
        last = usage.conversations.get(key, Conversation())
        # An idle conversation repeats its last figure, while another has a newer one.
        if (last.percent, last.resets_at) != (share, reset) and (not reset or reset > now):
            usage.shares[caller.agent] = Share(share, min(reset or math.inf, now + WINDOW_SECONDS))
            usage.spendings = [each for each in usage.spendings if each.agent != caller.agent]
            usage.remember(key, last._replace(percent=share, resets_at=reset))

    change_usage(caller.home, change)


def record_spent(caller: Caller, tokens: object = 0, cost: object = 0) -> None:
    """What one message or turn took, with the cost in dollars."""
    if not _is_counted_by_ralph(caller):
        change_usage(
            caller.home, lambda usage: usage.spend(caller.agent, int(_amount(tokens) or 0), _amount(cost) or 0)
        )


def record_total(caller: Caller, tokens: object = None, cost: object = None) -> None:
    """What the conversation `caller.session` has taken so far. Only the growth since its last report counts."""
    key = conversation_key(caller)

    def change(usage: Usage) -> None:
        last = usage.conversations.get(key, Conversation())
        all_tokens, new_tokens = _growth(last.tokens, _amount(tokens))
        all_cost, new_cost = _growth(last.cost, _amount(cost))
        usage.remember(key, last._replace(tokens=int(all_tokens), cost=all_cost))
        if not _is_counted_by_ralph(caller):
            usage.spend(caller.agent, int(new_tokens), new_cost)

    change_usage(caller.home, change)


def conversation_key(caller: Caller) -> str:
    return f"{caller.agent}:{caller.session[:100]}"


def read_usage(home: str) -> Usage:
    document = _document(home)
    return _decode(document.read(), document.path)


def change_usage(home: str, change: Callable[[Usage], object]) -> bool:
    """Whether anything changed. Most reports repeat the last, so `change` is first tried without the lock."""

    def is_changed(usage: Usage) -> bool:
        before = [each.copy() for each in vars(usage).values()]
        change(usage)
        return before != list(vars(usage).values())

    if not is_changed(read_usage(home)):
        return False
    document = _document(home)
    with document.edit() as data:
        usage = _decode(data, document.path)
        has_changed = is_changed(usage)
        data.update(vars(usage))
    return has_changed


def _is_counted_by_ralph(caller: Caller) -> bool:
    """Ralph records what the agents that it starts have spent, so their own reports would count twice."""
    return bool(caller.env.get(RUN_VARIABLE))


def _growth(last: float, total: float | None) -> tuple[float, float]:
    """A total a little below the last is a report that came late. One far below is a count that began again."""
    if total is None or last / 2 <= total <= last:
        return last, 0
    return total, total - last if total > last else total


def _amount(value: object) -> float | None:
    """Reports come straight from an agent's JSON."""
    return value if isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value < 1e15 else None


def _document(home: str) -> Document:
    return Document(os.path.join(state_folder(home), "usage.json"))


def _decode(data: dict[str, Any], path: str) -> Usage:
    now = time.time()
    with understanding(path):
        return Usage(
            {
                agent: Share(float(used), until)
                for agent, (used, until) in data.get("shares", {}).items()
                if until > now
            },
            [
                Spending(minute, str(agent), int(tokens), float(cost))
                for minute, agent, tokens, cost in data.get("spendings", ())
                if minute > now - WINDOW_SECONDS
            ],
            {key: Conversation(*each) for key, each in data.get("conversations", {}).items()},
            {key: Told(level, until) for key, (level, until) in data.get("told", {}).items() if until > now},
        )
