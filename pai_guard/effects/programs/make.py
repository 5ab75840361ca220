"""make: the recipes of the goals, and of their prerequisites."""

import os

from pai_guard.effects.call import Call
from pai_guard.effects.programs.makefile import Makefile, Rule, stem_of
from pai_guard.effects.programs.tasks import run_task
from pai_guard.effects.roles import apply_option_roles
from pai_guard.effects.stream import Stream, joined

_NAMES = ("GNUmakefile", "makefile", "Makefile")
_GENERATED_BESIDE = ("CMakeCache.txt", "config.status")


def make(call: Call) -> Stream | None:
    apply_option_roles(call)
    files = call.args.values("--file") or [name for name in _NAMES if call.files.kind(call.path(name))][:1]
    if call.remote or not files or any(call.files.kind(call.path(name)) for name in _GENERATED_BESIDE):
        return None
    overrides = dict(word.split("=", 1) for word in call.args.operands if "=" in word)
    goals = [word for word in call.args.operands if "=" not in word and not word.isdigit()]
    makefile = Makefile(call, overrides | {"MAKECMDGOALS": " ".join(goals)})
    for file in files:
        call.read(file)
        makefile.load("/dev/stdin" if file == "-" else file)
    build = _Build(call, makefile, overrides)
    for goal in goals or _default_goals(makefile):
        build.update(goal)
    return joined(build.outputs) if build.outputs else None


def _default_goals(makefile: Makefile) -> list[str]:
    ordinary = [target for target in makefile.rules if not target.startswith(".") and "%" not in target]
    return makefile.expand(makefile.variables.get(".DEFAULT_GOAL", "")).split() or ordinary[:1]


class _Build:
    def __init__(self, call: Call, makefile: Makefile, overrides: dict[str, str]) -> None:
        self.outputs: list[Stream] = []
        self._call = call
        self._makefile = makefile
        self._overrides = overrides
        self._remade: dict[str, bool] = {}
        self._patterns = {target: rule for target, rule in makefile.rules.items() if "%" in target and rule.recipe}
        self._phony = set(self._prerequisites(makefile.rules.get(".PHONY", Rule())))

    def update(self, target: str) -> bool:
        """Whether the target would be made again."""
        if target not in self._remade:
            self._remade[target] = False
            rule, stem = self._rule_for(target)
            needed = [word.replace("%", stem) for word in self._prerequisites(rule)]
            changed = [word for word in needed if self.update(word)]
            self._remade[target] = bool(changed) or self._is_stale(target, needed)
            if self._remade[target]:
                automatic = {"@": target, "<": "".join(needed[:1]), "^": " ".join(needed), "*": stem}
                self._run(target, rule, rule.variables | automatic | {"@D": os.path.dirname(target) or "."})
        return self._remade[target]

    def _rule_for(self, target: str) -> tuple[Rule, str]:
        rule = self._makefile.rules.get(target, Rule())
        # A pattern that makes one file from another is a compiler's work; `clean-%` is a task.
        for pattern, general in () if rule.recipe else self._patterns.items():
            if (stem := stem_of(pattern, target)) and "." not in pattern:
                return Rule(rule.prerequisites + general.prerequisites * (pattern != "%"), general.recipe), stem
        return rule, ""

    def _prerequisites(self, rule: Rule) -> list[str]:
        return self._makefile.expand(" ".join(rule.prerequisites)).split()

    def _is_stale(self, target: str, needed: list[str]) -> bool:
        if target in self._phony or self._call.args.has("--always-make"):
            return True
        try:
            made = os.path.getmtime(self._call.path(target))
            return any(os.path.getmtime(self._call.path(word)) > made for word in needed)
        except (OSError, ValueError):
            return True

    def _run(self, target: str, rule: Rule, local: dict[str, str]) -> None:
        makefile = self._makefile
        lines = [line.lstrip("@-+ \t") for each in rule.recipe for line in makefile.expand(each, local).split("\n")]
        env = {name: makefile.expand(f"$({name})") for name in makefile.exported if lines and name.isidentifier()}
        for code in ["\n".join(lines)] if ".ONESHELL" in makefile.rules else lines:
            self.outputs.append(
                run_task(self._call, target, code, self._call.cwd, env=env | self._overrides, lenient=True)
            )
