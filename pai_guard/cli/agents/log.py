import json
import os
import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime
from itertools import islice, takewhile
from typing import Any

import click

from pai_guard.cli.duration import seconds_in
from pai_guard.enforce.person import AGENTS
from pai_guard.enforce.request import Outcome
from pai_guard.locations import home_folder
from pai_guard.printable import printable
from pai_guard.verdict import Level

_DEFAULT_LIMIT = 50
_COMMAND_CHARACTERS = 200

Entry = dict[str, Any]


@click.command()
@click.option("--verdict", multiple=True, type=click.Choice([level.value for level in Level]), help="By verdict.")
@click.option("--outcome", multiple=True, type=click.Choice([each.value for each in Outcome]), help="By outcome.")
@click.option("--agent", multiple=True, type=click.Choice(AGENTS), help="By agent.")
@click.option("--rule", metavar="ID", help="By rule, or by a pack such as git.")
@click.option("--since", metavar="TIME", help="Only the last 30m, 2h or 7d.")
@click.option("--here", is_flag=True, help="Only in this folder and below it.")
@click.option("--limit", "-n", type=click.IntRange(0), help=f"The last N; 0 for all. [default: {_DEFAULT_LIMIT}]")
@click.option("--summary", is_flag=True, help="Count the outcomes by rule.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
def log(
    rule: str | None,
    since: str | None,
    here: bool,
    limit: int | None,
    summary: bool,
    as_json: bool,
    **wanted: list[str],
) -> None:
    """Show what the guard has decided, oldest first.

    Secrets are masked before they are written down.
    """
    from pai_guard.api import context_at
    from pai_guard.enforce import journal

    start = time.time() - seconds_in(since) if since else None
    folder = os.path.join(context_at().cwd, "") if here else ""

    def is_wanted(entry: Entry) -> bool:
        return (
            all(entry[field] in values for field, values in wanted.items() if values)
            and (rule is None or any(f"{name}.".startswith(f"{rule}.") for name in entry["rules"]))
            and f"{entry['cwd']}/".startswith(folder)
        )

    found = journal.newest_first(
        home_folder(), lambda error: click.echo(f"pai-guard: {printable(str(error))}", err=True)
    )
    if start is not None:
        found = takewhile(lambda entry: _moment(entry).timestamp() + 1 >= start, found)
    if limit is None:
        limit = 0 if summary or as_json else _DEFAULT_LIMIT
    entries = list(islice(filter(is_wanted, found), limit or None))[::-1]
    rows = _by_rule(entries) if summary else entries
    lines = map(json.dumps, rows) if as_json else map(_summary_line if summary else _line, rows)
    if text := "\n".join(lines) or ("" if as_json else "No decisions match."):
        click.echo(text)


def _moment(entry: Entry) -> datetime:
    return datetime.fromisoformat(entry["time"]).astimezone()


def _line(entry: Entry) -> str:
    rules = f"  [{', '.join(entry['rules'])}]" if entry["rules"] else ""
    command = printable(entry["command"], _COMMAND_CHARACTERS)
    return printable(f"{_moment(entry):%F %T}  {entry['outcome']:<8}  {entry['agent'] or '-':<8}  {command}{rules}")


def _by_rule(entries: Iterable[Entry]) -> list[Entry]:
    outcomes: dict[str | None, Counter[str]] = defaultdict(Counter)
    for entry in entries:
        for rule in entry["rules"] or [None]:
            outcomes[rule][entry["outcome"]] += 1
    rows: list[Entry] = [{"rule": rule, "count": each.total(), "outcomes": each} for rule, each in outcomes.items()]
    return sorted(rows, key=lambda row: (row["rule"] is None, -row["count"]))


def _summary_line(row: Entry) -> str:
    outcomes = ", ".join(f"{count:,} {outcome}" for outcome, count in row["outcomes"].most_common())
    return printable(f"{row['count']:>7,}  {row['rule'] or '(no objection)':<28}  {outcomes}")
