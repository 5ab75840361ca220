import click

from pai_guard.errors import GuardError
from pai_guard.printable import printable


@click.command()
@click.argument("number", metavar="[ID]", required=False)
@click.option("--list", "lists", is_flag=True, help="Show the entries of this work tree, oldest first.")
@click.option("--diff", "compares", is_flag=True, help="Show what the undo would change, and change nothing.")
def undo(number: str | None, lists: bool, compares: bool) -> None:
    """Bring back what a call deleted or overwrote.

    Without ID, this takes the newest call that destroyed something; run it again to go further back. What an undo
    replaces is saved first, as an entry of its own.
    """
    from pai_guard.api import context_at
    from pai_guard.cli.undo import report
    from pai_guard.enforce.sandbox.inside import refuse_inside
    from pai_guard.enforce.undo.diff import diff
    from pai_guard.enforce.undo.restore import restore
    from pai_guard.machine.facts import Machine
    from pai_guard.machine.restorable import choose, tree_at
    from pai_guard.store.snapshots import Shelf

    if lists and (compares or number is not None):
        raise click.UsageError("--list takes no ID, and does not go with --diff.")
    machine = Machine(context_at())
    refuse_inside("pai-guard undo", machine.home)
    tree = tree_at(machine, machine.cwd)
    shelf = Shelf.of(machine.home, tree)
    if lists:
        nothing = f"Nothing is saved for {printable(tree)}. {report.elsewhere(machine.home, tree)}"
        click.echo("\n".join(report.listing(shelf, machine)) or nothing.strip())
        return
    chosen = choose(shelf, machine.home, number)
    if chosen is None:
        raise GuardError(f"There is nothing to undo in {tree}.", report.elsewhere(machine.home, tree))
    if compares:
        lines = [report.heading(chosen.entry), *diff(shelf, chosen.items, machine), *report.remainder(chosen, machine)]
    elif chosen.items or chosen.references or chosen.left_out:
        lines = list(report.restored(chosen, restore(shelf, chosen, machine), machine))
    else:
        lines = [report.heading(chosen.entry), "Everything is as it was saved."]
    click.echo("\n".join(lines))
