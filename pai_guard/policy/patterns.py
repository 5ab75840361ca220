"""`bashToolPatterns`: regexes that see what would run. A match may run on into data, but never starts there."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pai_guard.effects.model import Run, Sql
from pai_guard.policy.regexes import Span
from pai_guard.policy.rule import Rule

_TAKES_TEXT = re.compile(
    r"echo|printf|[efz]?grep|rg|ag|ack|pgrep|g?sed|[gm]?awk|jq|yq|test|\[\[?|:|true|false|man|help|tldr|which|whereis"
    r"|type|apropos|logger|say"
)
_TAKES_MESSAGES = ("git", "gh", "glab", "hg", "jj", "svn")
_MESSAGE_OPTION = re.compile(r"(-[aqsv]*m|-[SG]|--(?:message|title|body|notes|description|grep|search))(=|$)")
_SPACE = re.compile(r"\s")
_SQL_STRING = re.compile(r"'[^']*'")


class Subject(NamedTuple):
    text: str
    data: Sequence[Span]
    ignore_case: bool = False


class PatternRules:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self._rules = [(rule.pattern.required_text(), rule.pattern, rule) for rule in rules if rule.pattern]

    def matching(self, effect: Run | Sql) -> list[Rule]:
        if not self._rules:
            return []
        return self._search(_sql_subjects(effect) if isinstance(effect, Sql) else list(_run_subjects(effect)))

    def _search(self, subjects: list[Subject]) -> list[Rule]:
        seen = "\n".join(subject.text for subject in subjects).lower()
        return [
            rule
            for required, pattern, rule in self._rules
            if required in seen and any(pattern.found_in(*subject) for subject in subjects)
        ]


def _sql_subjects(sql: Sql) -> list[Subject]:
    statement = sql.statement.strip().rstrip(";")
    strings = [string.span() for string in _SQL_STRING.finditer(statement)]
    return [Subject(statement + end, strings, ignore_case=True) for end in ("", ";")]


def _run_subjects(run: Run) -> Iterator[Subject]:
    """The command as typed, by its program's bare name, and without the options before its subcommand."""
    typed, *words = run.argv
    for program in dict.fromkeys([os.path.basename(typed), typed]):
        yield _subject([program, *words])
    subcommand = run.args.command[0] if run.args.command else None
    if subcommand in words[1:]:
        yield _subject([run.program, *words[words.index(subcommand) :]])


def _subject(argv: list[str]) -> Subject:
    words, data, position = [], [], 0
    only_text = has_messages = False
    for before, word in zip(["", *argv], argv, strict=False):
        if has_messages and (option := _MESSAGE_OPTION.match(word)):
            word = option[0]
        elif has_messages and _MESSAGE_OPTION.fullmatch(before):
            word = "''"
        if only_text or (position and _SPACE.search(word)):
            data.append((position, position + len(word) + 1))
        # The program may stand after a wrapper, as in `sudo grep`.
        name = os.path.basename(word)
        only_text = only_text or bool(_TAKES_TEXT.fullmatch(name) and (not position or name not in ("test", "help")))
        has_messages = has_messages or name in _TAKES_MESSAGES
        words.append(word)
        position += len(word) + 1
    return Subject(" ".join(words), data)
