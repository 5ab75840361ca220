"""How much of the five hours' allowance is used, and what follows from that under the user's profile."""

import time
from enum import StrEnum
from typing import Any, NamedTuple

from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.profiles import DEFAULT, Limit, OllamaMode, Profile, read_limit, read_profile
from pai_guard.workflow.usage import WINDOW_SECONDS, Told, Usage, change_usage, conversation_key, read_usage
from pai_guard.workflow.wording import duration


class Level(StrEnum):
    UNKNOWN = "unknown"
    OK = "ok"
    WARN = "warn"
    CRITICAL = "critical"


class Budget(NamedTuple):
    profile: Profile
    limit: Limit
    percent: float | None = None
    basis: str = ""
    """What the percentage rests on, in words."""
    tokens: int = 0
    cost: float = 0
    fault: str = ""
    """Why a file could not be read. The budget is advice, so its defaults stand in."""

    @property
    def level(self) -> Level:
        if self.percent is None:
            return Level.UNKNOWN
        if self.percent >= self.profile.critical:
            return Level.CRITICAL
        return Level.WARN if self.percent >= self.profile.warn else Level.OK

    @property
    def summary(self) -> str:
        if self.percent is None:
            return "unknown"
        return printable(f"{int(self.percent)}% {self.level.upper()} ({self.basis})")

    @property
    def warning(self) -> str:
        """For the person and the agent alike. Empty below WARN."""
        consequence = {
            Level.WARN: f"From {self.profile.critical}%, subagents need confirmation and Ralph pauses.",
            Level.CRITICAL: "Subagents need confirmation and Ralph pauses. Finish the step in hand and save the work.",
        }.get(self.level)
        return f"Usage budget: {self.summary}, on the {self.profile.name} profile. {consequence}" if consequence else ""

    def report(self) -> dict[str, Any]:
        used = {"percent": self.percent, "basis": self.basis or None, "tokens": self.tokens, "cost": self.cost}
        name, warn, critical, mode = self.profile
        profile = {"profile": name, "warn": warn, "critical": critical, "ollama_mode": mode}
        return {**profile, "level": self.level, **used, "limit": self.limit._asdict(), "fault": self.fault or None}


def current(caller: Caller) -> Budget:
    """That of `caller.agent` or, without one, of the agent that has least left. Never raises."""
    profile, fault = DEFAULT, ""
    try:
        profile = read_profile(caller.home, caller.pai_folder)
    except GuardError as error:
        fault = str(error)
    try:
        return _measure(profile, read_limit(caller.home), read_usage(caller.home), caller.agent)._replace(fault=fault)
    except GuardError as error:
        return Budget(profile, Limit(), fault=str(error))


def level(caller: Caller) -> Level:
    return current(caller).level


def ollama_mode(caller: Caller) -> OllamaMode:
    return current(caller).profile.ollama_mode


def take_warning(caller: Caller, audience: str = "") -> str:
    """The warning, if this audience of this conversation has not had it at this level since usage was last lower."""
    budget, key = current(caller), f"{conversation_key(caller)}:{audience}"

    def note(usage: Usage) -> None:
        told = usage.told.get(key)
        if not budget.warning:
            usage.told.pop(key, None)
        elif told is None or (told.level, budget.level) == (Level.WARN, Level.CRITICAL):
            usage.told[key] = Told(budget.level, time.time() + WINDOW_SECONDS)

    try:
        return budget.warning if change_usage(caller.home, note) else ""
    except GuardError:
        return ""


def _measure(profile: Profile, limit: Limit, usage: Usage, agent: str) -> Budget:
    """An agent that reports a percentage is judged by that alone. The others share the user's limit."""
    tokens, cost = sum(each.tokens for each in usage.spendings), round(sum(each.cost for each in usage.spendings), 6)
    figures = [
        (share.percent, f"{name or 'an agent'}'s five-hour window, for up to {_minutes_until(share.until)} more")
        for name, share in usage.shares.items()
        if agent in ("", name)
    ]
    if not (agent and figures):
        if limit.tokens and tokens:
            figures.append((100 * tokens / limit.tokens, f"{tokens:,} of {limit.tokens:,} tokens in five hours"))
        if limit.cost and cost:
            figures.append((100 * cost / limit.cost, f"${cost:,.2f} of ${limit.cost:,.2f} in five hours"))
    if not figures:
        return Budget(profile, limit, tokens=tokens, cost=cost)
    percent, basis = max(figures)
    return Budget(profile, limit, round(percent, 6), basis, tokens, cost)


def _minutes_until(moment: float) -> str:
    return duration(max(1, round((moment - time.time()) / 60)) * 60)
