"""`pai-guard-bash` and `pai-guard exec`: what of a command line to judge, and what to do about it.

`pai_guard.resident.wrapper` does it.
"""

import os
import re
import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from pai_guard import limits
from pai_guard.actions import Command, Context
from pai_guard.enforce.invocation import Invocation, read_invocation
from pai_guard.enforce.person import current_agent
from pai_guard.enforce.preamble import split_claude_script
from pai_guard.enforce.request import Outcome, Request
from pai_guard.errors import ConfigError, GuardError, LimitError

_SHELL = re.compile(r"(/bin/|/usr/bin/|/usr/local/bin/|/opt/homebrew/bin/)?(ba|da|k|z)?sh")
# With these, the text alone does not say what would happen.
_TELLING_OPTIONS = {"O", "rcfile", "init-file"}


class Launch(NamedTuple):
    argv: Sequence[str]
    text: str | None
    """What to judge. None if nothing would run, or only what a person types."""
    preamble: str = ""
    sandbox: bool = False
    """Asked for on the command line. The rules can ask for it too."""


class Clearance(NamedTuple):
    """What the caller is to do: stop with the refusal if there is one, else ask any question, then become `program`."""

    refusal: str = ""
    question: str = ""
    program: str = ""
    argv: Sequence[str] = ()


def needs_caller(argv: Sequence[str]) -> bool:
    """Whether `read_launch` would look at its own process's input or folder."""
    return bool(_SHELL.fullmatch(argv[0])) and "c" not in read_invocation(argv[1:]).given


def read_launch(argv: Sequence[str], env: Mapping[str, str]) -> Launch:
    if not _SHELL.fullmatch(argv[0]):
        return Launch(argv, shlex.join(argv))
    call = read_invocation(argv[1:])
    preamble, text = "", _text_to_judge(call, env)
    if text and "c" in call.given and env.get("CLAUDECODE"):
        preamble, text = split_claude_script(text, is_login="l" in call.given)
    return Launch([argv[0], *call.options, *call.operands], text, preamble)


def clear(launch: Launch, cwd: str, env: Mapping[str, str], has_terminal: bool) -> Clearance:
    """This mostly runs in the resident process, so it reads neither the process's environment nor its folder."""
    context = Context(cwd, env, env_is_complete=True, agent=current_agent(env))
    program = find_bash(env) if launch.argv[0] == "bash" else launch.argv[0]
    if launch.sandbox or _rules_want_sandbox(launch, context):
        from pai_guard.enforce.sandbox.command import sandboxed

        # Before the decision, so that no approval is spent on a command that cannot start.
        launch = launch._replace(argv=sandboxed(program, launch.argv[1:], launch.text or "", context))
        program = launch.argv[0]
    if launch.text is None:
        return Clearance(program=program, argv=launch.argv)
    from pai_guard.enforce.decide import decide

    can_ask = has_terminal and not context.agent
    decision = decide(Request((Command(launch.text),), context, "wrapper", can_ask, preamble=launch.preamble))
    if decision.outcome is Outcome.ASKED:
        return Clearance(question=f"{decision.message}\nRun it?", program=program, argv=launch.argv)
    if decision.goes_ahead:
        return Clearance(program=program, argv=launch.argv)
    return Clearance("\n".join([decision.message.removeprefix("pai-guard "), *decision.verdict.notices]))


def _rules_want_sandbox(launch: Launch, context: Context) -> bool:
    if launch.text == launch.preamble == "":
        return False  # Claude Code's snapshot of the person's shell, which it keeps in the home folder.
    from pai_guard.machine.facts import Machine
    from pai_guard.policy.layers import load_rules

    try:
        return bool(load_rules(Machine(context)).settings["sandbox"])
    except ConfigError:
        if launch.text is None and context.agent:
            raise
        return False  # The decision reports it. A person still gets a shell in which to mend it.


def find_bash(env: Mapping[str, str]) -> str:
    """The first real bash. A script of that name may be this wrapper, or lead back to it."""
    for folder in filter(os.path.isabs, (*os.get_exec_path(env), "/bin", "/usr/bin")):
        path = os.path.join(folder, "bash")
        if os.path.isfile(path) and os.access(path, os.X_OK):
            with suppress(OSError), open(path, "rb") as file:
                if file.read(2) != b"#!":
                    return path
    raise GuardError("There is no bash on the PATH.", "Install bash.")


def _text_to_judge(call: Invocation, env: Mapping[str, str]) -> str | None:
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
