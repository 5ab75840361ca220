"""Commands that serve the terminal, slash commands and agents' tools alike.

Such a command is made with `@command()`, gets a Caller as its first argument and writes only through it. Its free text
is `@text_argument()`, which needs no quotes.
"""

import json
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from pai_guard.enforce.person import current_agent
from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.workflow.caller import Actor, Caller, is_delegated

Function = Callable[..., Any]
_FLAG = re.compile(r"(--?|[\N{EN DASH}\N{EM DASH}])[A-Za-z][\w-]*(=.*)?", re.DOTALL)


class Typed(str):
    """A word of a line that no shell has split. `raw` is as it was typed, with its quotes and the space before it."""

    raw: str


class CallerCommand(click.Command):
    """Options count wherever they stand. Inside free text, a word that only looks like one is text.

    With `strict_options` such a word is an error, for commands on which a mistyped option would be costly.
    """

    def __init__(self, *arguments: Any, strict_options: bool = False, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._strict_options = strict_options

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if option := super().get_help_option(ctx):
            option.callback = _show_help
        return option

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.obj = ctx.obj or own_caller()
        takes_text = any(parameter.callback is _joined for parameter in self.params)
        with _in_one_line():
            return super().parse_args(ctx, self._options_first(ctx, args) if takes_text else args)

    def invoke(self, ctx: click.Context) -> Any:
        with _in_one_line():
            return super().invoke(ctx)

    def _options_first(self, ctx: click.Context, args: list[str]) -> list[str]:
        own = {name: each for each in self.params if isinstance(each, click.Option) for name in each.opts}
        options: list[str] = []
        text: list[str] = []
        words = iter(args)
        for word in words:
            name, equals, _ = word.partition("=")
            if word == "--" and (not text or self._strict_options):
                text += words
            elif not _FLAG.fullmatch(word) or (isinstance(word, Typed) and word.raw.lstrip()[0] in "'\""):
                text.append(word)
            elif name in own:
                options.append(word)
                if not (equals or own[name].is_flag):
                    if (value := next(words, None)) is None:
                        raise GuardError(f"{name} needs a value.")
                    options.append(value)
            elif name in ctx.help_option_names and (not text or self._strict_options or args[1:] == ["--help"]):
                options.append(word)
            else:
                self._refuse_mistyped(name, list(own), is_first=not text)
                text.append(word)
        return [*options, "--", *text]

    def _refuse_mistyped(self, name: str, known: list[str], is_first: bool) -> None:
        from difflib import get_close_matches

        near = get_close_matches(name[:100], known, n=1, cutoff=0.8)
        if near or is_first or self._strict_options:
            hint = f"Did you mean {near[0]}?" if near else "If it is part of the text, put the text in quotes."
            raise GuardError(f"`{self.name}` has no option {printable(name, 60)}.", hint)


class CallerGroup(CallerCommand, click.Group):
    """For a command with subcommands."""

    command_class = CallerCommand


def command(name: str | None = None, **settings: Any) -> Callable[[Function], click.Command]:
    return lambda function: click.command(name, CallerCommand, **settings)(click.pass_obj(function))


def text_argument(name: str = "text", metavar: str = "[TEXT]") -> Callable[[Function], Function]:
    """All remaining words as one string, which is empty if there are none."""
    return click.argument(name, metavar=metavar, nargs=-1, type=click.UNPROCESSED, callback=_joined)


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def report(caller: Caller, as_json: bool, data: object, lines: Sequence[str]) -> None:
    caller.say(json.dumps(data, indent=2) if as_json else "\n".join(lines))


def own_caller() -> Caller:
    """This process, at its terminal or under the agent that started it."""
    try:
        folder = os.getcwd()
    except FileNotFoundError:
        raise GuardError("The current folder no longer exists.", "Change to one that does.") from None
    agent = current_agent(os.environ)
    actor: Actor = "agent" if agent or is_delegated(os.environ) else "person"
    ask = (lambda question: click.confirm(printable(question))) if sys.stdin and sys.stdin.isatty() else None
    return Caller(folder, dict(os.environ), actor, agent, say=click.echo, ask=ask, has_own_process=True)


@contextmanager
def _in_one_line() -> Iterator[None]:
    try:
        yield
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        raise GuardError(" ".join(error.format_message().split())) from None


def _joined(ctx: click.Context, parameter: click.Parameter, words: tuple[str, ...]) -> str:
    if len(words) == 1:
        return str(words[0]).strip()
    return "".join(word.raw if isinstance(word, Typed) else f" {word}" for word in words).strip()


def _show_help(ctx: click.Context, parameter: click.Parameter, is_wanted: bool) -> None:
    if is_wanted and not ctx.resilient_parsing:
        ctx.obj.say(ctx.get_help())
        ctx.exit()
