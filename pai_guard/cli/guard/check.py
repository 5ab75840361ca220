import json
import os
import sys
from typing import Any, Literal

import click

from pai_guard import limits
from pai_guard.actions import Command, Context, FileAccess
from pai_guard.errors import GuardError
from pai_guard.verdict import Level

_OPERATIONS: tuple[Literal["read", "write", "delete"], ...] = ("read", "write", "delete")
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
def check(**options: Any) -> None:
    """Judge a command without running it.

    COMMAND is one quoted argument, or comes on stdin. The exit status is 0 for allow, 1 for block, 3 for confirm and
    2 for a usage or configuration error.
    """
    from pai_guard.api import context_at
    from pai_guard.resident.startup import start_server

    _accesses(options)
    if options["batch"]:
        from pai_guard.cli.guard.batch import judge_lines

        if options["explain"]:
            raise click.UsageError("--explain does not go with --batch.")
        sys.exit(judge_lines(context_at(options["cwd"])))
    if _needs_input(options):
        options["command"] = _input(options["command"])
    context = context_at(options["cwd"])
    status, output, notices = _report(options, context)
    click.echo(output, nl=False)
    click.echo(notices, nl=False, err=True)
    start_server(context.cwd)
    sys.exit(status)


def check_for_caller(arguments: list[str], cwd: str, env: dict[str, str]) -> tuple[int, str, str] | None:
    """In the resident process: the exit status and both outputs. None for all but a verdict on the arguments alone."""
    from pai_guard.api import context_at

    try:
        options = check.make_context("check", arguments, help_option_names=[]).params
        if options["batch"] or _needs_input(options) or (options["cwd"] or "").startswith("~"):
            return None
        folder = options["cwd"]
        return _report(options, Context(cwd, env) if folder is None else context_at(os.path.join(cwd, folder), env))
    except (click.ClickException, GuardError):
        return None


def _report(options: dict[str, Any], context: Context) -> tuple[int, str, str]:
    from pai_guard.cli.guard import verdicts
    from pai_guard.enforce.undo.safety_net import foresee

    verdict = foresee(next(iter(_accesses(options)), Command(options["command"])), context)
    explain = options["explain"]
    output = (
        json.dumps(verdicts.as_json(verdict, explain)) if options["as_json"] else verdicts.as_text(verdict, explain)
    )
    return _STATUS[verdict.level], f"{output}\n", "".join(f"pai-guard: {notice}\n" for notice in verdict.notices)


def _accesses(options: dict[str, Any]) -> list[FileAccess]:
    accesses = [FileAccess(operation, path) for operation in _OPERATIONS for path in options[operation]]
    if len(accesses) + (options["command"] is not None) + options["batch"] > 1:
        raise click.UsageError("Give one of COMMAND, --read, --write, --delete and --batch, and only once.")
    if accesses and not accesses[0].path:
        raise click.UsageError("The path is empty.")
    return accesses


def _needs_input(options: dict[str, Any]) -> bool:
    return options["command"] in (None, "-") and not _accesses(options)


def _input(command: str | None) -> str:
    if not sys.stdin or (command is None and sys.stdin.isatty()):
        raise click.UsageError('Give a command, as in: pai-guard check "rm -rf src"')
    # A character takes four bytes at most, so text that is cut short here is still past the limit.
    script = sys.stdin.buffer.read(4 * limits.COMMAND_CHARACTERS + 8)
    return script.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")
