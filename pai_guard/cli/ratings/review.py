import os
from typing import TYPE_CHECKING

import click

from pai_guard.cli.calling import command, json_option, report, text_argument
from pai_guard.printable import counted, printable
from pai_guard.workflow.caller import Caller

if TYPE_CHECKING:
    from pai_guard.workflow.evolve import Suggestion

_SHOWN = 10
_HEADINGS = {
    "learning": "Learnings that recur",
    "refused": "What the guard keeps refusing",
    "approved": "What people keep approving",
    "asked": "What the guard keeps asking about (use the rule only if the answer is always yes)",
}


@command()
@json_option
def evolve(caller: Caller, as_json: bool) -> None:
    """Show what keeps recurring, with a line for AGENTS.md or a rule for each. It changes nothing."""
    from pai_guard.workflow.evolve import suggestions

    found, lines = suggestions(caller.project), []
    for kind, heading in _HEADINGS.items():
        if same := [each for each in found if each.kind == kind]:
            lines += [f"{heading}:", *(line for each in same[:_SHOWN] for line in _described(each))]
            lines += [f"  And {len(same) - _SHOWN:,} more, which --json lists."] if same[_SHOWN:] else []
    report(caller, as_json, [each._asdict() for each in found], lines or ["Nothing has recurred three times yet."])


@command("import")
@text_argument("file", "FILE")
@json_option
def import_(caller: Caller, file: str, as_json: bool) -> None:
    """Take over pi-pai's mission, goals, learnings and ratings from a Pi session log.

    Importing a log again adds only what is new in it.
    """
    from pai_guard.workflow.importing import import_log

    caller.require_person("Importing")
    if not file:
        raise click.UsageError("Give the log to import. Pi keeps its logs under ~/.pi/agent/sessions/.")
    path = caller.project.home + file[1:] if file.startswith("~/") else os.path.join(caller.folder, file)
    new = import_log(caller.project, path)
    counts = {"goal": new.goals, "status change": new.goal_changes, "challenge": new.challenges}
    counts |= {"rating": new.ratings, "learning": new.learnings}
    parts = [*(["the mission"] if new.mission else []), *(counted(n, noun) for noun, n in counts.items() if n)]
    headline = f"Imported {', '.join(parts)}." if parts else "Nothing new to import."
    report(caller, as_json, new._asdict(), [headline, *map(printable, new.notes)])


def _described(suggestion: "Suggestion") -> list[str]:
    lines = [f"  {suggestion.times:,} times: {printable(suggestion.subject, 200)}"]
    lines += [f"      > {printable(each, 200)}" for each in suggestion.examples if each != suggestion.subject]
    place = "AGENTS.md" if suggestion.agents_md else ".pi/damage-control-rules.yaml, and then `pai-guard trust`"
    return [
        *lines,
        f"    For {place}:",
        *(f"      {line}" for line in (suggestion.agents_md or suggestion.rule).split("\n")),
    ]
