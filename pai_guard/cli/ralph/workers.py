"""The options that say what does the work."""

from typing import TYPE_CHECKING

import click

from pai_guard.cli.calling import Function
from pai_guard.enforce.person import AGENTS
from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.ralph.runs import Worker

if TYPE_CHECKING:
    from pai_guard.workflow.ralph.turns import Program


def agent_options(function: Function) -> Function:
    for option in (
        click.option("--agent-arg", "arguments", multiple=True, metavar="WORD", help="Pass a word on to the agent."),
        click.option("--model", metavar="NAME", help="The agent's model, as the agent names it."),
        click.option("--agent", type=click.Choice(AGENTS, case_sensitive=False), help="Start this agent."),
    ):
        function = option(function)
    return function


def chosen_worker(agent: str | None, command: str | None, model: str | None, arguments: tuple[str, ...]) -> Worker:
    if command is not None and (agent or model or arguments or not command.strip()):
        raise click.UsageError("--command needs a command, and goes with none of --agent, --model and --agent-arg.")
    return Worker(agent or "", command or "", [*(["--model", model] if model else []), *arguments])


def program_for(caller: Caller, worker: Worker, folder: str) -> "Program":
    """Fills in the worker's agent, if it names neither one nor a command."""
    from pai_guard.agents.adapter import Place
    from pai_guard.agents.headless import default_agent, guarded_program, lapses
    from pai_guard.enforce.wrapper import find_bash
    from pai_guard.workflow.ralph.turns import shell_program

    caller.require_person("Starting an agent")
    if not caller.has_own_process:
        raise GuardError("Another agent cannot be started from inside a conversation.", "Run this in a terminal.")
    if worker.command:
        return shell_program(find_bash(caller.env), worker.command)
    place = Place(caller.project.home, caller.env, folder)
    worker.agent = worker.agent or default_agent(place)
    for warning in lapses(place):
        caller.say(f"Warning: {printable(warning)}")
    return guarded_program(worker.agent, worker.arguments, place)
