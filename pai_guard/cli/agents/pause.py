import time

import click

from pai_guard.cli.duration import seconds_in
from pai_guard.enforce.person import require_person
from pai_guard.locations import home_folder


@click.command()
@click.argument("duration")
def pause(duration: str) -> None:
    """Stop refusing for a while, such as 30m; `off` ends the pause.

    It holds for all your projects and agents. Calls are still journaled, and tampering with the guard is still
    refused. Only a person at a terminal can start a pause.
    """
    from pai_guard.enforce.pause import LONGEST_SECONDS, pause_for

    seconds = 0 if duration == "off" else seconds_in(duration)
    if seconds > LONGEST_SECONDS:
        raise click.BadParameter("a pause lasts a day at most. For longer, put `mode: observe` in your rules.")
    if seconds:
        require_person("pai-guard pause")
    pause_for(home_folder(), seconds)
    until = time.strftime("%a %H:%M", time.localtime(time.time() + seconds))
    click.echo(
        f"Paused until {until}. `pai-guard pause off` ends it sooner." if seconds else "The guard is not paused."
    )
