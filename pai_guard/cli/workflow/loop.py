from dataclasses import asdict

import click

from pai_guard.cli.calling import command, json_option, report, text_argument
from pai_guard.printable import counted, printable
from pai_guard.workflow import phases
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.loops import EFFORTS, Loop, last_closed, read_loops
from pai_guard.workflow.plans import list_plans
from pai_guard.workflow.status import criterion_line, loop_data, loop_line, loop_lines, plan_lines

_EFFORT = click.Choice(EFFORTS, case_sensitive=False)
_ADVICE = {
    "OBSERVE": "Find out how things stand, and say with `isc` what done looks like.",
    "PLAN": "Work out the steps in the plan; `check-plan` reviews its criteria.",
    "DECIDE": "Choose one approach. If you have not yet, have `check-plan` review the criteria before EXECUTE.",
    "EXECUTE": "Do the work.",
    "VERIFY": "Test the result against each criterion.",
}


@command()
@text_argument("task", "[TASK]")
@click.option("--effort", type=_EFFORT, default=EFFORTS[0], help="How much work it deserves.")
@click.option("--abandon", is_flag=True, help="Close the open loop unfinished. For a person only.")
@json_option
def loop(caller: Caller, task: str, effort: str, abandon: bool, as_json: bool) -> None:
    """Start a loop through OBSERVE, PLAN, DECIDE, EXECUTE and VERIFY, or show the latest."""
    if abandon and task:
        raise click.UsageError("--abandon takes no task.")
    if task:
        started, former = phases.start(caller, task, effort)
        lines = [f"Started: {printable(started.task)}", *_entered(started)]
        report(caller, as_json, loop_data(started), [*([_abandoned(former)] if former else []), *lines])
    elif abandon:
        former = phases.abandon(caller)
        report(caller, as_json, loop_data(former), [_abandoned(former)])
    elif current := read_loops(caller.project).current:
        report(caller, as_json, loop_data(current), loop_lines(current))
    else:
        last = last_closed(caller.project)
        lines = ["There is no open loop. `pai-guard loop TASK` starts one."]
        report(caller, as_json, None, lines + (["The last one:", *loop_lines(last)] if last else []))


@command()
@text_argument()
@click.option("--check", metavar="COMMAND", help="A command that must succeed before the loop can finish.")
@click.option("--anti", is_flag=True, help="It says what must not happen.")
@click.option("--drop", metavar="ID", help="Remove a criterion. One with a check is for a person to remove.")
@json_option
def isc(caller: Caller, text: str, check: str | None, anti: bool, drop: str | None, as_json: bool) -> None:
    """Add an ideal state criterion to the loop, or list them."""
    if drop is not None:
        if text or check is not None:
            raise click.UsageError("--drop takes only the id of a criterion.")
        criterion = phases.drop_criterion(caller, drop)
        report(caller, as_json, asdict(criterion), [f"Dropped {criterion_line(criterion)}"])
    elif text or check is not None:
        criterion = phases.add_criterion(caller, text, check, anti)
        report(caller, as_json, asdict(criterion), [criterion_line(criterion)])
    else:
        criteria = read_loops(caller.project).required().criteria
        report(
            caller, as_json, list(map(asdict, criteria)), list(map(criterion_line, criteria)) or ["No criteria yet."]
        )


@command("next")
@text_argument("note", "[NOTE]")
def next_phase(caller: Caller, note: str) -> None:
    """End the loop's phase with a note.

    Leaving VERIFY runs the criteria's checks through the guard. If one fails, the loop stays in VERIFY and the exit
    status is 1.
    """
    current, results = phases.advance(caller, note)
    for result in results:
        caller.say(f"{'✓' if result.passed else '✗'} {result}")
    if failed := sum(not result.passed for result in results):
        caller.say(f"Still in VERIFY: {counted(failed, 'check')} did not pass.")
        raise click.exceptions.Exit(1)
    caller.say("\n".join([*loop_lines(current), "The loop is complete."] if current.is_finished else _entered(current)))


@command()
@click.argument("level", type=_EFFORT, required=False)
def effort(caller: Caller, level: str | None) -> None:
    """Set how much work the loop deserves, or show it."""
    if level:
        phases.set_effort(caller, level)
    caller.say(f"Effort: {level or read_loops(caller.project).required().effort}")


@command()
@json_option
def plans(caller: Caller, as_json: bool) -> None:
    """List .pi/plans/, and make it if it is missing."""
    names = list_plans(caller.project)
    report(
        caller, as_json, names, [printable(f".pi/plans/{name}") for name in names] or ["No plans in .pi/plans/ yet."]
    )


def _entered(current: Loop) -> list[str]:
    return [loop_line(current), *plan_lines(current), f"{_ADVICE[current.phase]} Then `next NOTE`."]


def _abandoned(former: Loop) -> str:
    return f"Closed unfinished, in {former.phase}: {printable(former.task, 200)}"
