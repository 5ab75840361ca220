"""Running a command for someone else, such as a slash command in a hook. Thread-safe."""

import re
import shlex
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import click

from pai_guard.cli.calling import CallerCommand, Typed
from pai_guard.cli.main import ERROR_STATUS, group
from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.workflow.caller import Caller

# A quote counts only around a whole word, so an apostrophe is just a letter.
_WORD = re.compile(r"""\s*+(?:(?P<quoted>(?:--[\w-]+=)?(?:"(?:[^"\\]|\\.)*+"|'[^']*+'))(?!\S)|\S+)""", re.DOTALL)
PROCESS_SECONDS = 45


class Reply(NamedTuple):
    text: str
    status: int


def run_line(line: str | Sequence[str], caller: Caller) -> Reply:
    """`line` is what follows `pai-guard`, as words or as typed. What it says is returned, and `say` is not used."""
    words = (split_line(line) if isinstance(line, str) else list(line)) or ["status"]
    said: list[str] = []
    try:
        status = _run(words, replace(caller, say=said.append))
    except click.exceptions.Exit as ended:
        status = ended.exit_code
    except (GuardError, click.ClickException) as error:
        cause = error.format_message() if isinstance(error, click.ClickException) else str(error)
        said.append(
            cause if isinstance(error, click.exceptions.NoArgsIsHelpError) else f"pai-guard: {printable(cause)}"
        )
        status = ERROR_STATUS
    return Reply("\n".join(said), status)


def split_line(line: str) -> list[str]:
    """As a shell would, but nothing is expanded. On a single line, a `# ` after two spaces or more starts a comment."""
    line = line.strip()
    words: list[str] = []
    for match in _WORD.finditer(line):
        if match[0].endswith("  #") and not match[0].strip(" #") and "\n" not in line:
            break
        word = Typed(shlex.split(match["quoted"])[0] if match["quoted"] else match[0].lstrip())
        word.raw = match[0]
        words.append(word)
    return words


def _run(words: list[str], caller: Caller) -> int:
    root = click.Context(group, info_name="pai-guard", obj=caller, **group.context_settings)
    if words[0] in ("help", *root.help_option_names):
        if len(words) == 1:
            caller.say(group.get_help(root))
            return 0
        words = [*words[1:], "--help"]
    command = None if words[0] == "--version" else group.resolve_command(root, words[:1])[1]
    if not isinstance(command, CallerCommand):
        caller.require_person(f"Running `{printable(words[0], 40)}` this way")
        return run_apart(words, caller)
    with command.make_context(words[0], words[1:], parent=root) as context:
        command.invoke(context)
    return 0


def run_apart(words: list[str], caller: Caller) -> int:
    """The other commands use their process's folder, environment and streams, so they get a process."""
    from pai_guard.workflow.process import Job, supervise

    job = Job([sys.executable, "-P", "-m", "pai_guard", *words], caller.folder, caller.env, PROCESS_SECONDS)
    ended = supervise(job, caller.say, caller.say, lambda: False)
    if ended.cut_short:
        raise GuardError(f"`{words[0]}` did not end within {PROCESS_SECONDS} seconds.", "Run it in a terminal.")
    return ended.status
