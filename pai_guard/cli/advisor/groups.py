from typing import Any

import click

from pai_guard.cli.calling import CallerGroup, own_caller


class DefaultingGroup(CallerGroup):
    """With no words it runs `bare`, and with words that name no subcommand it runs `otherwise` on them."""

    group_class = type

    def __init__(self, *arguments: Any, bare: str = "status", otherwise: str = "", **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._bare, self._otherwise = bare, otherwise

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.obj = ctx.obj or own_caller()
        if args == ["help"]:
            args = ["--help"]
        elif args in ([], ["--json"]):
            args = [self._bare, *args]
        elif self._otherwise and args[0] not in (*self.commands, *ctx.help_option_names):
            args = [self._otherwise, *args]
        return super().parse_args(ctx, args)
