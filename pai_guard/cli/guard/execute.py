import click


@click.command("exec", context_settings={"allow_interspersed_args": False})
@click.option("-c", "script", metavar="STRING", help="Run this string with bash; ARGV then gives $0, $1 and so on.")
@click.option("--sandbox", is_flag=True, help="Have the kernel enforce the path rules. Needs Linux and bubblewrap.")
@click.argument("argv", nargs=-1, type=click.UNPROCESSED)
def execute(script: str | None, sandbox: bool, argv: tuple[str, ...]) -> None:
    """Run a command if the guard allows it.

    An allowed command keeps its streams, signals and exit status. No part of a refused one runs, and the exit status
    is 126. A command that needs confirming asks on the terminal, and is refused if there is none.
    """
    from pai_guard.resident.wrapper import run_program

    if script is not None:
        run_program(["bash", "-c", "--", script, *argv], sandbox)
    if not argv:
        raise click.UsageError("Give a command: pai-guard exec -- ARGV..., or pai-guard exec -c STRING.")
    run_program(argv, sandbox)
