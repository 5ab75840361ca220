import sys
import time
from contextlib import suppress

import click

from pai_guard.cli.calling import command, json_option, report
from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.status import read_state, status_data, status_lines, widget_lines

# With wrapping off, each line takes one row however narrow the pane is.
_REDRAW = "\x1b[?7l\x1b[H{}\x1b[K\x1b[J\x1b[?7h"


@command()
@json_option
def status(caller: Caller, as_json: bool) -> None:
    """Show the mission, goals, loop, Ralph run, ratings, learnings, budget and advisor."""
    from pai_guard.advisor.overview import summary

    state, (advisor, advisors_lines) = read_state(caller), summary(caller)
    report(caller, as_json, status_data(state) | {"advisor": advisor}, status_lines(state) + advisors_lines)


@command()
@click.option("--watch", is_flag=True, help="Keep it up to date until Ctrl-C, as in a tmux pane.")
@json_option
def widget(caller: Caller, watch: bool, as_json: bool) -> None:
    """Show the state in a few lines."""
    if watch:
        if not caller.has_own_process or as_json:
            raise click.UsageError("--watch is for a terminal, and does not go with --json.")
        with suppress(KeyboardInterrupt):
            _watch(caller)
    elif (lines := widget_lines(caller)) or as_json:
        report(caller, as_json, lines, lines)


@command()
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
def reset(caller: Caller, yes: bool) -> None:
    """Clear the mission, goals, loops, ratings and learnings, keeping a backup. For a person only."""
    from pai_guard.workflow.reset import reset as reset_state

    backup = reset_state(caller, yes)
    caller.say(f"Cleared. The backup is in {printable(backup)}." if backup else "Nothing was changed.")


def _watch(caller: Caller) -> None:
    shown = None
    while True:
        try:
            lines = widget_lines(caller) or ["No mission, goals or loop yet."]
        except GuardError as error:
            lines = [printable(str(error))]
        if sys.stdout.isatty():
            click.echo(_REDRAW.format("\x1b[K\n".join(lines)), nl=False)
        elif lines != shown:
            click.echo("\n".join([*lines, ""]))
        shown = lines
        time.sleep(1)
