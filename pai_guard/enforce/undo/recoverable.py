"""The `recoverable` setting: which refusals fall away once all that a call destroys is saved."""

from collections.abc import Iterator, Sequence

from pai_guard.effects.model import BulkDelete, Delete, Discard, Effect, Run, Step
from pai_guard.enforce.undo.plan import Plan
from pai_guard.errors import GuardError
from pai_guard.machine.facts import is_within
from pai_guard.machine.restorable import is_part_of_project
from pai_guard.policy.access import PathJudge
from pai_guard.shell.marks import is_known
from pai_guard.verdict import Verdict

# Not branches or stashes: only their ids are saved, and git may prune their commits.
_RULES = {"files.recursive-delete", "files.bulk-delete", "git.reset-hard", "git.clean", "git.discard"}
_LISTED_FINDINGS = 50


def may_be_recoverable(verdict: Verdict) -> bool:
    """A verdict that lists as many findings as it can may have others behind them."""
    return 0 < len(verdict.findings) < _LISTED_FINDINGS and all(each.rule in _RULES for each in verdict.findings)


def stays_in_sight(verdict: Verdict, plan: Plan) -> bool:
    """Whether every delete and discard is a known one, inside the project, of files that are there now."""
    discarding = {finding.part for finding in verdict.findings if finding.rule.startswith("git.")}
    for part, run, effects in _git_runs(verdict.steps):
        finding = plan.rules.finding(verdict.findings[0].rule, part)
        is_saved = any(isinstance(step.effect, Discard) for step in effects) and not run.args.has(
            "--recurse-submodules"
        )
        if finding and finding.part in discarding and not is_saved:
            return False
    if discarding and any(_brings_work_in(step.effect) for step in verdict.steps):
        return False
    return all(_is_local(step, plan) for step in verdict.steps)


def _brings_work_in(effect: Effect) -> bool:
    """What git will discard is listed before the call, and so without this."""
    if isinstance(effect, Run):
        return effect.program == "git" and effect.args.words[:2] in (["stash", "pop"], ["stash", "branch"])
    return isinstance(effect, Delete) and effect.moved


def _git_runs(steps: Sequence[Step]) -> Iterator[tuple[str, Run, Sequence[Step]]]:
    starts = [at for at, step in enumerate(steps) if isinstance(step.effect, Run)]
    for start, end in zip(starts, [*starts[1:], len(steps)], strict=False):
        run = steps[start].effect
        if isinstance(run, Run) and run.program == "git":
            yield steps[start].part, run, steps[start:end]


def _is_local(step: Step, plan: Plan) -> bool:
    def is_covered(path: str) -> bool:
        return (is_known(path) and is_part_of_project(plan.machine, path)) or path in plan.disposables

    match effect := step.effect:
        case Delete(recursive=True, moved=False, own=False):
            return not effect.remote and is_covered(effect.path)
        case BulkDelete():
            return all(map(is_covered, effect.paths))
        case Discard():
            is_own = any(is_within(effect.repository, tree) for tree in plan.machine.project.trees)
            return is_own and not _discards_protected(effect, plan)
    return True


def _discards_protected(effect: Discard, plan: Plan) -> bool:
    """`git clean -x` takes .env and untracked rule files along."""
    paths = PathJudge(plan.rules, plan.machine)
    try:
        deletes = (Delete(path, plan.machine.kind(path) == "folder", moved=True) for path in effect.files())
        return any(any(paths.objections(delete)) for delete in deletes)
    except GuardError:
        return True
