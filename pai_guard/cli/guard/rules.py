import json
import sys
from typing import TYPE_CHECKING

import click

from pai_guard.printable import counted, printable

if TYPE_CHECKING:
    from pai_guard.machine.facts import Machine
    from pai_guard.policy.ruleset import RuleSet

_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.group()
def rules() -> None:
    """See, test and start rule files."""


@rules.command("list")
@_json_option
def list_rules(as_json: bool) -> None:
    """List the rules, path lists and settings in force here."""
    from pai_guard.cli.guard import listing

    in_force = _in_force()
    click.echo(json.dumps(listing.everything(in_force)) if as_json else listing.overview(in_force))


@rules.command()
@click.argument("name")
@_json_option
def show(name: str, as_json: bool) -> None:
    """Show a rule, a pack or a path list, and where it comes from.

    NAME is an id such as git.reset-hard, a pack such as git, or a list such as zeroAccessPaths.
    """
    from pai_guard.cli.guard import listing

    entries = listing.named(_in_force(), name)
    click.echo(json.dumps(entries) if as_json else listing.details(entries))


@rules.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False))
def test(files: tuple[str, ...]) -> None:
    """Validate rule files and judge their rules' examples.

    Without FILES: the built-in packs, your own file and this project's. Examples are judged in a sample project, and
    never run. The exit status is 1 if one fails, and 2 if a file is broken.
    """
    from pai_guard.policy.examples import rules_in_files, try_examples

    tested = rules_in_files(_machine(), files) if files else list(_in_force().by_id.values())
    failures = try_examples(tested)
    for failure in failures:
        click.echo(failure)
    examples = sum(len(rule.stops) + len(rule.passes) for rule in tested)
    click.echo(f"{counted(len(tested), 'rule')}, {counted(examples, 'example')}, {len(failures):,} failed.")
    sys.exit(1 if failures else 0)


@rules.command()
@click.option("--user", is_flag=True, help="Start your own file, for all projects.")
def init(user: bool) -> None:
    """Start a rule file for this project, with examples in comments."""
    from pai_guard.policy.starter import start_rule_file

    machine = _machine()
    click.echo(f"Wrote {printable(start_rule_file(machine.home if user else machine.project.root))}")


def _machine() -> "Machine":
    from pai_guard.api import context_at
    from pai_guard.machine.facts import Machine

    return Machine(context_at())


def _in_force() -> "RuleSet":
    from pai_guard.policy.layers import load_rules

    in_force = load_rules(_machine())
    for notice in in_force.notices:
        click.echo(f"pai-guard: {notice}", err=True)
    return in_force
