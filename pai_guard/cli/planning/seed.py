from dataclasses import asdict

import click

from pai_guard.cli.calling import CallerGroup, command, json_option, report, text_argument
from pai_guard.printable import printable
from pai_guard.workflow import seeds
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.seeds import Seed


@click.group(cls=CallerGroup, invoke_without_command=True)
@json_option
@click.pass_context
def seed(context: click.Context, as_json: bool) -> None:
    """Note an idea for later, or list the pending ones."""
    if context.invoked_subcommand is None:
        context.invoke(list_seeds, as_json=as_json)


@command()
@text_argument(metavar="TEXT")
@click.option("--milestone", default="", metavar="M", help="When it should come up, such as v4.1.")
@json_option
def plant(caller: Caller, text: str, milestone: str, as_json: bool) -> None:
    """Note an idea, with the workstream and the loop that it came up in."""
    planted = seeds.plant(caller, text, milestone)
    report(caller, as_json, asdict(planted), [f"🌱 Planted {_line(planted)}"])


@command("list")
@click.option("--all", "with_closed", is_flag=True, help="Include those that are done or dismissed.")
@click.option("--milestone", metavar="M", help="Only those for this milestone.")
@json_option
def list_seeds(caller: Caller, with_closed: bool, milestone: str | None, as_json: bool) -> None:
    """List the pending seeds."""
    found = seeds.read_seeds(caller.project) if with_closed else seeds.pending_seeds(caller.project)
    found = [each for each in found if milestone in (None, each.milestone)]
    nothing = "No seeds." if with_closed else "No pending seeds."
    report(caller, as_json, list(map(vars, found)), list(map(_line, found)) or [nothing])


@command()
@click.argument("seed_id", metavar="ID")
def done(caller: Caller, seed_id: str) -> None:
    """Close a seed that has been acted on."""
    caller.say(_line(seeds.close_seed(caller.project, seed_id, "done")))


@command()
@click.argument("seed_id", metavar="ID")
def dismiss(caller: Caller, seed_id: str) -> None:
    """Close a seed that will not be acted on."""
    caller.say(_line(seeds.close_seed(caller.project, seed_id, "dismissed")))


for _command in (plant, list_seeds, done, dismiss):
    seed.add_command(_command)


def _line(each: Seed) -> str:
    details = [
        each.milestone and f"for {each.milestone}",
        each.workstream and f"workstream {each.workstream}",
        each.loop and f"in {each.phase} of '{printable(each.loop, 60)}'",
        "by the agent" * (each.by == "agent"),
    ]
    status, about = f" [{each.status}]" * (each.status != "pending"), ", ".join(filter(None, details))
    return printable(f"{each.id}{status} {each.text}{about and f' ({about})'}")
