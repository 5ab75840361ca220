"""The one way in: every entry point gets its verdict here."""

from collections.abc import Iterator
from functools import partial

from pai_guard.actions import Action, Command, Context, FileAccess
from pai_guard.effects.model import BulkDelete, Delete, Hazard, Read, Run, Sql, Step, Write
from pai_guard.effects.walk import Walker
from pai_guard.errors import ConfigError, LimitError, ParseError
from pai_guard.machine.facts import Machine
from pai_guard.policy.access import PathJudge
from pai_guard.policy.allowances import Allowances
from pai_guard.policy.layers import load_rules
from pai_guard.policy.protection import Protections
from pai_guard.policy.ruleset import RuleSet
from pai_guard.printable import printable
from pai_guard.verdict import Finding, Level, Verdict

_MOST_FINDINGS = 50


def judge(action: Action, context: Context) -> Verdict:
    """Raises ConfigError for a broken rule file. Any other fault is a refusal."""
    try:
        machine = Machine(context)
        rules = load_rules(machine)
        steps = _steps(action, rules, machine)
        findings = sorted(_findings(action, steps, rules, machine), key=lambda finding: -finding.level.strictness)
        # Tampering must stay in sight however many other findings there are.
        kept = [finding for place, finding in enumerate(findings) if place < _MOST_FINDINGS or finding.is_tampering]
        return Verdict(tuple(kept), tuple(steps), rules.notices)
    except ConfigError:
        raise
    except Exception as error:
        harm = f"The guard failed while judging this ({type(error).__name__}: {printable(str(error), 200)})"
        return Verdict((Finding(Level.BLOCK, "guard.error", "", harm, "tell the person; `pai-guard doctor` may help"),))


def _steps(action: Action, rules: RuleSet, machine: Machine) -> list[Step]:
    machine.is_secret = partial(_is_secret, rules, machine)
    walker = Walker(machine)
    try:
        if isinstance(action, Command):
            walker.walk(action.text)
            walker.steps += rules.patterns.syntax_steps(action.text)
        else:
            _access(walker, action)
    except ParseError as error:
        walker.steps.append(Step(Hazard("shell.unparsable", str(error)), _described(action)))
    except LimitError as error:
        walker.steps.append(Step(Hazard("shell.limit", str(error)), _described(action)))
    except RecursionError:
        walker.steps.append(Step(Hazard("shell.limit", "It is nested too deeply."), _described(action)))
    return walker.steps


def _is_secret(rules: RuleSet, machine: Machine, path: str) -> bool:
    return bool(rules.by_id["paths.zero-access"].level and Protections(rules, machine).on("zeroAccess", path))


def _described(action: Action) -> str:
    return action.text if isinstance(action, Command) else f"{action.operation} {action.path}"


def _access(walker: Walker, action: FileAccess) -> None:
    walker.at(_described(action), 1)
    machine, files = walker.machine, walker.files
    path = machine.home + action.path[1:] if (action.path + "/").startswith("~/") else action.path
    if action.operation == "read":
        files.read(machine.cwd, path)
    elif action.operation == "write":
        files.write(machine.cwd, path)
    else:
        files.delete(machine.cwd, path, files.kind(files.resolve(machine.cwd, path, follow=False)) == "folder")


def _findings(action: Action, steps: list[Step], rules: RuleSet, machine: Machine) -> Iterator[Finding]:
    paths = PathJudge(rules, machine)
    allowances = Allowances(rules, machine, lambda text, where: _steps(Command(text), rules, where))
    is_allowed = rules.allows(_described(action))
    seen = set()
    for step in steps:
        for rule, detail, source in _objections(step, rules, paths):
            finding = None if (rule, step.part, detail) in seen else rules.finding(rule, step.part, detail, source)
            if finding and (finding.is_tampering or not (is_allowed or allowances.excuse(step))):
                seen.add((rule, step.part, detail))
                yield finding._replace(within=printable(step.within[0], 80) if step.within else "", line=step.line)


def _objections(step: Step, rules: RuleSet, paths: PathJudge) -> list[tuple[str, str, str]]:
    """The id of each rule that objects, the harm in concrete terms, and where a path rule's entry stands."""
    effect = step.effect
    try:
        if isinstance(effect, Run | Sql):
            scope = effect.scope if isinstance(effect, Run) else ""
            matching = rules.matching(effect)
            return [(rule.id, "", "") for rule in matching if not (rule.builtin and paths.is_throwaway(scope))]
        if isinstance(effect, Hazard):
            return [] if paths.is_throwaway(effect.scope) else [(effect.rule, effect.detail, "")]
        return list(paths.objections(effect)) if isinstance(effect, Read | Write | Delete | BulkDelete) else []
    except LimitError as error:
        return [("shell.limit", str(error), "")]
