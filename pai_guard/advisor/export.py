"""A closeout as data, as a report and as Markdown."""

import json
import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from pai_guard.advisor.closeout import Closeout
from pai_guard.advisor.settings import SLOTS
from pai_guard.printable import printable
from pai_guard.store.files import replace_file
from pai_guard.workflow.project import Project
from pai_guard.workflow.wording import moment

_VERSION = 1
_DROPPED = {"changes": "changed files", "reports": "subagent results", "objections": "specialists' objections"}


def as_data(record: Closeout) -> dict[str, Any]:
    facts = record.facts
    return {
        "version": _VERSION,
        "id": record.id,
        "summary": record.summary,
        "outcome": record.outcome,
        "recorded_by": record.recorded_by,
        "started": _iso(record.started),
        "ended": _iso(record.ended) if record.ended else None,
        "changed_files": sorted(each.path for each in facts.changes),
        "validations": [
            {"command": each.command, "kind": each.kind, "result": each.result} for each in facts.validations
        ],
        "failures": [
            {"command": each.command, "gist": each.gist, "superseded": each.is_mended} for each in facts.failures
        ],
        "refusals": [{"command": each.command, "rule": each.rule} for each in facts.refusals],
        "subagents": [{"task": each.task, "gist": each.gist} for each in facts.reports],
        "calls": {slot: record.calls.get(slot, 0) for slot in SLOTS},
        "evidence": record.evidence,
        "open_risks": record.risks,
        "dropped": {_DROPPED.get(name, name): count for name, count in facts.dropped.items()},
    }


def headline(record: Closeout) -> str:
    state = "left without an outcome" if record.ended else "open, with no outcome yet"
    if record.outcome:
        state = f"{record.outcome} (recorded by the {record.recorded_by})"
    return f"Closeout {record.id}: {state}"


def as_lines(record: Closeout) -> list[str]:
    lines = [headline(record)]
    for title, entries in _sections(record, printable).items():
        lines += [f"{title}:", *(f"  {entry}" for entry in entries)] if entries else [f"{title}: none"]
    return lines


def as_markdown(record: Closeout) -> str:
    parts = [f"# {headline(record)}"]
    for title, entries in _sections(record, _escaped).items():
        parts += [f"## {title}", "\n".join(f"- {entry}" for entry in entries) or "None."]
    return "\n\n".join(parts)


def save(project: Project, record: Closeout) -> list[str]:
    project.prepare()
    texts = {"md": as_markdown(record), "json": json.dumps(as_data(record), indent=2)}
    files = {project.file(f"closeout-{record.id}.{suffix}"): text for suffix, text in texts.items()}
    for path, text in files.items():
        replace_file(path, f"{text}\n".encode())
    return list(files)


def _sections(record: Closeout, safe: Callable[[str], str]) -> dict[str, list[str]]:
    data = as_data(record)
    sections = {
        "Summary": [record.summary] if record.summary else [],
        "Period": [f"{moment(record.started)} to {moment(record.ended) if record.ended else 'now'}"],
        "Changed files": data["changed_files"],
        "Validations": [f"{each['result']} ({each['kind']}): {each['command']}" for each in data["validations"]],
        "Failures": [
            f"{'superseded: ' * each['superseded']}{each['command']}: {each['gist']}" for each in data["failures"]
        ],
        "Refusals": [f"{each['command']} ({each['rule']})" for each in data["refusals"]],
        "Subagent results": [f"{each['task']}: {each['gist']}" for each in data["subagents"]],
        "Model calls": [", ".join(f"{slot} {count}" for slot, count in data["calls"].items())],
        "Evidence": record.evidence,
        "Open risks": data["open_risks"],
    }
    if data["dropped"]:
        sections["Dropped"] = [f"the oldest {count:,} of the {name}" for name, count in data["dropped"].items()]
    return {title: list(map(safe, entries)) for title, entries in sections.items()}


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>&~]|^[#+-]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", printable(text))


def _iso(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
