"""Starting, resuming and stopping a run. All of it is for a person."""

import os
import shutil
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.loops import read_loops
from pai_guard.workflow.project import Project, checked_text
from pai_guard.workflow.ralph.runs import Limits, Run, State, Worker, editing_run, live_run, read_run, replacing_run
from pai_guard.workflow.ralph.steps import reached_limit

_LONGEST_TASK = 100_000
_KEPT_LOGS = 20
_STOP_SECONDS = 15


def begin(caller: Caller, task: str, worker: Worker, limits: Limits, verify: Sequence[str], lease: str = "") -> Run:
    """`lease` is held by the process that drives the run; one inside a conversation has `worker.session` instead."""
    caller.require_person("Starting Ralph")
    project, task = caller.project, checked_text(task, "task", _LONGEST_TASK)
    verify = [checked_text(check, "check") for check in verify]
    _refuse_blocked(caller, verify)
    loop = read_loops(project).current
    run_id = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}"
    run = Run(run_id, task, caller.folder, worker, limits, verify, loop.checks if loop else [], lease)
    with replacing_run(project) as runs:
        _refuse_second(runs[0] if runs else None)
        runs.append(run)
    _drop_old_logs(os.path.dirname(run.log_folder(project)))
    return run


def resumable(project: Project) -> Run:
    run = read_run(project)
    if run is None or run.state is State.DONE:
        raise GuardError("There is no unfinished run to resume.", "Start one with `pai-guard ralph TASK`.")
    _refuse_second(run)
    return run


def resume(caller: Caller, worker: Worker, limits: Mapping[str, Any], lease: str = "") -> Run:
    """`limits` holds the fields of Limits that are to change."""
    caller.require_person("Resuming Ralph")
    resumable(caller.project)
    with editing_run(caller.project) as run:
        _refuse_second(run)
        run.limits = replace(run.limits, **limits)
        if reached := reached_limit(run):
            raise GuardError(reached.reason, f"Resume with a higher {reached.option}.")
        run.worker, run.lease, run.state, run.reason, run.stop_requested = worker, lease, State.RUNNING, "", False
        run.unchanged = run.errors = 0
        run.waited = 0
    return run


def stop(caller: Caller) -> Run | None:
    """Returns the run once it has ended, or None if there was none to stop."""
    project = caller.project
    found = read_run(project)
    if found is None or not found.is_unfinished:
        return None
    caller.require_person("Stopping Ralph")
    with editing_run(project) as run:
        if run.state is State.RUNNING and not run.worker.session:
            run.stop_requested = True
        elif run.is_unfinished:
            run.end(State.STOPPED, "It was stopped.")
    deadline = time.monotonic() + _STOP_SECONDS
    while (live := live_run(project)) and live.stop_requested and time.monotonic() < deadline:
        time.sleep(0.05)
    return read_run(project)


def _refuse_second(run: Run | None) -> None:
    if run and run.state is State.RUNNING:
        hint = "End it with `pai-guard ralph stop`, or use another git worktree."
        raise GuardError(f"Ralph is already running in this work tree, on '{printable(run.task, 60)}'.", hint)


def _refuse_blocked(caller: Caller, checks: Sequence[str]) -> None:
    if not checks:
        return
    from pai_guard.api import Level, check

    for command in checks:
        if (verdict := check(command, cwd=caller.folder, env=caller.env)).level is Level.BLOCK:
            raise GuardError(f"The guard blocks this check, so it could never pass: {verdict.reason}")


def _drop_old_logs(folder: str) -> None:
    for name in sorted(os.listdir(folder))[: 1 - _KEPT_LOGS] if os.path.isdir(folder) else ():
        shutil.rmtree(os.path.join(folder, name), ignore_errors=True)
