import sys
from collections.abc import Callable, Iterable

import click

from pai_guard.cli.agents.targets import GIT, TARGETS, project_place, targets_argument
from pai_guard.errors import GuardError
from pai_guard.printable import printable

_project_option = click.option("--project", is_flag=True, help="In this project, not for the user.")
_dry_run_option = click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")


@click.command()
@targets_argument
@_project_option
@_dry_run_option
def install(targets: tuple[str, ...], project: bool, dry_run: bool) -> None:
    """Put the guard in front of agents and git.

    With no name, it is installed into what is found on this machine. Repeating it is harmless.
    """
    from pai_guard.agents import setup
    from pai_guard.githooks import everywhere
    from pai_guard.githooks import install as git_hooks

    here = project_place()
    place = here if project else here._replace(project="")

    def is_found(target: str) -> bool:
        if target != GIT:
            return setup.is_on_machine(target, place)
        return git_hooks.is_present(here.project) or (not project and everywhere.is_possible(place.home))

    def step(target: str) -> list[str]:
        if target == GIT:
            return git_hooks.install(place.home, here.project, project, dry_run)
        return setup.install(target, place, dry_run)

    chosen = targets or tuple(filter(is_found, TARGETS))
    if not chosen:
        raise GuardError("Found no agent and no git repository.", f"Name one: {', '.join(TARGETS)}.")
    _for_each(chosen, step)
    if not dry_run:
        click.echo("Restart any agent that is running, then check with `pai-guard doctor`.")


@click.command()
@targets_argument
@_project_option
@_dry_run_option
def uninstall(targets: tuple[str, ...], project: bool, dry_run: bool) -> None:
    """Take the guard out of agents and git.

    With no name, out of all of them. Your rules and the journal stay.
    """
    from pai_guard.agents import setup
    from pai_guard.githooks import install as git_hooks

    here = project_place()
    place = here if project else here._replace(project="")

    def step(target: str) -> list[str]:
        if target != GIT:
            return setup.uninstall(target, place, dry_run)
        return git_hooks.uninstall(place.home, here.project, project, dry_run)

    if not _for_each(targets or TARGETS, step):
        click.echo(f"Nothing to remove {'in this project' if project else 'for the user; --project looks here'}.")


def _for_each(targets: Iterable[str], step: Callable[[str], list[str]]) -> bool:
    """One target's error does not hold up the others. Returns whether there was anything to say."""
    failed = said = False
    for target in dict.fromkeys(targets):
        try:
            lines = step(target)
        except GuardError as error:
            click.echo(f"pai-guard: {printable(str(error))}", err=True)
            failed = True
            continue
        if lines:
            click.echo("\n  ".join(map(printable, lines)))
            said = True
    if failed:
        sys.exit(2)
    return said
