"""Keeping a loop and its PRD in step. A fault in the file never stops the loop."""

import os
import re
import time
from itertools import count
from typing import TYPE_CHECKING

from pai_guard.errors import ConfigError, GuardError
from pai_guard.machine.work_tree import PLANS_FOLDER
from pai_guard.store.files import reporting
from pai_guard.store.user_files import read_text, write_text
from pai_guard.workflow.criteria import Criterion, merged, pair
from pai_guard.workflow.prd import Prd, one_line
from pai_guard.workflow.project import Project

if TYPE_CHECKING:
    from pai_guard.workflow.loops import Loop

LARGEST_BYTES = 1_000_000
_SECTIONS = "# Plan: {}\n\n## Context\n\n## Criteria\n\n## Decisions\n\n## Verification\n"


def slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", text[:200].lower()))[:50].rstrip("-")


def read_prd(path: str) -> Prd:
    if not os.path.isfile(path):
        raise ConfigError(f"The plan {path} is not a file.")
    with reporting("read", path):
        if os.path.getsize(path) > LARGEST_BYTES:
            raise ConfigError(f"The plan {path} is larger than {LARGEST_BYTES:,} bytes.")
    if "\0" in (text := read_text(path)):
        raise ConfigError(f"{path} is not UTF-8 text.", "Save it as UTF-8.")
    return Prd(text)


def is_ours(project: Project, plan: str) -> bool:
    """Only Markdown in `.pi/plans/` is written, and never through a link, which a clone could aim anywhere."""
    path = os.path.join(project.root, plan)
    return plan.startswith(f"{PLANS_FOLDER}/") and plan.lower().endswith(".md") and os.path.realpath(path) == path


def unused_name(project: Project, task: str, taken: set[str]) -> str:
    stem = f"{PLANS_FOLDER}/{slug(task) or 'plan'}"
    names = (f"{stem}{f'-{number}' if number > 1 else ''}.md" for number in count(1))
    return next(name for name in names if name not in taken and not os.path.lexists(os.path.join(project.root, name)))


def take_edits(project: Project, loop: "Loop") -> None:
    path, loop.plan_fault = os.path.join(project.root, loop.plan), ""
    try:
        if loop.plan and os.path.exists(path):
            loop.criteria = merged(read_prd(path).entries, loop.criteria)
    except GuardError as error:
        loop.plan_fault = str(error)


def write_plan(project: Project, loop: "Loop", phase: str = "", dropped: Criterion | None = None) -> None:
    """A plan that has gone, as on another branch, is made again."""
    if loop.plan and is_ours(project, loop.plan):
        try:
            _write(os.path.join(project.root, loop.plan), loop, phase or loop.phase.lower(), dropped)
        except GuardError as error:
            loop.plan_fault = str(error)
    elif loop.plan.startswith(f"{PLANS_FOLDER}/"):
        loop.plan_fault = f"{loop.plan} is not kept up to date, since it is behind a symbolic link or not Markdown."


def _write(path: str, loop: "Loop", phase: str, dropped: Criterion | None) -> None:
    is_new = not os.path.exists(path)
    prd = Prd(_SECTIONS.format(one_line(loop.task)[:200])) if is_new else read_prd(path)
    paired, left = pair(prd.entries, [*loop.criteria, *filter(None, [dropped])])
    for entry, criterion in zip(prd.entries, paired, strict=True):
        if criterion and criterion is dropped:
            prd.remove(entry)
        elif criterion:
            prd.relabel(entry, criterion.id, criterion.is_done)
    prd.add([(each.id, each.text, each.is_done) for each in left if each is not dropped])
    values: dict[str, str | int] = {
        "task": loop.task,
        "slug": os.path.splitext(os.path.basename(path))[0],
        "effort": loop.effort,
        "phase": phase,
        "progress": loop.progress,
        "started": _stamp(loop.started),
        "updated": _stamp(time.time()),
        "version": 1,
    }
    prd.set_front_matter(values, unless_present=("task", "slug", "started", "version"))
    write_text(path, text := prd.text())
    # Read back, since a code block that was left open can swallow a new line.
    for criterion in filter(None, pair(Prd(text).entries, loop.criteria)[0]):
        criterion.is_in_plan = True


def _stamp(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))
