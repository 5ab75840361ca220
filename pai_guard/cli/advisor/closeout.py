import click

from pai_guard.advisor import closeout as records
from pai_guard.advisor import export as forms
from pai_guard.cli.advisor.groups import DefaultingGroup
from pai_guard.cli.calling import json_option, report, text_argument
from pai_guard.errors import GuardError
from pai_guard.printable import counted, printable
from pai_guard.workflow.caller import Caller

_number_argument = click.argument("number", type=click.IntRange(1, 10**9), required=False)


@click.group(cls=DefaultingGroup, bare="show")
def closeout() -> None:
    """Keep a record of a piece of work: changes, validations, evidence and open risks."""


@closeout.command()
@text_argument("summary", "[SUMMARY]")
@click.pass_obj
def start(caller: Caller, summary: str) -> None:
    """Start collecting. An earlier record is kept."""
    started, former = records.start(caller, summary)
    kept = f" The one before is kept: `pai-guard closeout show {former.id}`." if former else ""
    caller.say(f"Closeout {started.id} has started.{kept}")


@closeout.command("add-evidence")
@text_argument("evidence", "HANDLE|PATH|NOTE")
@click.pass_obj
def add_evidence(caller: Caller, evidence: str) -> None:
    """Add a link, a path or a note. A file is named, never read."""
    current = records.add_evidence(caller, evidence)
    dropped = " The oldest entry was dropped." if "evidence" in current.facts.dropped else ""
    caller.say(f"Added to closeout {current.id}.{dropped}")


@closeout.command()
@click.argument("outcome", type=click.Choice(records.OUTCOMES, case_sensitive=False))
@click.pass_obj
def record(caller: Caller, outcome: str) -> None:
    """Say how the work ended, and stop collecting."""
    ended = records.finish(caller, outcome)
    risks = [f"{counted(len(ended.risks), 'open risk')}:", *(f"  {printable(risk)}" for risk in ended.risks)]
    caller.say("\n".join([forms.headline(ended), *(risks if ended.risks else [])]))


@closeout.command()
@_number_argument
@json_option
@click.pass_obj
def show(caller: Caller, number: int | None, as_json: bool) -> None:
    """Show the latest record, or an earlier one."""
    shown = _chosen(caller, number)
    others = [str(each) for each in records.numbers(caller.project) if each != shown.id][-10:]
    lines = forms.as_lines(shown) + ([f"Other closeouts: {', '.join(others)}"] if others else [])
    report(caller, as_json, forms.as_data(shown), lines)


@closeout.command()
@_number_argument
@click.option("--format", "form", type=click.Choice(["markdown", "json"]), help="Print this form, and save nothing.")
@click.pass_obj
def export(caller: Caller, number: int | None, form: str | None) -> None:
    """Save the record as Markdown and as JSON, in .pi/pai/."""
    chosen = _chosen(caller, number)
    if form:
        report(caller, form == "json", forms.as_data(chosen), [forms.as_markdown(chosen)])
    else:
        caller.say("\n".join(map(printable, forms.save(caller.project, chosen))))


def _chosen(caller: Caller, number: int | None) -> records.Closeout:
    if found := records.read(caller.project, number) if number else records.latest(caller.project):
        return found
    raise GuardError("There is no closeout yet.", "`pai-guard closeout start [SUMMARY]` starts one.")
