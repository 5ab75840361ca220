"""A recursive delete that can be undone."""

import os
import shlex
import shutil
from collections.abc import Sequence

from pai_guard.actions import Command, Context
from pai_guard.effects.model import Delete
from pai_guard.enforce.undo.plan import Plan
from pai_guard.enforce.undo.saving import save
from pai_guard.enforce.undo.targets import Target
from pai_guard.errors import GuardError
from pai_guard.machine.facts import Machine
from pai_guard.policy.judge import judge
from pai_guard.policy.layers import load_rules
from pai_guard.store.files import reporting
from pai_guard.store.snapshots import Entry

_NOTHING_DELETED = "Nothing was deleted."


def trash(words: Sequence[str], context: Context) -> Entry | None:
    """All of the paths or none. There is no entry if they were all disposable."""
    for word in words:
        if not word or not os.path.lexists(os.path.join(context.cwd, word)):
            raise GuardError(f"'{word}' does not exist.", _NOTHING_DELETED)
    verdict = judge(Command(shlex.join(["pai-guard", "trash", "--", *words])), context)
    if verdict.findings:
        raise GuardError(f"{verdict.reason} [{verdict.rule}]", _NOTHING_DELETED)
    targets = [Target(step, step.effect.path, True) for step in verdict.steps if isinstance(step.effect, Delete)]
    machine = Machine(context)
    plan = Plan(machine, load_rules(machine)).add(targets)
    if fault := plan.fault(counts_logs=True):
        raise GuardError(f"Not all of it can be saved: {fault[1].rstrip('.')}.", _NOTHING_DELETED)
    entry = save(plan, shlex.join(["pai-guard", "trash", *words]), "trash")
    for _, path, _ in targets:
        with reporting("delete", path):
            if os.path.isdir(path) and not os.path.islink(path):
                shutil.rmtree(path)
            elif os.path.lexists(path):
                os.unlink(path)
    return entry
