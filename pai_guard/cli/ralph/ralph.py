import signal
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

from pai_guard.cli.calling import command, json_option, report, text_argument
from pai_guard.cli.duration import seconds_in
from pai_guard.cli.ralph.workers import agent_options, chosen_worker, program_for
from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.ralph.runs import EXIT_STATUSES, Limits, Run, State, Worker, read_run

_ACTIONS = ("status", "stop", "resume")


def _seconds(ctx: click.Context, parameter: click.Parameter, text: str | None) -> float | None:
    seconds = None if text is None else seconds_in(text)
    if seconds == 0 and parameter.name != "wait_seconds":
        raise click.BadParameter("it must be longer than that.")
    return seconds


def _dollars(ctx: click.Context, parameter: click.Parameter, dollars: float | None) -> float | None:
    if dollars is not None and not 0 < dollars < float("inf"):
        raise click.BadParameter("it must be an amount above 0.")
    return dollars


def _time_option(name: str, field: str, description: str) -> Callable[[Any], Any]:
    return click.option(name, field, metavar="TIME", callback=_seconds, help=description)


@command(strict_options=True)
@text_argument("task", "TASK|status|stop|resume")
@agent_options
@click.option("--command", "shell", metavar="COMMAND", help="Run this instead of an agent, with the prompt on stdin.")
@click.option("--verify", multiple=True, metavar="COMMAND", help="It is done only when this succeeds.")
@click.option("--max-iterations", "iterations", type=click.IntRange(1), metavar="N", help="[default: 50]")
@_time_option("--iteration-time", "iteration_seconds", "For one turn, and for each check. [default: 30m]")
@_time_option("--max-time", "seconds", "For the whole run. [default: 8h]")
@click.option("--max-cost", "cost", type=float, callback=_dollars, metavar="USD", help="As the agent reports it.")
@_time_option("--max-wait", "wait_seconds", "For a rate limit to lift. [default: 5h]")
@json_option
def ralph(
    caller: Caller,
    task: str,
    agent: str | None,
    model: str | None,
    arguments: tuple[str, ...],
    shell: str | None,
    verify: tuple[str, ...],
    as_json: bool,
    **limits: Any,
) -> None:
    """Give a fresh agent the same task again and again, until it is done.

    The exit status tells the ending: 0 done, 2 not started, 3 out of iterations, 4 no change in three iterations,
    5 the same error five times, 6 out of time, 7 out of money, 8 rate limit, 9 stopped, 10 paused, 130 interrupted.
    """
    limits = {name: value for name, value in limits.items() if value is not None}
    worker, action = chosen_worker(agent, shell, model, arguments), _action(task)
    has_settings = bool(limits or verify) or worker != Worker()
    if action in ("status", "stop") or not (task or has_settings):
        if has_settings:
            raise click.UsageError(f"`ralph {action}` takes no option but --json.")
        _show_or_stop(caller, action == "stop", as_json)
    elif action == "resume" and verify:
        raise click.UsageError("A run keeps the checks that it began with.")
    elif caller.start_turn and caller.session and worker == Worker():
        _inside(caller, None if action else task, limits, verify)
    else:
        watcher = replace(caller, say=lambda text: click.echo(text, err=True)) if as_json else caller
        run = _outside(watcher, None if action else task, worker, limits, verify)
        report(caller, as_json, run.report(caller.project), _lines(caller, run))
        raise click.exceptions.Exit(EXIT_STATUSES[run.state])


def _action(task: str) -> str:
    """Empty for a task. A slip such as `stpo` must not become one."""
    from difflib import get_close_matches

    first, *rest = task.lower().split() or [""]
    if rest or first in _ACTIONS:
        return "" if rest else first
    if near := get_close_matches(first[:40], _ACTIONS, n=1, cutoff=0.7):
        raise GuardError(f"'{printable(task, 40)}' does not look like a task.", f"Did you mean `ralph {near[0]}`?")
    if first in ("help", "cancel", "abort", "quit", "pause", "start", "continue"):
        raise GuardError(f"'{task}' does not look like a task.", "See `pai-guard ralph --help`.")
    return ""


def _show_or_stop(caller: Caller, stops: bool, as_json: bool) -> None:
    if stops:
        from pai_guard.workflow.ralph.control import stop

        run = stop(caller)
    else:
        run = read_run(caller.project)
    lines = _lines(caller, run) if run else ["Ralph is not running here."]
    report(caller, as_json, run and run.report(caller.project), lines)


def _inside(caller: Caller, task: str | None, limits: dict[str, Any], verify: tuple[str, ...]) -> None:
    """Starts the first turn. Whatever sees the conversation's turns end drives the rest."""
    from pai_guard.workflow.ralph import control, steps

    worker = Worker(caller.agent, session=caller.session)
    if task is None:
        run = control.resume(caller, worker, limits)
    else:
        run = control.begin(caller, task, worker, Limits(**limits), verify)
    run, prompt = steps.start_iteration(caller, run)
    caller.say("\n".join(_lines(caller, run)))
    if prompt and caller.start_turn:
        caller.start_turn(prompt)


def _outside(caller: Caller, task: str | None, worker: Worker, limits: dict[str, Any], verify: tuple[str, ...]) -> Run:
    """With no task, it resumes."""
    from pai_guard.store.lease import lease
    from pai_guard.workflow.ralph import control
    from pai_guard.workflow.ralph.outside import Driver

    if task == "":
        raise GuardError("Give the text of the task.")
    former = control.resumable(caller.project) if task is None else None
    if former and not (worker.agent or worker.command):
        worker = replace(former.worker, session="", arguments=worker.arguments or former.worker.arguments)
    program = program_for(caller, worker, former.folder if former else caller.folder)
    if limits.get("cost", former and former.limits.cost) and not program.reports_cost:
        raise GuardError(
            f"{worker.agent or 'A command'} reports no cost, so --max-cost could not hold.", "Use --max-time."
        )
    is_interrupted = _noting_signals()
    with lease(caller.project.protected("")) as held:
        if task is None:
            run = control.resume(caller, worker, limits, held)
        else:
            run = control.begin(caller, task, worker, Limits(**limits), verify, held)
        caller.say(printable(f"Ralph runs {worker.agent or worker.command}. Logs: {run.log_folder(caller.project)}"))
        return Driver(caller, run, program, is_interrupted).drive()


def _noting_signals() -> Callable[[], bool]:
    received: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) is not signal.SIG_IGN:  # As under nohup.
            signal.signal(number, lambda number, frame: received.append(number))
    return lambda: bool(received)


def _lines(caller: Caller, run: Run) -> list[str]:
    lines = [run.headline, printable(run.reason)]
    if run.state not in (State.RUNNING, State.DONE):
        lines.append("`pai-guard ralph resume` goes on with it.")
    if not run.worker.session:
        lines.append(printable(f"Logs: {run.log_folder(caller.project)}"))
    return list(filter(None, lines))
