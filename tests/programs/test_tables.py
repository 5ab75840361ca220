from collections import Counter
from importlib import import_module
from pathlib import Path

import yaml

from pai_guard.effects.table import known_programs
from pai_guard.locations import bundled


def every_entry(programs):
    for program in set(programs.values()):
        yield program
        yield from every_entry(program.subcommands)


def test_a_name_stands_in_one_table_only():
    tables = [yaml.load(file.read_text(), yaml.CBaseLoader) for file in Path(bundled("rules"), "programs").iterdir()]
    names = Counter(name for table in tables for spellings in table for name in spellings.split("|"))
    assert [name for name, count in names.items() if count > 1] == []


def test_every_handler_exists():
    for handler in {entry.handler for entry in every_entry(known_programs())} - {""}:
        module, function = handler.split(":")
        assert callable(getattr(import_module(f"pai_guard.effects.programs.{module}"), function))
