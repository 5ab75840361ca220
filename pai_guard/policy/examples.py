"""Judging the examples that rules carry."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import yaml

from pai_guard.actions import Command, Context
from pai_guard.errors import ConfigError
from pai_guard.locations import user_rule_file
from pai_guard.machine.facts import Machine
from pai_guard.policy.judge import judge
from pai_guard.policy.layers import load_trusted, project_contents
from pai_guard.policy.rule import Rule
from pai_guard.policy.sample import build_sample, write_files
from pai_guard.policy.sources import builtin_packs, current_content
from pai_guard.printable import printable
from pai_guard.verdict import Level


def rules_in_files(machine: Machine, files: Sequence[str]) -> list[Rule]:
    """Validate each file, over the layers that come before it here, and return the rules that they add."""
    rules = []
    packs = {pack.path: pack for pack in builtin_packs()}
    for path in map(os.path.abspath, files):
        if path in packs:
            rules += packs[path].rules
            continue
        content = current_content(path)
        if content is None:
            raise ConfigError(printable(f"{path} does not exist."))
        in_force = project_contents(machine)
        before = list(in_force)[: list(in_force).index(path)] if path in in_force else []
        layers = {earlier: in_force[earlier] for earlier in before} | {path: content}
        merged = load_trusted(machine, layers, with_user=path != user_rule_file(machine.home) and path in in_force)
        rules += [rule for rule in merged.by_id.values() if rule.file == path]
    return rules


def try_examples(rules: Sequence[Rule]) -> list[str]:
    """One line for each example that fails. Levels and exceptions play no part: an example tests its rule alone."""
    tested = [rule for rule in rules if rule.stops or rule.passes]
    if not tested:
        return []
    with tempfile.TemporaryDirectory(prefix="pai-guard-") as folder:
        home = Path(folder).resolve() / "home"
        context = build_sample(home)
        failures = [line for rule in tested if rule.builtin for line in _failures(rule, rule.id, context)]
        own = {f"example.{number}": rule for number, rule in enumerate(tested) if not rule.builtin}
        write_files(home, {user_rule_file(str(home)): _rule_file(own)})
        return failures + [line for name, rule in own.items() for line in _failures(rule, name, context)]


def _rule_file(rules: dict[str, Rule]) -> str:
    commands = [
        {"id": name, "run": rule.runs, "flags": rule.flags, "unless": rule.unless, "ignoreCase": rule.ignore_case}
        for name, rule in rules.items()
        if rule.runs
    ]
    patterns = [{"id": name, "pattern": rule.pattern.text} for name, rule in rules.items() if rule.pattern]
    return yaml.safe_dump({"commands": commands, "bashToolPatterns": patterns})


def _failures(rule: Rule, name: str, context: Context) -> Iterator[str]:
    for examples, should_stop in ((rule.stops, True), (rule.passes, False)):
        for example in examples:
            verdict = judge(Command(example.replace("{project}", context.cwd).replace("{home}", context.home)), context)
            found = {finding.rule for finding in verdict.findings}
            if (name in found) != should_stop or (name not in found and found & {"guard.error", "shell.unparsable"}):
                outcome = "allow" if verdict.level is Level.ALLOW else f"{verdict.level} by {verdict.rule}"
                outcome = "it is stopped" if name in found else f"the verdict is {outcome}"
                expected = "stop" if should_stop else "pass"
                yield printable(f"{rule.source}: {rule.id} should {expected} `{example}`, but {outcome}.")
