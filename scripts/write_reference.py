"""Write docs/reference.md from the commands' --help. With --check, fail if it is out of date."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from pai_guard.cli.main import group

PAGE = Path(__file__).resolve().parent.parent / "docs" / "reference.md"
HEAD = "# Command reference\n\nGenerated from `--help` by `python scripts/write_reference.py`.\n"


def sections(command: click.Command, name: str, parent: click.Context | None = None) -> Iterator[str]:
    context = click.Context(command, parent, name, terminal_width=100, **command.context_settings)
    yield f"## {context.command_path}\n\n```\n{command.get_help(context)}\n```\n"
    if isinstance(command, click.Group):
        for child_name in command.list_commands(context):
            child = command.get_command(context, child_name)
            if child and not child.hidden:
                yield from sections(child, child_name, context)


@click.command()
@click.option("--check", is_flag=True)
def main(check: bool) -> None:
    text = "\n".join([HEAD, *sections(group, "pai-guard")])
    if not check:
        PAGE.write_text(text, encoding="utf-8")
    elif PAGE.read_text(encoding="utf-8") != text:
        sys.exit("docs/reference.md is out of date. Run: python scripts/write_reference.py")


if __name__ == "__main__":
    main()
