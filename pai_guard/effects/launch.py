"""Starting a program: a script is followed, anything else is looked up in the tables."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING

from pai_guard.effects.call import Call
from pai_guard.effects.model import Hazard, Run
from pai_guard.effects.options import parse_arguments
from pai_guard.effects.roles import carry_out
from pai_guard.effects.state import State
from pai_guard.effects.stream import NOTHING, OPAQUE, TERMINAL, Stream
from pai_guard.effects.table import find_program
from pai_guard.machine.facts import is_within
from pai_guard.shell.marks import FETCHED, is_open

if TYPE_CHECKING:
    from pai_guard.effects.walk import Walker

_INSTALLED = re.compile(
    r"^/(usr|bin|sbin|etc|opt|nix|snap|lib|Library|System|Applications|home/linuxbrew)/"
    r"|/(node_modules|\.?venv|site-packages)/|/(gradlew|mvnw|configure|config\.status|libtool|bin/activate)$"
)
_SHELL_SHEBANG = re.compile(r"#!.*\b(ba|da|z|k|a)?sh\b(.*)")
_LIKELY_PROGRAMS = ((re.compile(r"-(?=\w*[rR])(?=\w*f)\w{2,3}"), "rm"), (re.compile("reset|clean|push"), "git"))


def start(walker: Walker, argv: tuple[str, ...], state: State, stdin: Stream) -> Stream:
    if not argv:
        return NOTHING
    if is_open(argv[0]):
        argv = _with_likely_program(walker, argv)
    entry = program = find_program(argv[0])
    args = parse_arguments(argv[1:], program)
    for name in args.command:
        entry = entry.subcommands[name]
    run = Run(argv, program.name, args, state.cwd, state.remote, args.has(*entry.inert), on_terminal=stdin is TERMINAL)
    walker.emit(run)
    call = Call(walker, state, run, entry, stdin)
    if "/" in argv[0] and (output := _run_file(call)):
        return output
    if run.inert:
        return OPAQUE
    return carry_out(call)


def script_text(walker: Walker, state: State, word: str, stdin: Stream) -> str | None:
    """The code in a file that a shell is told to run, or None if it is not the guard's to follow."""
    if word in ("-", "/dev/stdin", "/dev/fd/0"):
        return stdin.text
    if state.remote:
        return None
    walker.files.read(state.cwd, word)
    return _own_or_local_text(walker, walker.files.resolve(state.cwd, word))


def _own_or_local_text(walker: Walker, path: str) -> str | None:
    """Installed and generated scripts are programs like any other; so is an env file, which may hold anything."""
    if content := walker.files.content(path):
        return content.text
    machine = walker.machine
    if machine.project.root not in ("/", machine.home) and is_within(path, machine.project.root):
        is_installed = bool(_INSTALLED.search("." + path[len(machine.project.root) :]))
    else:
        is_installed = bool(_INSTALLED.search(path)) or path.startswith(machine.home + "/.")
    return None if is_installed or os.path.basename(path).startswith(".env") else walker.files.text(path)


def _run_file(call: Call) -> Stream | None:
    """Follow `./script`. None if it is a program that only the tables could know."""
    path = call.path(call.argv[0])
    code = None if call.remote else _own_or_local_text(call.walker, path)
    if not code:
        return None
    if code.startswith(FETCHED):
        call.code_is_known(FETCHED)
        return OPAQUE
    first_line = code[:200].partition("\n")[0]
    shell = _SHELL_SHEBANG.match(first_line)
    if shell or not (first_line.startswith("#!") or is_open(first_line)):
        options = frozenset(["errexit"] if shell and re.match(r" -\w*e", shell[2]) else [])
        return call.walker.start_shell(code, call.argv, call.state, call.stdin, options)
    if first_line.startswith("#!") and call.files.content(path):
        return call.run([*first_line[2:].split(), *call.argv])
    return None


def _with_likely_program(walker: Walker, argv: tuple[str, ...]) -> tuple[str, ...]:
    """`$RM -rf src` is a program that the guard does not know, but its arguments give it away."""
    if FETCHED in argv[0] and "/" not in argv[0]:
        walker.emit(Hazard("shell.fetched-code"))
    for pattern, program in _LIKELY_PROGRAMS:
        if len(argv) > 1 and len(argv[0]) == 1 and pattern.fullmatch(argv[1]):
            return (program, *argv[1:])
    return argv
