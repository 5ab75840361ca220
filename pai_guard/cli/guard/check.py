import json
import os
import sys

import click

from pai_guard import limits
from pai_guard.verdict import Level

_STATUS = {Level.ALLOW: 0, Level.BLOCK: 1, Level.CONFIRM: 3}


@click.command()
@click.argument("command", required=False)
@click.option("--read", metavar="PATH", multiple=True, help="Judge reading this path.")
@click.option("--write", metavar="PATH", multiple=True, help="Judge writing this path.")
@click.option("--delete", metavar="PATH", multiple=True, help="Judge deleting this path.")
@click.option("--batch", is_flag=True, help='Judge JSON lines on stdin: {"command": ..., "cwd": ...}.')
@click.option("--cwd", metavar="FOLDER", help="Judge as if in this folder.")
@click.option("--json", "as_json", is_flag=True, help="Print the verdict as JSON.")
@click.option("--explain", is_flag=True, help="Also show the commands found, their effects and the rules' sources.")
def check(
    command: str | None, batch: bool, cwd: str | None, as_json: bool, explain: bool, **paths: tuple[str, ...]
) -> None:
    """Judge a command without running it.

    COMMAND is one quoted argument, or comes on stdin. The exit status is 0 for allow, 1 for block, 3 for confirm and
    2 for a usage or configuration error.
    """
    from pai_guard import api
    from pai_guard.cli.guard import verdicts

    accesses = [(operation, path) for operation in verdicts.OPERATIONS for path in paths[operation]]
    if len(accesses) + (command is not None) + batch > 1:
        raise click.UsageError("Give one of COMMAND, --read, --write, --delete and --batch, and only once.")
    if batch:
        from pai_guard.cli.guard.batch import judge_lines

        if explain:
            raise click.UsageError("--explain does not go with --batch.")
        sys.exit(judge_lines(api.context_at(cwd)))
    if accesses and not accesses[0][1]:
        raise click.UsageError("The path is empty.")
    verdict = api.check_file(*accesses[0], cwd=cwd) if accesses else api.check(_text(command), cwd=cwd)
    click.echo(json.dumps(verdicts.as_json(verdict, explain)) if as_json else verdicts.as_text(verdict, explain))
    for notice in verdict.notices:
        click.echo(f"pai-guard: {notice}", err=True)
    sys.exit(_STATUS[verdict.level])


def _text(command: str | None) -> str:
    if command not in (None, "-"):
        return command or ""
    if not sys.stdin or (command is None and sys.stdin.isatty()):
        raise click.UsageError('Give a command, as in: pai-guard check "rm -rf src"')
    # A character takes four bytes at most, so text that is cut short here is still past the limit.
    return os.fsdecode(sys.stdin.buffer.read(4 * limits.COMMAND_CHARACTERS + 4))
