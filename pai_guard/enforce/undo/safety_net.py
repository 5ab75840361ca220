"""Undo's part in a decision. A call that destroys nothing loads no more of it than this."""

from typing import TYPE_CHECKING

from pai_guard.actions import Action, Context
from pai_guard.effects.model import Step
from pai_guard.enforce.undo.targets import targets_of
from pai_guard.lazy import lazy
from pai_guard.machine.facts import Machine
from pai_guard.policy.judge import judge
from pai_guard.policy.layers import load_rules
from pai_guard.printable import printable
from pai_guard.store.files import StoreError
from pai_guard.verdict import Level, Verdict

if TYPE_CHECKING:
    from pai_guard.enforce.undo.plan import Plan

_RULE = "undo.cannot-save"


def foresee(action: Action, context: Context) -> Verdict:
    """The verdict that a hook or the wrapper would reach, with nothing saved."""
    return SafetyNet(judge(action, context), context).verdict


class SafetyNet:
    def __init__(self, judged: Verdict, context: Context) -> None:
        self._judged = judged
        self._context = context

    @lazy
    def verdict(self) -> Verdict:
        """The rules' verdict, stricter where something cannot be saved, and laxer under `recoverable`."""
        judged = self._judged
        if judged.findings and self._is_recoverable():
            return judged._replace(findings=())
        if judged.level is Level.BLOCK or not self._plan:
            return judged
        fault = self._plan.fault()
        return self._objecting(self._plan, *fault) if fault else judged

    def save(self, command: str, via: str) -> Verdict:
        """Save all that can be. Returns the verdict, which is another if the store has failed."""
        if self._plan:
            from pai_guard.enforce.undo.saving import save

            try:
                save(self._plan, command, via)
            except StoreError as error:
                step = self._plan.first_of_worth()
                return self._objecting(self._plan, step, str(error)) if step else self._judged
        return self.verdict

    @lazy
    def _plan(self) -> "Plan | None":
        targets = targets_of(self._judged.steps)
        return self._empty_plan.add(targets) if targets else None

    @lazy
    def _empty_plan(self) -> "Plan":
        from pai_guard.enforce.undo.plan import Plan

        machine = Machine(self._context)
        return Plan(machine, load_rules(machine))

    def _is_recoverable(self) -> bool:
        if self._judged.findings[0].is_tampering or not load_rules(Machine(self._context)).settings["recoverable"]:
            return False
        from pai_guard.enforce.undo.recoverable import may_be_recoverable, stays_in_sight

        if not may_be_recoverable(self._judged) or not stays_in_sight(self._judged, self._empty_plan):
            return False
        return not (self._plan and self._plan.fault(counts_logs=True))

    def _objecting(self, plan: "Plan", step: Step, detail: str) -> Verdict:
        finding = plan.rules.finding(_RULE, step.part, detail)
        if not finding or any(map(plan.rules.allows, (step.part, *step.within))):
            return self._judged
        finding = finding._replace(within=printable(step.within[0], 80) if step.within else "", line=step.line)
        findings = sorted((*self._judged.findings, finding), key=lambda each: -each.level.strictness)
        return self._judged._replace(findings=tuple(findings))
