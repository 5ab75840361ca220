"""`allow` entries: each excuses what its command does when it stands alone, and nothing more."""

import re
from collections.abc import Callable, Hashable

from pai_guard.effects.model import BulkDelete, Delete, Discard, Effect, Hazard, Read, Run, Sql, Step, Write
from pai_guard.machine.facts import Machine
from pai_guard.policy.ruleset import RuleSet

_OUTPUT_REDIRECT = re.compile(r"\s(?:2>&1|[12&]?> ?/dev/null)(?!\S)")


class Allowances:
    """The same words mean something else after a `cd`, with another variable, or once a script is rewritten."""

    def __init__(self, rules: RuleSet, machine: Machine, steps_of: Callable[[str, Machine], list[Step]]) -> None:
        self._rules = rules
        self._machine = machine
        self._steps_of = steps_of
        self._effects: dict[str, set[Hashable]] = {}

    def excuse(self, step: Step) -> bool:
        texts = (step.part, *step.within) if self._rules.allowed else ()
        return any(self._identity(step.effect) in self._excused_by(text) for text in texts)

    def _excused_by(self, text: str) -> set[Hashable]:
        if text not in self._effects:
            is_named = self._rules.allows(text) or self._rules.allows(_OUTPUT_REDIRECT.sub("", text))
            folders = {self._machine.cwd, self._machine.project.root} if is_named else ()
            machines = (Machine(self._machine.context._replace(cwd=folder)) for folder in folders)
            steps = (step for machine in machines for step in self._steps_of(text, machine))
            self._effects[text] = {self._identity(step.effect) for step in steps}
        return self._effects[text]

    def _identity(self, effect: Effect) -> Hashable:
        match effect:
            case Run():
                return Run, effect.argv, effect.remote, self._place(effect.scope or effect.cwd)
            case Hazard():
                return Hazard, effect.rule, effect.detail, self._place(effect.scope)
            case Delete():
                return Delete, effect.path, effect.remote
            case Read() | Write():
                return type(effect).__name__, effect.path
            case BulkDelete():
                return BulkDelete, effect.root
            case Sql():
                return Sql, effect.statement
            case Discard():
                return Discard

    def _place(self, folder: str) -> str:
        return self._machine.project.root if self._machine.is_in_project(folder) else folder
