"""With `phaseGate` on, an agent may change only the plans until its loop reaches EXECUTE."""

from collections.abc import Iterable

from pai_guard.effects.model import BulkDelete, Change, Delete, Discard, Effect, Write
from pai_guard.enforce.request import Request
from pai_guard.machine.facts import Machine, is_within
from pai_guard.machine.work_tree import PLANS_FOLDER
from pai_guard.policy.disposable import Disposables
from pai_guard.policy.layers import load_rules
from pai_guard.verdict import Finding, Verdict

_RULE = "workflow.phase-gate"
_OPEN_PHASES = ("", "EXECUTE", "VERIFY")


def gate_findings(request: Request, verdicts: Iterable[Verdict]) -> list[Finding]:
    root, phase, run, _ = request.standing
    if phase in _OPEN_PHASES or not (request.context.agent or run):
        return []
    steps = [step for verdict in verdicts for step in verdict.steps if _changed(step.effect)]
    if not steps or not (rules := load_rules(machine := Machine(request.context))).settings["phaseGate"]:
        return []
    plans, products = machine.real(f"{root}/{PLANS_FOLDER}"), Disposables(rules.paths, machine)

    def is_gated(effect: Effect) -> bool:
        path = _changed(effect)
        makes_way = isinstance(effect, Write) and effect.change is Change.FOLDER and is_within(plans, path)
        is_free = is_within(path, plans) or (makes_way and path != root)
        return is_within(path, root) and not is_free and path not in products

    parts = dict.fromkeys(step.part for step in steps if is_gated(step.effect) and not rules.allows(step.part))
    return [finding for part in parts if (finding := rules.finding(_RULE, part, f"the loop is in {phase}"))]


def _changed(effect: Effect) -> str:
    match effect:
        case Write() | Delete(remote=False):
            return effect.path
        case BulkDelete():
            return effect.root
        case Discard():
            return effect.repository
    return ""
