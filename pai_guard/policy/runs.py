"""Matching the `run`, `flags` and `unless` of rules against a program that starts."""

import os
import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from itertools import pairwise
from typing import NamedTuple

from pai_guard.effects.model import Run
from pai_guard.policy.rule import Rule

_ANY_WORDS = "..."
_GLOB = re.compile(r"[*?\[]")


class _Form(NamedTuple):
    """One entry of a rule's `run`."""

    order: int
    rule: Rule
    program: str
    words: tuple[str, ...]
    flags: str
    """The options among its words, all of which it needs."""


class RunRules:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self._forms: dict[str, dict[str, list[_Form]]] = {}
        """By program and then by first word, in lower case; "" holds those with a wildcard there."""
        for order, rule in enumerate(rules):
            for program, *rest in map(str.split, rule.runs):
                program = "|".join(map(os.path.basename, program.split("|")))
                words = tuple(word for word in rest if not _is_option(word))
                form = _Form(order, rule, program, words, " ".join(filter(_is_option, rest)))
                for name in _keys(program):
                    for word in _keys(words[0] if words else _ANY_WORDS):
                        self._forms.setdefault(name, {}).setdefault(word, []).append(form)

    def matching(self, run: Run) -> list[Rule]:
        names = {run.program, os.path.basename(run.argv[0])}
        found = {}
        for key in ("", *map(str.lower, names)):
            by_word = self._forms.get(key, {})
            firsts = {"", *map(str.lower, (*run.args.words[:1], *run.argv[1:]))} if len(by_word) > 1 else by_word
            for first in firsts:
                for form in by_word.get(first, ()):
                    if any(_is(form.program, name, form.rule) for name in names) and _matches(form, run):
                        found[form.order] = form.rule
        return [found[order] for order in sorted(found)]


def _is_option(word: str) -> bool:
    return word.startswith("-") and word not in ("-", "--")


def _keys(word: str) -> set[str]:
    return {""} if word == _ANY_WORDS or _GLOB.search(word) else set(word.lower().split("|"))


def _is(expected: str, word: str, rule: Rule) -> bool:
    if rule.ignore_case:
        expected, word = expected.lower(), word.lower()
    choices = expected.split("|")
    return word in choices or any(_GLOB.search(choice) and fnmatchcase(word, choice) for choice in choices)


def _matches(form: _Form, run: Run) -> bool:
    rule = form.rule
    return (
        any(_starts_with(words, form.words, rule) for words in _readings(run, rule))
        and _has_all(form.flags, run, rule)
        and (not rule.flags or any(_has_all(entry, run, rule) for entry in rule.flags))
        and not any(_has_all(entry, run, rule) for entry in rule.unless)
    )


def _readings(run: Run, rule: Rule) -> Iterable[Sequence[str]]:
    yield run.args.words
    if not rule.builtin:
        # A user may name a subcommand by an alias, or a program whose options no table describes.
        yield [word for word in run.argv[1:] if not _is_option(word)]
        pairs = pairwise(run.argv)
        yield [word for before, word in pairs if not _is_option(word) and (not _is_option(before) or "=" in before)]


def _starts_with(words: Sequence[str], expected: Sequence[str], rule: Rule) -> bool:
    places: Sequence[int] = [0]
    for word in expected:
        if word == _ANY_WORDS:
            places = range(places[0], len(words) + 1)
        elif not (places := [at + 1 for at in places if at < len(words) and _is(word, words[at], rule)]):
            return False
    return True


def _has_all(entry: str, run: Run, rule: Rule) -> bool:
    flags = re.sub(r"(?<!\S)(-[^\s=]+) +(?=[^-+\s])", r"\1=", entry) if " " in entry else entry
    return all(_has(flag, run, rule) for flag in flags.split())


def _has(flag: str, run: Run, rule: Rule) -> bool:
    spellings, equals, expected = flag.partition("=")
    names = spellings.split("|")
    if equals:
        values = run.args.values(*names)
        if not rule.builtin:
            values += [word for before, word in pairwise(run.argv) if before in names]
            values += [word.partition("=")[2] for word in run.argv if word.partition("=")[0] in names]
        return any(_is(expected, value, rule) for value in values)
    if run.args.has(*names):
        return True
    if rule.builtin:
        return False
    is_cluster = flag[1:].isalpha() and all(run.args.has(f"-{letter}") for letter in flag[1:])
    # Where no table says otherwise, `-force` was read as five letters.
    one_dash_names = [name for name in names if len(name) > 2 and name[1] != "-"]
    return is_cluster or any(name in run.argv and run.args.has(name[:2]) for name in one_dash_names)
