"""`check --batch`: one line out for each line in."""

import json
import os
import sys
from collections.abc import Iterator

import click

from pai_guard import limits
from pai_guard.actions import Command, Context
from pai_guard.api import context_at
from pai_guard.cli.guard.verdicts import summary
from pai_guard.cli.main import ERROR_STATUS
from pai_guard.enforce.undo.safety_net import foresee
from pai_guard.errors import ConfigError, GuardError
from pai_guard.printable import printable
from pai_guard.verdict import Finding, Level, Verdict

# JSON can spend twelve bytes on one character.
_LINE_BYTES = 16 * limits.COMMAND_CHARACTERS


def judge_lines(context: Context) -> int:
    """Returns the exit status."""
    status, noticed = 0, set()
    for number, line in enumerate(_lines(), 1):
        try:
            verdict = foresee(*_request(line, context))
        except ConfigError as error:
            status, verdict = ERROR_STATUS, _refusal("guard.config", str(error))
        except GuardError as error:
            verdict = _refusal("guard.input", f"Line {number}: {error}")
        print(json.dumps(summary(verdict)), flush=True)
        for notice in verdict.notices:
            if notice not in noticed:
                noticed.add(notice)
                click.echo(f"pai-guard: {notice}", err=True)
    return status


def _lines() -> Iterator[bytes]:
    while sys.stdin and (line := sys.stdin.buffer.readline(_LINE_BYTES)):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(_LINE_BYTES)
        yield line


def _request(line: bytes, context: Context) -> tuple[Command, Context]:
    if len(line) >= _LINE_BYTES:
        raise GuardError(f"longer than {_LINE_BYTES:,} bytes.")
    try:
        request = json.loads(line.strip())
    except (ValueError, RecursionError) as error:
        raise GuardError(f"not valid JSON: {getattr(error, 'msg', error)}.") from None
    if not isinstance(request, dict) or not isinstance(request.get("command"), str):
        raise GuardError('not an object with a string under "command".')
    cwd = request.get("cwd")
    if cwd is None:
        return Command(request["command"]), context
    if not isinstance(cwd, str) or "\0" in cwd:
        raise GuardError('"cwd" is not a path.')
    folder = cwd if f"{cwd}/".startswith("~/") else os.path.join(context.cwd, cwd)
    return Command(request["command"]), context_at(folder, context.env)


def _refusal(rule: str, fault: str) -> Verdict:
    return Verdict((Finding(Level.BLOCK, rule, "", printable(fault)),))
