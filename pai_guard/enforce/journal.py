"""The user's journal of decisions: two files, of which the older is dropped when the newer is full."""

import os
import time
from collections.abc import Iterator
from itertools import chain

from pai_guard.enforce.masking import masked
from pai_guard.enforce.request import Decision, Request
from pai_guard.locations import state_folder
from pai_guard.store.files import locked, reporting
from pai_guard.store.records import OnDamage, Record, Records

FILE_BYTES = 5_000_000
_TEXT_CHARACTERS = 2000


def _files(home: str) -> tuple[Records, Records]:
    folder = state_folder(home)
    return Records(os.path.join(folder, "journal.jsonl")), Records(os.path.join(folder, "journal.1.jsonl"))


def record(request: Request, decision: Decision) -> None:
    context, verdict = request.context, decision.verdict
    entry = {
        "time": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        "outcome": decision.outcome,
        "verdict": verdict.level,
        "rules": list(dict.fromkeys(finding.rule for finding in verdict.findings)),
        "command": masked(request.subject, context.env, _TEXT_CHARACTERS),
        "reason": masked(verdict.reason, context.env, _TEXT_CHARACTERS) if verdict.findings else "",
        "cwd": context.cwd,
        "agent": context.agent,
        "via": request.via,
        "session": request.session[:100],
        "phase": request.standing.phase or None,
        "run": request.standing.run or None,
        "iteration": request.standing.iteration or None,
    }
    newer, older = _files(context.home)
    if newer.append(entry) > FILE_BYTES:
        with locked(newer.path), reporting("write", older.path):
            if os.path.exists(newer.path) and os.path.getsize(newer.path) > FILE_BYTES:
                os.replace(newer.path, older.path)


def newest_first(home: str, on_damage: OnDamage = None) -> Iterator[Record]:
    return chain.from_iterable(file.newest_first(on_damage) for file in _files(home))
