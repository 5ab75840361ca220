"""`git`: its own options, aliases, and the way to each subcommand's entry, which is named `git-SUBCOMMAND`."""

import shlex

from pai_guard.effects.call import Call
from pai_guard.effects.options import Arguments, parse_arguments
from pai_guard.effects.programs.git.context import Git
from pai_guard.effects.programs.git.started import run_configured
from pai_guard.effects.roles import apply_roles, carry_out
from pai_guard.effects.stream import Stream
from pai_guard.effects.table import Program, known_programs
from pai_guard.shell.marks import UNKNOWN, is_known


def git(call: Call) -> Stream | None:
    if not call.args.operands:
        return None
    name, *words = call.args.operands
    if not is_known(name) and "--hard" in words:
        name = "reset"  # No other subcommand has that option.
    _apply_own_options(call)
    entry = known_programs().get(f"git-{name}")
    if entry is None and is_known(name) and (alias := Git(call).setting(f"alias.{name.lower()}")):
        return _run_alias(call, alias, words)
    call.entry = entry or Program(name, {})
    args = _without_negated(parse_arguments(words, call.entry))
    for subcommand in args.command:
        call.entry = call.entry.subcommands[subcommand]
    args.command.insert(0, name)
    call.run_effect.args = args
    call.run_effect.inert = args.has(*call.entry.inert)
    if call.run_effect.inert:
        return None
    run_configured(call)
    return carry_out(call)


def plain(call: Call) -> Stream | None:
    """For a subcommand that the table and the rules describe in full, once its repository is known."""
    Git(call)
    return apply_roles(call)


def _apply_own_options(call: Call) -> None:
    """They become variables, as in git itself, and so reach the commands that it starts."""
    args, variables = call.args, {}
    if not args.options:
        return
    for folder in filter(None, args.values("-C")):
        call.change_folder(folder)
    for option, name in (("--git-dir", "GIT_DIR"), ("--work-tree", "GIT_WORK_TREE")):
        if folder := args.value(option) or "":
            variables[name] = call.path(folder)
    settings = args.values("-c")
    for key, _, name in (value.rpartition("=") for value in args.values("--config-env")):
        settings.append(f"{key}={call.variable(name) or UNKNOWN}")
    if settings:
        variables["GIT_CONFIG_PARAMETERS"] = f"{call.variable('GIT_CONFIG_PARAMETERS') or ''} {shlex.join(settings)}"
    call.state = call.state.exporting(variables)


def _run_alias(call: Call, alias: str, words: list[str]) -> Stream | None:
    if alias.startswith("!"):
        return call.run_shell(alias[1:] + (' "$@"' if words else ""), [alias, *words], cwd=Git(call).root)
    try:
        return call.run(["git", *shlex.split(alias), *words])
    except ValueError:
        return None  # Git refuses an alias with an unclosed quote too.


def _without_negated(args: Arguments) -> Arguments:
    """`--no-dry-run` takes back a `--dry-run` before it."""
    negated: set[str] = set()
    kept = []
    for given in reversed(args.options):
        name = given.option.names[-1]
        if negated.isdisjoint(given.option.names):
            kept.append(given)
        negated.add("--" + name[5:] if name.startswith("--no-") else "--no-" + name[2:])
    args.options = kept[::-1]
    return args
