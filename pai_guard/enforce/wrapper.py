"""`pai-guard-bash` and `pai-guard exec`: judge all of a command, then become it or refuse it."""

import os
import re
import shlex
import signal
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NoReturn

from pai_guard import limits
from pai_guard.actions import Command, Context
from pai_guard.enforce.invocation import Invocation, read_invocation
from pai_guard.enforce.launch import become, find_bash, original_environment, stop
from pai_guard.enforce.person import current_agent
from pai_guard.enforce.preamble import split_claude_script
from pai_guard.enforce.request import Outcome, Request
from pai_guard.enforce.terminal import ask, has_terminal
from pai_guard.errors import GuardError, LimitError
from pai_guard.printable import printable

_SHELL = re.compile(r"(/bin/|/usr/bin/|/usr/local/bin/|/opt/homebrew/bin/)?(ba|da|k|z)?sh")
# With these, the text alone does not say what would happen.
_TELLING_OPTIONS = {"O", "rcfile", "init-file"}


def main() -> NoReturn:
    run_bash(sys.argv[1:])


def run_bash(arguments: Sequence[str]) -> NoReturn:
    run_program(["bash", *arguments])


def run_program(argv: Sequence[str]) -> NoReturn:
    with _refusing_on_error():
        env = original_environment()
        program = find_bash(env) if argv[0] == "bash" else argv[0]
        preamble = ""
        text: str | None = shlex.join(argv)
        if _SHELL.fullmatch(argv[0]):
            call = read_invocation(argv[1:])
            text = _text_to_judge(call, env)
            argv = [argv[0], *call.options, *call.operands]
            if text and "c" in call.given and env.get("CLAUDECODE"):
                preamble, text = split_claude_script(text, is_login="l" in call.given)
        if text is not None:
            _guard(text, env, preamble)
        become(program, argv, env)


def _guard(command: str, env: Mapping[str, str], preamble: str = "") -> None:
    """Returns only if the command may run."""
    from pai_guard.enforce.decide import decide

    context = Context(_current_folder(env), env, env_is_complete=True, agent=current_agent(env))
    can_ask = not context.agent and has_terminal()
    decision = decide(Request((Command(command),), context, "wrapper", can_ask, preamble=preamble))
    if decision.outcome is Outcome.ASKED:
        if not ask(f"{decision.message}\nRun it?"):
            stop("Nothing ran.")
    elif not decision.goes_ahead:
        stop("\n".join([decision.message.removeprefix("pai-guard "), *decision.verdict.notices]))


@contextmanager
def _refusing_on_error() -> Iterator[None]:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    except Exception as error:
        cause = str(error) if isinstance(error, GuardError) else f"{type(error).__name__}: {error}."
        stop(f"{printable(cause)} Nothing ran.")


def _current_folder(env: Mapping[str, str]) -> str:
    try:
        return os.getcwd()
    except FileNotFoundError:  # Bash starts in a deleted folder too, and `cd` gets it out.
        return env.get("PWD") or "/"


def _text_to_judge(call: Invocation, env: Mapping[str, str]) -> str | None:
    """None if bash would run nothing, or only what a person types."""
    if call.given & {"help", "version"}:
        return None
    if "c" in call.given:
        return _as_command(call, call.operands[0], call.operands[1:]) if call.operands else None
    if "s" in call.given or not call.operands:
        script = None if os.isatty(0) else _hold_back(0)
        return script and _as_command(call, script, ["bash", *call.operands] if call.operands else [])
    path, *arguments = call.operands
    if not os.path.exists(path) and "/" not in path:
        path = next(filter(os.path.isfile, (os.path.join(folder, path) for folder in os.get_exec_path(env))), path)
    if not os.path.exists(path) or os.path.isdir(path):
        return None
    if os.path.isfile(path) and not os.path.abspath(path).startswith(("/dev/fd/", "/dev/stdin", "/proc/")):
        return shlex.join(["bash", *call.options, path, *arguments])
    # A pipe, as in `bash <(curl ...)`, can be read only once: bash gets the copy that was judged.
    descriptor = os.open(path, os.O_RDONLY)
    script = _hold_back(descriptor)
    call.operands[0] = f"/dev/fd/{descriptor}"
    return _as_command(call, script, call.operands)


def _as_command(call: Invocation, script: str, arguments: Sequence[str]) -> str:
    if not arguments and not call.given & _TELLING_OPTIONS:
        return script
    options = [option for option in call.options if option not in ("-", "--", "-s", "-c")]
    return shlex.join(["bash", *options, "-c", "--", script, *arguments])


def _hold_back(descriptor: int) -> str:
    """Read a script to its end, and leave a copy in its place for bash."""
    import tempfile

    with open(descriptor, "rb", closefd=False) as source:
        script = source.read(limits.FILE_BYTES + 1)
    if len(script) > limits.FILE_BYTES:
        raise LimitError(f"The script is longer than {limits.FILE_BYTES:,} bytes.")
    with tempfile.TemporaryFile() as copy:
        copy.write(script)
        copy.seek(0)
        os.dup2(copy.fileno(), descriptor)
    return os.fsdecode(script).replace("\0", "")  # Bash passes over NULs, even inside a word.
