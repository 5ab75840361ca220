import click

from pai_guard.printable import counted


@click.command()
@click.argument("file")
def keys(file: str) -> None:
    """List the variable names in an env file, without their values."""
    from pai_guard.enforce.envnames import variable_names

    names, skipped = variable_names(file)
    for name in names:
        click.echo(name)
    if skipped:
        click.echo(
            f"pai-guard: left out {counted(len(skipped), 'line')}, from line {skipped[0]}: not NAME=value.", err=True
        )
