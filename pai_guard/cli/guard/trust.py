import click

from pai_guard.printable import counted, printable


@click.command()
@click.option("--revoke", is_flag=True, help="Forget what is trusted in this project.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask. A terminal is still needed.")
def trust(revoke: bool, yes: bool) -> None:
    """Accept the loosenings in this project's rule files.

    Until then, a project's files can only tighten the rules. A loosening that is added or changed later needs trust
    again. Only a person at a terminal can give it.
    """
    from pai_guard.api import context_at
    from pai_guard.enforce.person import require_person
    from pai_guard.machine.facts import Machine
    from pai_guard.policy import layers
    from pai_guard.policy import trust as pins

    machine = Machine(context_at())
    if revoke:
        pins.revoke(machine.home, {origin.owner for origin in layers.origins(machine)})
        click.echo("No loosening is trusted in this project now.")
        return
    require_person("pai-guard trust")
    loosenings = layers.load_rules(machine).loosenings
    for loosening, trusted in loosenings.items():
        click.echo(printable(f"{'trusted' if trusted else 'new':<8}{loosening.source}  {loosening.text}"))
    new = sum(not trusted for trusted in loosenings.values())
    if new and not yes and not click.confirm(f"Trust {counted(new, 'new loosening')}?"):
        raise SystemExit(1)
    pins.pin(machine.home, layers.origins(machine), loosenings)
    click.echo(f"{counted(len(loosenings), 'loosening')} trusted." if loosenings else "There is nothing to trust here.")
