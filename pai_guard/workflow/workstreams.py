"""Lines of work in one work tree, each with a loop and a plan of its own. No branch is ever checked out."""

import os
import re
import time

from pai_guard.actions import Context
from pai_guard.errors import GuardError
from pai_guard.machine.facts import Machine
from pai_guard.machine.git import find_repository
from pai_guard.printable import printable
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.loops import DEFAULT_KEY, PHASES, Loop, Loops, Workstream, editing_loops, read_loops
from pai_guard.workflow.plan_file import is_ours, slug
from pai_guard.workflow.plans import locate
from pai_guard.workflow.project import Project, checked_text
from pai_guard.workflow.ralph.runs import live_run

_NOT_IN_A_BRANCH = re.compile(r"^[-/]|[\x00-\x20\x7f~^:?*\[\\]|\.\.|@\{|//|[/.]$")


def branch_note(project: Project, workstream: Workstream) -> str:
    """Empty if git is on the workstream's branch."""
    repository = find_repository(project.root, project.home) if workstream.branch else None
    if repository is None or (branch := repository.branch()) == workstream.branch:
        return ""
    place = f"on {branch}" if branch else "on no branch"
    return f"Git is {place}, not on the workstream's branch {workstream.branch}. Nothing was checked out."


def create(caller: Caller, name: str, branch: str = "", prd: str = "") -> Loops:
    """The new workstream is the active one."""
    name, branch = checked_text(name, "name", 100), branch.strip().removeprefix("refs/heads/")
    if not (key := slug(name)):
        raise GuardError(f"A workstream's name needs a letter or a digit: '{printable(name)}'.")
    if key == DEFAULT_KEY:
        raise GuardError(f"`{DEFAULT_KEY}` stands for the work outside any workstream.", "Choose another name.")
    if len(branch) > 250 or _NOT_IN_A_BRANCH.search(branch):
        raise GuardError(f"'{printable(branch, 60)}' cannot be the name of a git branch.")
    plan = prd and caller.project.relative(_plan_path(caller, prd))
    with editing_loops(caller.project) as loops:
        if any(each.id == key for each in loops.workstreams):
            raise GuardError(f"There is already a workstream {key}.", f"Use `pai-guard workstream switch {key}`.")
        if plan and plan in loops.all_plans:
            raise GuardError(f"{plan} is the plan of another workstream or loop.")
        _activate(caller, loops, key)
        loops.workstreams.append(Workstream(key, name, branch, plan, time.time()))
    return loops


def switch(caller: Caller, wanted: str) -> Loops:
    """A completed workstream is opened again."""
    with editing_loops(caller.project) as loops:
        _activate(caller, loops, DEFAULT_KEY if slug(wanted) == DEFAULT_KEY else _find(loops, wanted).id)
        if loops.workstream:
            loops.workstream.completed = None
    return read_loops(caller.project)


def complete(caller: Caller, wanted: str = "") -> tuple[Workstream, Loop | None]:
    """Returns it, and the unfinished loop that stays with it."""
    with editing_loops(caller.project) as loops:
        if (workstream := _find(loops, wanted) if wanted else loops.workstream) is None:
            raise GuardError("No workstream is active.", "Name one that `pai-guard workstream list` shows.")
        if (loop := loops.open.get(workstream.id)) and loop.checks:
            caller.require_person("Completing a workstream whose loop still has checks to pass")
        if workstream is loops.workstream:
            _activate(caller, loops, DEFAULT_KEY)
        workstream.completed = workstream.completed or time.time()
    return workstream, loop


def _find(loops: Loops, wanted: str) -> Workstream:
    if found := next((each for each in loops.workstreams if each.id == slug(wanted)), None):
        return found
    raise GuardError(f"There is no workstream '{printable(wanted, 60)}'.", "`pai-guard workstream list` lists them.")


def _plan_path(caller: Caller, prd: str) -> str:
    """One that does not exist yet is made by the first loop, if it is in `.pi/plans/`."""
    project = caller.project
    if path := locate(caller, prd):
        return path
    if "/" not in prd:
        prd = os.path.join(project.plans_folder, prd if prd.lower().endswith(".md") else f"{prd}.md")
    path = os.path.abspath(os.path.join(caller.folder, prd))
    if "\0" in path or not is_ours(project, project.relative(path)):
        raise GuardError(f"There is no plan {printable(path, 200)}.", "Name a file that exists, or one in .pi/plans/.")
    return path


def _activate(caller: Caller, loops: Loops, key: str) -> None:
    """The active loop holds the phase gate, and gives Ralph its checks."""
    if key != loops.key and live_run(caller.project):
        raise GuardError("Ralph is at work in the active workstream.", "End it first with `pai-guard ralph stop`.")
    if key != loops.key and caller.actor != "person" and loops.current and _is_gated(caller, loops.current):
        caller.require_person("Leaving a loop that the phase gate holds")
    loops.key = key


def _is_gated(caller: Caller, loop: Loop) -> bool:
    from pai_guard.policy.layers import load_rules

    is_early = PHASES.index(loop.phase) < PHASES.index("EXECUTE")
    return is_early and bool(load_rules(Machine(Context(caller.folder, caller.env))).settings["phaseGate"])
