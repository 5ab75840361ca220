import json
import os
import sys
import time
from typing import Any

import click

from pai_guard.printable import counted, printable
from pai_guard.resident import client

_NOT_RUNNING = "The resident process is not running."


@click.group()
def server() -> None:
    """Show or stop the process that makes judging fast.

    It starts when it is needed and exits when idle. To do without it, set `server: false` in a rule file.
    """


@server.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def status(as_json: bool) -> None:
    """Say whether it runs. The exit status is 0 if it does, and 1 if not."""
    facts = _ask(b"status")
    if as_json:
        click.echo(json.dumps({"running": bool(facts), **facts}))
    elif facts:
        click.echo(
            f"Running as process {facts['pid']} for {counted(facts['seconds'], 'second')}: "
            f"{counted(facts['calls'], 'call')}, at most {facts['peak_bytes'] / 1e6:.0f} MB.\n"
            f"It listens on {printable(facts['socket'])}, and exits after {facts['idle_seconds']:,} idle seconds."
        )
    else:
        click.echo(_NOT_RUNNING)
    sys.exit(0 if facts else 1)


@server.command()
def stop() -> None:
    """Stop it, once it has answered the calls in hand. The next call starts another."""
    facts = _ask(b"stop")
    deadline = time.monotonic() + client.TAKING_SECONDS
    while facts and os.path.exists(f"{facts['socket']}.lock") and time.monotonic() < deadline:
        time.sleep(0.005)
    click.echo(f"Stopped process {facts['pid']}." if facts else _NOT_RUNNING)


def _ask(service: bytes) -> dict[str, Any]:
    from pai_guard.resident.startup import await_server

    reply = client.ask(await_server(), [service])
    return json.loads(reply[0]) if reply else {}
