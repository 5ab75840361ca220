"""Carries out the roles that a program's table gives to its options and operands."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib import import_module

from pai_guard.effects.call import Call, Handler
from pai_guard.effects.model import Change
from pai_guard.effects.stream import NOTHING, OPAQUE, Stream, joined
from pai_guard.shell.marks import FETCHED, NAME, SECRET, derived_from

_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
_FIXED_OUTPUT = {
    "none": NOTHING, "setup": Stream(":\n"), "name": Stream(NAME + "\n"),
    "fetched": Stream(FETCHED), "secret": Stream(SECRET),
}  # fmt: skip


def _edit(call: Call, word: str) -> None:
    call.read(word)
    call.write(word, Change.EDIT)


def _write(call: Call, word: str) -> None:
    call.write(word, content=declared_output(call) if call.entry.output in ("fetched", "secret") else None)


_ACTIONS: dict[str, Callable[[Call, str], object]] = {
    "guess": Call.guess,
    "read": Call.read,
    "read-tree": lambda call, word: call.read(word, recursive=True),
    "write": _write,
    "append": lambda call, word: call.write(word, Change.APPEND),
    "edit": _edit,
    "create": lambda call, word: call.write(word, Change.CREATE),
    "mkdir": Call.make_folder,
    "delete": Call.delete,
    "delete-tree": lambda call, word: call.delete(word, recursive=True),
    "cwd": Call.change_folder,
    "envfile": Call.load_env_file,
    "shell": Call.run_shell,
    "remote-shell": lambda call, code: call.run_shell(code, remote=True),
}


def carry_out(call: Call) -> Stream:
    """By the entry's handler, or else by its roles. Returns what the program prints."""
    return (_handler(call.entry.handler) if call.entry.handler else apply_roles)(call) or declared_output(call)


@cache
def _handler(name: str) -> Handler:
    module, _, function = name.partition(":")
    handler: Handler = getattr(import_module(f"pai_guard.effects.programs.{module}"), function)
    return handler


def apply_roles(call: Call) -> Stream | None:
    """Returns the output of what the program starts, if it starts anything."""
    output = apply_option_roles(call)
    operands = call.args.operands
    for position, (role, word) in enumerate(operand_roles(call)):
        if role.endswith("command"):
            return run_with_assignments(call, operands[position:], remote=role != "command")
        if role.endswith("shell"):
            return call.run_shell(" ".join(operands[position:]), remote=role != "shell")
        if role in _ACTIONS:
            _ACTIONS[role](call, word)
    return output


def apply_option_roles(call: Call) -> Stream | None:
    outputs = []
    # The folder comes first, and code last, wherever they stand among the options.
    for given in sorted(
        call.args.options, key=lambda given: (given.option.role != "cwd", "shell" in given.option.role)
    ):
        role = given.option.role
        if given.values and role in _ACTIONS:
            outputs.append(_ACTIONS[role](call, given.value))
        elif given.values and not call.entry.entry:
            _guess_option(call, given.option.names[0], given.value)
    streams = [output for output in outputs if isinstance(output, Stream)]
    return joined(streams) if streams else None


def _guess_option(call: Call, name: str, value: str) -> None:
    if name == "--env-file":
        call.load_env_file(value)
    elif not re.search("exclude|ignore|pattern|glob", name):
        call.guess(value)


def operand_roles(call: Call) -> Iterator[tuple[str, str]]:
    roles, operands = call.entry.operands, call.args.operands
    repeating = next((place for place, role in enumerate(roles) if role.endswith("...")), len(roles) - 1)
    trailing = len(roles) - 1 - repeating
    for position, word in enumerate(operands):
        from_end = len(operands) - position
        is_trailing = from_end <= trailing and position > 0
        yield roles[-from_end if is_trailing else min(position, repeating)].removesuffix("..."), word


def run_with_assignments(call: Call, words: Sequence[str], remote: bool = False) -> Stream:
    """Start `NAME=value... PROGRAM ARGUMENT...`."""
    count = next((place for place, word in enumerate(words) if not _ASSIGNMENT.match(word)), len(words))
    env = dict(word.split("=", 1) for word in words[:count])
    return call.run(words[count:], env=env, remote=remote)


def input_of(call: Call, files: Sequence[str]) -> Stream:
    """What a filter works on: these files, or with none its standard input."""
    return joined(call.output_of(word) for word in files) if files else call.stdin


def declared_output(call: Call) -> Stream:
    if call.entry.output != "filter":
        return _FIXED_OUTPUT.get(call.entry.output, OPAQUE)
    return input_of(call, [word for role, word in operand_roles(call) if role.startswith("read")]).through(derived_from)
