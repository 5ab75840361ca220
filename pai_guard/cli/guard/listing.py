"""The rules in force, as `rules list` and `rules show` print them."""

import os
from typing import Any

from pai_guard.errors import GuardError
from pai_guard.policy.rule import Rule
from pai_guard.policy.ruleset import RuleSet
from pai_guard.policy.suggest import did_you_mean
from pai_guard.printable import counted, printable

Facts = dict[str, Any]


def everything(rules: RuleSet) -> Facts:
    return {
        "rules": [_facts(rule) for rule in rules.by_id.values()],
        **_path_lists(rules),
        "allow": sorted(rules.allowed),
        "settings": rules.settings,
        "files": [file for file in rules.files if os.path.exists(file)],
        "notices": rules.notices,
    }


def overview(rules: RuleSet) -> str:
    width = max(map(len, rules.by_id), default=0)
    facts = everything(rules)
    sections = {
        "Rules": [f"{rule['id']:<{width}}  {rule['verdict']:<7}  {rule['reason']}" for rule in facts["rules"]],
        "Paths (`pai-guard rules show NAME` lists them)": [
            f"{name}: {counted(len(entries), 'pattern')}" for name, entries in _path_lists(rules).items()
        ],
        "Allowed commands": facts["allow"],
        "Settings": [f"{name}: {_setting(value)}" for name, value in rules.settings.items()],
        "Files": ["the built-in packs", *facts["files"]],
    }
    return "\n\n".join(
        "\n".join([f"{title}:", *(f"  {printable(line)}" for line in lines)])
        for title, lines in sections.items()
        if lines
    )


def named(rules: RuleSet, name: str) -> list[Facts]:
    lists = _path_lists(rules)
    if name in lists:
        return lists[name]
    if found := [_facts(rule) for rule in rules.by_id.values() if name in (rule.id, rule.pack)]:
        return found
    known = [*lists, *rules.by_id, *(rule.pack for rule in rules.by_id.values())]
    hint = did_you_mean(name, known) or "`pai-guard rules list` shows them all."
    raise GuardError(f"No rule, pack or path list is called '{printable(name, 60)}'.", hint)


def details(entries: list[Facts]) -> str:
    if entries and "path" in entries[0]:
        width = max(len(entry["path"]) for entry in entries)
        return "\n".join(printable(f"{entry['path']:<{width}}  {entry['source']}") for entry in entries)
    return "\n\n".join(map(_rule_details, entries))


def _rule_details(facts: Facts) -> str:
    return "\n".join(
        printable(f"{'' if place else key + ':':<12}{text}")
        for key, value in facts.items()
        for place, text in enumerate(value if isinstance(value, tuple) else [value])
    )


def _facts(rule: Rule) -> Facts:
    facts = {
        "id": rule.id,
        "verdict": rule.level or "off",
        "run": rule.runs,
        "flags": rule.flags,
        "unless": rule.unless,
        "ignoreCase": rule.ignore_case,
        "pattern": rule.pattern and rule.pattern.text,
        "reason": rule.reason,
        "instead": rule.instead,
        "stops": rule.stops,
        "passes": rule.passes,
        "source": rule.source,
    }
    return {key: value for key, value in facts.items() if value}


def _path_lists(rules: RuleSet) -> dict[str, list[Facts]]:
    return {
        f"{kind}Paths": [{"path": entry.text, "source": entry.source} for entry in entries]
        for kind, entries in rules.paths.entries.items()
    }


def _setting(value: object) -> str:
    return f"[{', '.join(value)}]" if isinstance(value, tuple) else str(value).lower()
