"""The one option parser. `docs/programs.md` describes the tables that drive it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

_SWITCHED_OFF = ("false", "none", "no", "0")


class Option(NamedTuple):
    names: tuple[str, ...]
    values: int = 0
    """How many words it takes."""
    attached: bool = False
    """Its value is optional, and counts only when attached: `-i.bak`, `--color=always`."""
    role: str = "text"


class Given(NamedTuple):
    option: Option
    values: tuple[str, ...] = ()

    @property
    def value(self) -> str:
        return self.values[-1] if self.values else ""


class Grammar(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def options(self) -> Mapping[str, Option]: ...
    @property
    def style(self) -> frozenset[str]: ...
    @property
    def options_end_after(self) -> int | None: ...
    def subcommand(self, word: str) -> "Grammar | None": ...


@dataclass(slots=True)
class Arguments:
    command: list[str] = field(default_factory=list)
    """The subcommands that the table knows, each by its first name: `["compose", "down"]`."""
    options: list[Given] = field(default_factory=list)
    operands: list[str] = field(default_factory=list)
    dashes: int | None = None
    """How many operands stand before `--`, if it is there."""

    def given(self, *names: str) -> Iterator[Given]:
        """An option answers to each of the names that its table gives it."""
        wanted = set(names)
        return (given for given in self.options if not wanted.isdisjoint(given.option.names))

    def has(self, *names: str) -> bool:
        """`--force=false` and `--dry-run=none` count as absent."""
        for given in self.options:
            for name in given.option.names:
                if name in names and (given.option.values or given.value.lower() not in _SWITCHED_OFF):
                    return True
        return False

    def values(self, *names: str) -> list[str]:
        return [given.value for given in self.given(*names) if given.values]

    def value(self, *names: str) -> str | None:
        values = self.values(*names)
        return values[-1] if values else None

    @property
    def words(self) -> list[str]:
        return self.command + self.operands


def declare_options(text: str) -> dict[str, Option]:
    """Read declarations such as `-f|--force -o|--output=write -i=? --arg==`."""
    options = {}
    for declaration in text.split():
        spellings = declaration.partition("=")[0]
        attached = "=?" in declaration
        role = declaration[len(spellings) :].lstrip("=?") or "text"
        option = Option(tuple(spellings.split("|")), 0 if attached else declaration.count("="), attached, role)
        options.update(dict.fromkeys(option.names, option))
    return options


def parse_arguments(words: Sequence[str], grammar: Grammar) -> Arguments:
    args = Arguments()
    rest = iter(words)
    for word in rest:
        if word == "--":
            args.dashes = len(args.operands)
            args.operands.extend(rest)
        elif word in grammar.options or (word.startswith("-") and len(word) > 1):
            args.options.extend(_read_options(word, rest, grammar))
        elif not args.operands and (subcommand := grammar.subcommand(word)):
            grammar = subcommand
            args.command.append(subcommand.name)
        else:
            args.operands.append(word)
            if grammar.options_end_after is not None and len(args.operands) > grammar.options_end_after:
                args.operands.extend(rest)
    return args


def _read_options(word: str, rest: Iterator[str], grammar: Grammar) -> Iterator[Given]:
    name, equals, value = word.partition("=")
    if name.startswith("--") or "long" in grammar.style or (name in grammar.options and len(name) != 2):
        option = _long_option(name, grammar)
        yield _with_values(option, (value,) if equals else (), rest)
        return
    for position in range(1, len(word)):
        name, attached = word[0] + word[position], word[position + 1 :]
        option = grammar.options.get(name) or Option((name,))
        if option.values or option.attached or attached.startswith("="):
            yield _with_values(option, (attached.removeprefix("=") or "=",) if attached else (), rest)
            return
        yield Given(option)


def _long_option(name: str, grammar: Grammar) -> Option:
    options = grammar.options
    if name in options:
        return options[name]
    if "long" in grammar.style:
        spellings = ("-" + name.lstrip("-"), "--" + name.lstrip("-"))
        return options.get(spellings[0]) or options.get(spellings[1]) or Option(spellings)
    if "prefixes" in grammar.style:
        candidates = {option for spelling, option in options.items() if spelling.startswith(name)}
        if len(candidates) == 1:
            return candidates.pop()
    return Option((name,))


def _with_values(option: Option, attached: tuple[str, ...], rest: Iterator[str]) -> Given:
    following = (word for _, word in zip(range(option.values - len(attached)), rest, strict=False))
    return Given(option, (*attached, *following))
