"""The `recoverable` setting: which refusals fall away once all that a call destroys is saved."""

from collections.abc import Iterator, Sequence

from pai_guard.effects.model import BulkDelete, Delete, Discard, Run, Step
from pai_guard.enforce.undo.plan import Plan
from pai_guard.machine.facts import is_within
from pai_guard.machine.restorable import is_in_project
from pai_guard.shell.marks import is_known
from pai_guard.verdict import Verdict

# Not branches or stashes: only their ids are saved, and git may prune their commits.
_RULES = {"files.recursive-delete", "files.bulk-delete", "git.reset-hard", "git.clean", "git.discard"}
_LISTED_FINDINGS = 50


def may_be_recoverable(verdict: Verdict) -> bool:
    """A verdict that lists as many findings as it can may have others behind them."""
    return 0 < len(verdict.findings) < _LISTED_FINDINGS and all(each.rule in _RULES for each in verdict.findings)


def stays_in_sight(verdict: Verdict, plan: Plan) -> bool:
    """Whether every delete and discard is a known one, inside the project."""
    discarding = {finding.part for finding in verdict.findings if finding.rule.startswith("git.")}
    for part, run, effects in _git_runs(verdict.steps):
        finding = plan.rules.finding(verdict.findings[0].rule, part)
        is_saved = any(isinstance(step.effect, Discard) for step in effects) and not run.args.has(
            "--recurse-submodules"
        )
        if finding and finding.part in discarding and not is_saved:
            return False
    return all(_is_local(step, plan) for step in verdict.steps)


def _git_runs(steps: Sequence[Step]) -> Iterator[tuple[str, Run, Sequence[Step]]]:
    starts = [at for at, step in enumerate(steps) if isinstance(step.effect, Run)]
    for start, end in zip(starts, [*starts[1:], len(steps)], strict=False):
        run = steps[start].effect
        if isinstance(run, Run) and run.program == "git":
            yield steps[start].part, run, steps[start:end]


def _is_local(step: Step, plan: Plan) -> bool:
    def is_covered(path: str) -> bool:
        return (is_known(path) and is_in_project(plan.machine, path)) or path in plan.disposables

    match effect := step.effect:
        case Delete(recursive=True, moved=False, own=False):
            return not effect.remote and is_covered(effect.path)
        case BulkDelete():
            return all(map(is_covered, effect.paths))
        case Discard():
            return any(is_within(effect.repository, tree) for tree in plan.machine.project.trees)
    return True
