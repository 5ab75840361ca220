"""`bashToolPatterns`: regexes that see what would run. A match may run on into data, but never starts there."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pai_guard.effects.model import Hazard, Run, Sql, Step
from pai_guard.errors import ParseError
from pai_guard.policy.regexes import Span, TimedRegex
from pai_guard.policy.rule import Rule
from pai_guard.shell import syntax
from pai_guard.shell.parser import parse

_TAKES_TEXT = re.compile(
    r"echo|printf|[efz]?grep|rg|ag|ack|pgrep|g?sed|[gm]?awk|jq|yq|test|\[\[?|:|true|false|man|help|tldr|which|whereis"
    r"|type|apropos|logger|say"
)
_TAKES_MESSAGES = ("git", "gh", "glab", "hg", "jj", "svn")
_MESSAGE_OPTION = re.compile(r"(-[aqsv]*m|-[SG]|--(?:message|title|body|notes|description|grep|search))(=|$)")
_SPACE = re.compile(r"\s")
_ABOUT_SYNTAX = re.compile(r"\\\||\[\|\]|&&|\\\$|(?<!\(\?)>")
_QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*+\"""", re.DOTALL)
_WITHOUT_OPERATORS = str.maketrans("|&<>;", "     ")
_SQL_STRING = re.compile(r"'[^']*'")


class Subject(NamedTuple):
    text: str
    data: Sequence[Span]
    ignore_case: bool = False


class PatternRules:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self._rules = [(rule.pattern.required_text(), rule.pattern, rule) for rule in rules if rule.pattern]
        self._about_syntax = [entry for entry in self._rules if _ABOUT_SYNTAX.search(entry[1].text)]

    def matching(self, effect: Run | Sql) -> list[Rule]:
        if not self._rules:
            return []
        return _search(self._rules, _sql_subjects(effect) if isinstance(effect, Sql) else list(_run_subjects(effect)))

    def syntax_steps(self, text: str) -> list[Step]:
        """A hazard for each match of a pattern about pipes, redirects or variables, which no program's argv shows."""
        steps: dict[tuple[str, int], Step] = {}
        with suppress(ParseError):  # The walk over the same text reports it.
            for written, line in _chains(parse(text)) if self._about_syntax else ():
                plain = _QUOTED.sub(lambda quoted: quoted[0].translate(_WITHOUT_OPERATORS), written)
                subject = Subject(plain, [quoted.span() for quoted in _QUOTED.finditer(plain)])
                for rule in _search(self._about_syntax, [subject]):
                    steps.setdefault((rule.id, line), Step(Hazard(rule.id), written, line))
        return list(steps.values())


def _search(rules: list[tuple[str, TimedRegex, Rule]], subjects: list[Subject]) -> list[Rule]:
    seen = "\n".join(subject.text for subject in subjects).lower()
    return [
        rule
        for required, pattern, rule in rules
        if required in seen and any(pattern.found_in(*subject) for subject in subjects)
    ]


def _chains(node: object) -> Iterator[tuple[str, int]]:
    """Each chain of commands joined by `|`, `&&` or `||` as written, with its line."""
    if isinstance(node, syntax.Simple | syntax.Pipeline | syntax.AndOr):
        links = list(_links(node, ""))
        yield "".join(operator + link.source for operator, link in links), links[0][1].line if links else 1
    if isinstance(node, tuple | list):
        for child in node:
            yield from _chains(child)


def _links(node: syntax.Node, operator: str) -> Iterator[tuple[str, syntax.Simple]]:
    if isinstance(node, syntax.Simple):
        yield operator, node
    elif isinstance(node, syntax.Pipeline):
        for place, command in enumerate(node.commands):
            yield from _links(command, " | " if place else operator)
    elif isinstance(node, syntax.AndOr):
        yield from _links(node.first, operator)
        for joiner, command in node.rest:
            yield from _links(command, f" {joiner} ")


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
