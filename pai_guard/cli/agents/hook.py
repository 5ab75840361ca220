import os

import click

from pai_guard.enforce.person import AGENTS


@click.command()
@click.argument("agent", type=click.Choice(AGENTS))
def hook(agent: str) -> None:
    """Answer an agent's hook, whose payload is on standard input.

    This starts the same launcher that `install` writes into the agent's settings.
    """
    from pai_guard.agents.launcher import hook_command

    command = hook_command(agent)
    os.execv(command[0], command)
