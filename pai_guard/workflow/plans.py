"""The project's plans: Markdown files that people and agents edit, and commit."""

import os
from pathlib import Path
from typing import NamedTuple

from pai_guard.actions import Context, FileAccess
from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.store.files import reporting
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.criteria import Criterion, merged
from pai_guard.workflow.loops import Loops, read_loops
from pai_guard.workflow.plan_file import read_prd
from pai_guard.workflow.project import Project

_PAI_FILE = "PRD.md"
_MOST_CRITERIA = 500


class Plan(NamedTuple):
    name: str
    task: str
    criteria: list[Criterion]


def list_plans(project: Project) -> list[str]:
    """Their names within the folder, which is made if it is missing."""
    with reporting("write", project.plans_folder):
        os.makedirs(project.plans_folder, exist_ok=True)
    return plan_names(project)


def plan_names(project: Project) -> list[str]:
    folder = Path(project.plans_folder)
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return sorted(str(path.relative_to(folder)) for path in files)


def locate(caller: Caller, name: str) -> str | None:
    """A path, a name in `.pi/plans/` or the slug of a PAI plan. An agent gets no file that it may not read."""
    given = os.path.join(caller.home, name[2:]) if name.startswith("~/") else name
    folders = (caller.folder, caller.project.root, caller.project.plans_folder, *_pai_work_folders(caller))
    paths = (os.path.join(folder, given) + ending for folder in folders for ending in ("", ".md", f"/{_PAI_FILE}"))
    path = next(filter(os.path.isfile, paths), None)
    return path and _readable(caller, os.path.abspath(path))


def find_plan(caller: Caller, name: str = "") -> Plan:
    """Without a name: the open loop's, else the active workstream's, else the one that was changed last."""
    project, loops = caller.project, read_loops(caller.project)
    path = locate(caller, name) if name else _current(caller, loops)
    if path is None:
        hint = "Give its path, or a name that `pai-guard plans` lists."
        raise GuardError(f"There is no plan '{printable(name, 200)}'.", hint)
    shown, loop = project.relative(path), loops.current
    if loop and (not name or path == os.path.join(project.root, loop.plan)):
        if loop.plan_fault and not loop.criteria:
            raise GuardError(loop.plan_fault)
        plan = Plan(loop.plan or "the open loop", loop.task, loop.criteria)
    else:
        prd = read_prd(path)
        plan = Plan(shown, prd.task, merged(prd.entries, ()))
    if not plan.criteria:
        raise GuardError(f"There are no criteria in {plan.name}.", "Write each as `- [ ] ISC-1: ...`.")
    if len(plan.criteria) > _MOST_CRITERIA:
        raise GuardError(f"There are more than {_MOST_CRITERIA} criteria in {plan.name}.", "Split the plan.")
    return plan


def _current(caller: Caller, loops: Loops) -> str:
    project = caller.project
    if loops.current or loops.plan:
        return _readable(caller, os.path.join(project.root, loops.plan))
    if loops.workstream:
        raise GuardError(
            f"The workstream {loops.key} has no plan.", "Start one with `pai-guard loop TASK`, or name one."
        )
    others = {os.path.join(project.root, plan) for plan in loops.all_plans}
    own = [os.path.join(project.plans_folder, name) for name in plan_names(project) if name.lower().endswith(".md")]
    for paths in (own, *(map(str, Path(folder).glob(f"*/{_PAI_FILE}")) for folder in _pai_work_folders(caller))):
        if found := [path for path in paths if path not in others and os.path.isfile(path)]:
            return _readable(caller, max(found, key=os.path.getmtime))
    raise GuardError("There is no plan to check.", "Start one with `pai-guard loop TASK`, or name a file.")


def _pai_work_folders(caller: Caller) -> list[str]:
    roots = (caller.project.root, caller.pai_folder or os.path.join(caller.home, ".claude"))
    return [os.path.join(root, "MEMORY", "WORK") for root in roots]


def _readable(caller: Caller, path: str) -> str:
    if caller.actor == "agent" and os.path.isfile(path):
        from pai_guard.policy.judge import judge

        if (verdict := judge(FileAccess("read", path), Context(caller.folder, caller.env))).findings:
            raise GuardError(verdict.reason)
    return path
