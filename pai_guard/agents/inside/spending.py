"""Bringing the usage that the agents report to the budget. Three of them report tokens only in their transcript."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from pai_guard.agents.adapter import Json
from pai_guard.agents.inside.event import Advice, Event
from pai_guard.agents.inside.notes import drop_old_notes, notes_on
from pai_guard.agents.settings_file import section
from pai_guard.workflow import usage
from pai_guard.workflow.profiles import read_limit


class _Report(NamedTuple):
    message: object
    """A message may be written several times in a row, as it grows."""
    tokens: int
    """Without those that were read from a cache."""
    percent: object = None
    resets_at: object = None


def _claude(entry: Json) -> _Report:
    used = entry["message"]["usage"]
    tokens = used["input_tokens"] + used["output_tokens"] + (used.get("cache_creation_input_tokens") or 0)
    return _Report(entry["message"]["id"], tokens)


def _codex(entry: Json) -> _Report:
    info, limits = entry["payload"]["info"], section(entry["payload"], "rate_limits")
    used = info["last_token_usage"]
    tokens = used["input_tokens"] - used.get("cached_input_tokens", 0) + used["output_tokens"]
    windows = (section(limits, name) for name in ("primary", "secondary"))
    window = next((each for each in windows if each.get("window_minutes") == usage.WINDOW_SECONDS / 60), {})
    message = info["total_token_usage"]["total_tokens"]
    return _Report(message, tokens, window.get("used_percent"), window.get("resets_at"))


def _gemini(entry: Json) -> _Report:
    return _Report(entry["id"], entry["tokens"]["total"] - entry["tokens"].get("cached", 0))


# With a text that only the lines worth parsing hold.
_TRANSCRIPTS: dict[str, tuple[bytes, Callable[[Json], _Report]]] = {
    "claude": (b'"usage"', _claude),
    "codex": (b'"token_count"', _codex),
    "gemini": (b'"tokens"', _gemini),
}


def record_message(event: Event, advice: Advice) -> None:
    usage.record_spent(event.caller, event.payload.get("tokens"), event.payload.get("cost"))


def record_status(event: Event, advice: Advice) -> None:
    """From the input of Claude Code's status line."""
    if window := section(event.payload, "rate_limits", "five_hour"):
        usage.record_percent(event.caller, window.get("used_percentage"), window.get("resets_at"))
    if cost := section(event.payload, "cost").get("total_cost_usd"):
        usage.record_total(event.caller, cost=cost)


def skip_the_past(event: Event, advice: Advice) -> None:
    """What a resumed or forked conversation begins with was spent before."""
    drop_old_notes(event.caller.home)
    if event.text("source") in ("resume", "fork") and os.path.isfile(path := event.text("transcript_path")):
        with notes_on(event.caller.home, path).edit() as notes:
            notes["offset"] = os.path.getsize(path)


def follow_if_limited(event: Event, advice: Advice) -> None:
    """Within a turn, the reading is worth its time only if a threshold could fire. Codex's percentage always can."""
    if event.caller.agent == "codex" or (event.caller.agent in _TRANSCRIPTS and read_limit(event.caller.home).tokens):
        follow(event, advice)


def follow(event: Event, advice: Advice) -> None:
    """Reads on from where the last hook stopped."""
    caller, path = event.caller, event.text("agent_transcript_path") or event.text("transcript_path")
    if caller.agent not in _TRANSCRIPTS or not os.path.isfile(path):
        return
    spent, latest = 0, None
    with notes_on(caller.home, path).edit() as notes, open(path, "rb") as transcript:
        transcript.seek(min(notes.get("offset", 0), os.path.getsize(path)))
        for latest in _reports(transcript, *_TRANSCRIPTS[caller.agent]):
            counted = notes["tokens"] if latest.message == notes.get("message") else 0
            spent += max(0, latest.tokens - counted)
            notes.update(message=latest.message, tokens=max(latest.tokens, counted))
        notes["offset"] = transcript.tell()
    if latest:
        usage.record_spent(caller, spent)
        usage.record_percent(caller, latest.percent, latest.resets_at)


def _reports(transcript: BinaryIO, mark: bytes, read: Callable[[Json], _Report]) -> Iterator[_Report]:
    for line in transcript:
        if not line.endswith(b"\n"):  # Still being written.
            transcript.seek(-len(line), os.SEEK_CUR)
            return
        if mark in line:
            with suppress(AttributeError, KeyError, TypeError, ValueError):
                yield read(json.loads(line))
