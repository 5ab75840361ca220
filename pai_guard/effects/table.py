"""The program tables of `rules/programs/`."""

import os
import re
from functools import cache
from typing import Any

from pai_guard.effects.options import Option, declare_options
from pai_guard.lazy import lazy
from pai_guard.locations import bundled
from pai_guard.store.cache import remembered

_STARTS_A_COMMAND = ("command", "remote-command", "shell", "remote-shell")
_VERSION_SUFFIX = re.compile(r"(-?[\d.]+|@[^/]*|\.exe)$")


class Program:
    """A program or one of its subcommands."""

    def __init__(self, name: str, entry: dict[str, Any], parent: "Program | None" = None) -> None:
        self.name = name
        self.entry = entry
        self.parent = parent
        self.handler: str = entry.get("handler", "")
        self.output: str = entry.get("output", "unknown")
        self.operands: list[str] = entry.get("operands", "guess").split()
        self.style: frozenset[str] = frozenset(entry.get("style", "").split()) | (parent.style if parent else set())
        inherited = parent.inert if parent else () if "no-help" in self.style else ("--help",)
        self.inert: tuple[str, ...] = (*entry.get("inert", "").split(), *inherited)

    @lazy
    def options(self) -> dict[str, Option]:
        return (self.parent.options if self.parent else {}) | declare_options(self.entry.get("options", ""))

    @lazy
    def options_end_after(self) -> int | None:
        if "ordered" in self.style:
            return 0
        return next((place for place, role in enumerate(self.operands) if role in _STARTS_A_COMMAND), None)

    @lazy
    def subcommands(self) -> "dict[str, Program]":
        return _by_name(self.entry.get("subcommands", {}), self)

    def subcommand(self, word: str) -> "Program | None":
        return self.subcommands.get(word)


def _by_name(entries: dict[str, Any], parent: Program | None = None) -> dict[str, Program]:
    programs = {}
    for spellings, entry in entries.items():
        names = spellings.split("|")
        programs.update(dict.fromkeys(names, Program(names[0], entry or {}, parent)))
    return programs


@cache
def bundled_tables(kind: str) -> dict[str, dict[str, Any]]:
    """The files of `rules/KIND/`, each under its name without the suffix."""

    def read() -> dict[str, dict[str, Any]]:
        from pathlib import Path

        import yaml

        files = sorted(Path(bundled("rules"), kind).glob("*.yaml"))
        return {file.stem: yaml.load(file.read_bytes(), yaml.CBaseLoader) for file in files}

    tables: dict[str, dict[str, Any]] = remembered(kind, read)
    return tables


@cache
def known_programs() -> dict[str, Program]:
    programs = {}
    for table in bundled_tables("programs").values():
        programs.update(_by_name(table))
    return programs


def find_program(word: str) -> Program:
    """The entry for `/usr/bin/python3.12` is that of `python`. An unknown program gets an empty one."""
    programs = known_programs()
    name = os.path.basename(word)
    return programs.get(name) or programs.get(_VERSION_SUFFIX.sub("", name).lower()) or Program(name, {})
