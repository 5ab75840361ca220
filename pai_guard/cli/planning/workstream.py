from dataclasses import asdict

import click

from pai_guard.cli.calling import CallerGroup, command, json_option, report, text_argument
from pai_guard.printable import counted, printable
from pai_guard.workflow import workstreams
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.loops import DEFAULT_KEY, Loops, Workstream, read_loops
from pai_guard.workflow.seeds import pending_seeds
from pai_guard.workflow.status import loop_data, loop_lines, workstream_lines


@click.group(cls=CallerGroup, invoke_without_command=True)
@json_option
@click.pass_context
def workstream(context: click.Context, as_json: bool) -> None:
    """Keep several lines of work, each with its own loop and plan, or show the active one."""
    if context.invoked_subcommand is None:
        context.invoke(status, as_json=as_json)


@command(strict_options=True)
@text_argument("name", "NAME")
@click.option("--branch", default="", metavar="B", help="Its git branch. It is never checked out for you.")
@click.option("--prd", default="", metavar="P", help="The plan that its loops use.")
@json_option
def create(caller: Caller, name: str, branch: str, prd: str, as_json: bool) -> None:
    """Make a workstream, and switch to it."""
    _show(caller, workstreams.create(caller, name, branch, prd), as_json)


@command("list")
@json_option
def list_workstreams(caller: Caller, as_json: bool) -> None:
    """List the workstreams. A star marks the active one."""
    loops = read_loops(caller.project)
    data = [{**asdict(each), "active": each.id == loops.key} for each in loops.workstreams]
    lines = [_row(loops, each.id, _title(each)) for each in loops.workstreams]
    outside = [_row(loops, DEFAULT_KEY, "outside any workstream")] if lines and DEFAULT_KEY in loops.open else []
    report(caller, as_json, data, [*outside, *lines] or ["No workstreams yet."])


@command()
@text_argument("wanted", "ID")
@json_option
def switch(caller: Caller, wanted: str, as_json: bool) -> None:
    """Make a workstream the active one. `default` is the work outside any."""
    if not wanted:
        raise click.UsageError("Give the id of a workstream. `pai-guard workstream list` lists them.")
    _show(caller, workstreams.switch(caller, wanted), as_json)


@command()
@json_option
def status(caller: Caller, as_json: bool) -> None:
    """Show the active workstream, its branch, loop and plan."""
    _show(caller, read_loops(caller.project), as_json)


@command()
@text_argument("wanted", "[ID]")
def complete(caller: Caller, wanted: str) -> None:
    """Complete the active workstream, or another. Switching to it opens it again."""
    completed, loop = workstreams.complete(caller, wanted)
    kept = f" Its loop is unfinished, and stays with it in {loop.phase}." if loop else ""
    caller.say(f"✓ Workstream {completed.id} is complete.{kept}")


for _command in (create, list_workstreams, switch, status, complete):
    workstream.add_command(_command)


def _show(caller: Caller, loops: Loops, as_json: bool) -> None:
    active, loop = loops.workstream, loops.current
    seeds = [seed.id for seed in pending_seeds(caller.project) if active and seed.workstream == active.id]
    lines = workstream_lines(caller.project, active) if active else ["No workstream is active."]
    lines += loop_lines(loop) if loop else [printable(f"Plan: {loops.plan}")] if loops.plan else []
    lines += [f"🌱 {counted(len(seeds), 'pending seed')}"] if seeds else []
    if active is None:
        report(caller, as_json, None, lines)
        return
    note = workstreams.branch_note(caller.project, active) or None
    data = {**asdict(active), "branch_note": note, "plan": loops.plan or None, "loop": loop and loop_data(loop)}
    report(caller, as_json, {**data, "pending_seeds": seeds}, lines)


def _title(each: Workstream) -> str:
    return f"{each.title}, complete" if each.completed else each.title


def _row(loops: Loops, key: str, title: str) -> str:
    loop = loops.open.get(key)
    work = f" │ {loop.phase}: {printable(loop.task, 60)}" if loop else ""
    return printable(f"{'*' if key == loops.key else ' '} {key}: {title}{work}")
