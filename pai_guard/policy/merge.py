"""Merging layers. The packs and the user's file say what they like; a project's file loosens only where trusted."""

from collections.abc import Callable, Iterator
from itertools import count, groupby
from typing import Any, NamedTuple

from pai_guard.policy.pathpattern import PathEntry, Places
from pai_guard.policy.paths import PathRules
from pai_guard.policy.patterns import PatternRules
from pai_guard.policy.rule import Rule
from pai_guard.policy.rulefile import PATH_KINDS, Entry, RuleFile
from pai_guard.policy.ruleset import RuleSet
from pai_guard.policy.runs import RunRules
from pai_guard.policy.settings import SETTINGS, Choice, Entries
from pai_guard.policy.spelling import plain_spelling
from pai_guard.policy.suggest import did_you_mean
from pai_guard.policy.trust import Loosening, Origin
from pai_guard.printable import counted, printable
from pai_guard.verdict import Level

_SHOWN_LOOSENINGS = 3


class Layer(NamedTuple):
    file: RuleFile
    folder: str = ""
    origin: Origin | None = None
    """Set, like `folder`, for a project's file."""


class Merger:
    def __init__(self, is_trusted: Callable[[Loosening], bool]) -> None:
        self._is_trusted = is_trusted
        self._rules: dict[str, Rule] = {}
        self._paths: dict[str, list[PathEntry]] = {kind: [] for kind in PATH_KINDS}
        self._allowed: set[str] = set()
        self._settings: dict[str, Any] = {
            name: setting.default if isinstance(setting, Choice) else () for name, setting in SETTINGS.items()
        }
        self._loosenings: dict[Loosening, bool] = {}
        self._numbers = count(2)

    def add(self, layer: Layer) -> None:
        own = {self._add_rule(rule) for rule in layer.file.rules}
        self._set_levels(layer, own)
        for key, entries in layer.file.lists.items():
            self._add_entries(layer, key, entries)
        for name, (value, source) in layer.file.choices.items():
            setting = SETTINGS[name]
            loosens = isinstance(setting, Choice) and value == setting.looser and value != self._settings[name]
            if not loosens or self._may_loosen(layer, f"{name}: {str(value).lower()}", source):
                self._settings[name] = value

    def finish(self, places: Places, ignores_case: Callable[[str], bool]) -> RuleSet:
        active = [rule for rule in self._rules.values() if rule.level]
        return RuleSet(
            self._rules,
            RunRules(active),
            PatternRules(active),
            PathRules(self._paths, places, ignores_case),
            frozenset(self._allowed),
            self._settings,
            self._loosenings,
            tuple(self._notices()),
        )

    def _may_loosen(self, layer: Layer, text: str, source: str, narrowed_by: tuple[str, ...] = ()) -> bool:
        if layer.origin is None:
            return True
        loosening = Loosening(layer.origin, text, source, narrowed_by)
        self._loosenings[loosening] = trusted = self._is_trusted(loosening)
        return trusted

    def _add_rule(self, rule: Rule) -> str:
        """A rule never replaces another, which could loosen it: under a taken id it gets a number."""
        name = rule.id
        if name in self._rules and self._rules[name]._replace(source=rule.source) == rule:
            return ""
        while rule.id in self._rules:
            rule = rule._replace(id=f"{name}-{next(self._numbers)}")
        self._rules[rule.id] = rule
        return rule.id

    def _set_levels(self, layer: Layer, own: set[str]) -> None:
        levels = layer.file.levels
        packs: dict[str, list[Rule]] = {}
        for rule in self._rules.values() if levels else ():
            packs.setdefault(rule.pack, []).append(rule)
        for name, (level, node) in levels.items():
            if name not in packs and name not in self._rules:
                hint = did_you_mean(name, [*packs, *self._rules]) or "`pai-guard rules list` shows the ids."
                raise node.error(f"no rule or pack is called '{printable(name, 60)}'.", hint)
            named = packs.get(name) or [self._rules[name]]
            set_apart = {rule.id for rule in named if rule.id in levels and rule.id != name}
            rules = [rule for rule in named if rule.id not in set_apart]
            lowered = {rule.id for rule in rules if _strictness(level) < _strictness(rule.level)} - own
            if lowered and named[0].pack == "guard":
                raise node.error("the rules that protect the guard itself cannot be lowered.")
            narrowed_by = tuple(f"{other}: {levels[other][0] or 'off'}" for other in sorted(set_apart))
            if lowered and not self._may_loosen(layer, f"levels: {name}: {level or 'off'}", node.source, narrowed_by):
                rules = [rule for rule in rules if rule.id not in lowered]
            self._rules.update({rule.id: rule._replace(level=level) for rule in rules})

    def _add_entries(self, layer: Layer, key: str, entries: list[Entry]) -> None:
        if key == "disposablePaths" and not entries and not layer.file.builtin:
            self._paths["disposable"].clear()
        later = tuple(entry.text for entry in entries if not _loosens(key, entry.text))
        for text, source in entries:
            loosens = _loosens(key, text)
            later = later if loosens else later[1:]
            if loosens and not self._may_loosen(layer, f"{key}: {text}", source, later):
                continue
            if key == "allow":
                self._allowed.add(plain_spelling(text))
            elif key in SETTINGS:
                self._settings[key] += (text,)
            else:
                entry = PathEntry(text, source, layer.file.builtin, loosens, layer.folder)
                self._paths[key.removesuffix("Paths")].append(entry)

    def _notices(self) -> Iterator[str]:
        ignored = [loosening for loosening, trusted in self._loosenings.items() if not trusted]
        for file, group in groupby(ignored, lambda loosening: loosening.source.rpartition(":")[0]):
            texts = [f"`{printable(loosening.text, 80)}`" for loosening in group]
            listed = ", ".join(texts[:_SHOWN_LOOSENINGS]) + (", ..." if texts[_SHOWN_LOOSENINGS:] else "")
            yield (
                f"{printable(file)}: {counted(len(texts), 'loosening')} ignored "
                f"until a person runs `pai-guard trust`: {listed}."
            )


def _strictness(level: Level | None) -> int:
    return level.strictness if level else 0


def _loosens(key: str, text: str) -> bool:
    setting = SETTINGS.get(key)
    adding_loosens = setting.adding_loosens if isinstance(setting, Entries) else key == "disposablePaths"
    return key == "allow" or adding_loosens != text.startswith("!")
