import math

import click

from pai_guard.cli.calling import command, text_argument
from pai_guard.cli.ralph.workers import agent_options, chosen_worker, program_for
from pai_guard.printable import printable
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.personas import PERSONAS, persona_prompt
from pai_guard.workflow.ralph.runs import Worker


@command()
@click.argument("persona", required=False)
@text_argument("task", "[TASK]")
@agent_options
def agent(
    caller: Caller, persona: str | None, task: str, agent: str | None, model: str | None, arguments: tuple[str, ...]
) -> None:
    """Give a task to a persona, or list the personas.

    Inside an agent this starts the turn. In a terminal it prints the prompt, or with --agent runs it.
    """
    if persona is None:
        caller.say("\n".join(f"{name:<11} {focus}" for name, focus in PERSONAS.items()))
        return
    prompt = persona_prompt(caller.project, persona, task)
    if agent or model or arguments:
        _run(caller, chosen_worker(agent, None, model, arguments), prompt)
    elif caller.start_turn:
        caller.start_turn(prompt)
    else:
        caller.say("\n".join(map(printable, prompt.expandtabs().splitlines())))


def _run(caller: Caller, worker: Worker, prompt: str) -> None:
    from pai_guard.workflow.process import Job
    from pai_guard.workflow.ralph.turns import Transcript, take_turn

    program = program_for(caller, worker, caller.folder)
    transcript = Transcript(lambda line: caller.say(printable(line.expandtabs())), lambda line: None)
    job = Job(program.argv(None), caller.folder, caller.env, math.inf, prompt)
    if error := take_turn(job, program, transcript, lambda: False).error:
        caller.say(f"{worker.agent} failed: {printable(error, 1000)}")
        raise click.exceptions.Exit(1)
