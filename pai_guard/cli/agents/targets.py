"""What the guard can be installed into."""

from typing import TYPE_CHECKING

import click

from pai_guard.enforce.person import AGENTS

if TYPE_CHECKING:
    from pai_guard.agents.adapter import Place

GIT = "git"
TARGETS = (*AGENTS, GIT)

targets_argument = click.argument("targets", nargs=-1, type=click.Choice(TARGETS, case_sensitive=False))


def project_place() -> "Place":
    """The project around the current folder."""
    from pai_guard.agents.adapter import Place
    from pai_guard.api import context_at
    from pai_guard.machine.facts import Machine

    context = context_at()
    return Place(context.home, context.env, Machine(context).project.root)
