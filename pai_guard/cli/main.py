"""The `pai-guard` command.

Each subpackage of `pai_guard.cli` is a topic of `--help`. Its `__init__.py` holds only TITLE, ORDER and COMMANDS
(name -> "module:attribute", the module named in full or within the topic), so a command's code loads when it is used.
"""

import sys
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

import click

from pai_guard import cli
from pai_guard.errors import GuardError
from pai_guard.printable import printable

ERROR_STATUS = 2


@cache
def _topics() -> list[ModuleType]:
    packages = [import_module(f"{cli.__name__}.{found.name}") for found in iter_modules(cli.__path__) if found.ispkg]
    return sorted(packages, key=lambda topic: (topic.ORDER, topic.TITLE))


def _load(topic: ModuleType, name: str) -> click.Command:
    module, attribute = topic.COMMANDS[name].split(":")
    if not module.startswith("pai_guard."):
        module = f"{topic.__name__}.{module.lstrip('.')}"
    command: click.Command = getattr(import_module(module), attribute)
    return command


class _Topics(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for topic in _topics() for name in topic.COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return next((_load(topic, cmd_name) for topic in _topics() if cmd_name in topic.COMMANDS), None)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        names = self.list_commands(ctx)
        if args[0] not in names and not args[0].startswith("-") and not ctx.resilient_parsing:
            from pai_guard.policy.suggest import did_you_mean

            ctx.fail(f"No such command '{printable(args[0], 60)}'. {did_you_mean(args[0], names)}".strip())
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.list_commands(ctx)))
        for topic in _topics():
            commands = {name: _load(topic, name) for name in topic.COMMANDS}
            rows = [
                (name.ljust(width), command.get_short_help_str(200))
                for name, command in commands.items()
                if not command.hidden
            ]
            if rows:
                with formatter.section(topic.TITLE):
                    formatter.write_dl(rows)


@click.group("pai-guard", cls=_Topics, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pai-guard", message="%(prog)s %(version)s")
def group() -> None:
    """Leave a coding agent working alone without losing work or leaking secrets."""


def main() -> None:
    try:
        group(prog_name="pai-guard")
    except GuardError as error:
        _fail(str(error))
    except Exception as error:  # Python's own exit status, 1, would read as a verdict.
        _fail(f"An unexpected error ({type(error).__name__}: {error}). `pai-guard doctor` may help.")


def _fail(message: str) -> None:
    click.echo(f"pai-guard: {printable(message)}", err=True)
    sys.exit(ERROR_STATUS)
