import click


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
def trash(paths: tuple[str, ...]) -> None:
    """Delete files and folders so that `undo` can bring them back.

    They must lie inside the project, and the path rules apply. If one of them cannot be deleted or saved, none is
    deleted. Disposable folders, such as node_modules, are deleted without being saved.
    """
    from pai_guard.api import context_at
    from pai_guard.enforce.sandbox.inside import refuse_inside
    from pai_guard.enforce.undo import trash as trashing

    context = context_at()
    refuse_inside("pai-guard trash", context.home)
    entry = trashing.trash(paths, context)
    click.echo(f"Deleted. `pai-guard undo {entry.number}` brings it back." if entry else "Deleted; it was disposable.")
