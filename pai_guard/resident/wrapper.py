"""The process of `pai-guard-bash` and `pai-guard exec`: get a command cleared, then become it or refuse it."""

import _signal  # type: ignore[import-not-found]
import os
import sys

from pai_guard.enforce.launch import become, original_environment, stop
from pai_guard.enforce.terminal import ask, has_terminal
from pai_guard.resident import client
from pai_guard.resident.entry import current_folder, encoded, serve_here

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import NoReturn


def main() -> "NoReturn":
    run_program(["bash", *sys.argv[1:]])


def run_program(argv: "Sequence[str]", sandbox: bool = False) -> "NoReturn":
    if _signal.getsignal(_signal.SIGINT) is _signal.default_int_handler:
        _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    try:
        env = original_environment()
        refusal, question, program, *argv = map(os.fsdecode, _clearance(argv, env, sandbox))
        if refusal or (question and not ask(question)):
            stop(refusal or "Nothing ran.")
        become(program, argv, env)
    except Exception as error:
        from pai_guard.errors import GuardError
        from pai_guard.printable import printable

        cause = str(error) if isinstance(error, GuardError) else f"{type(error).__name__}: {error}."
        stop(f"{printable(cause)} Nothing ran.")


def _clearance(argv: "Sequence[str]", env: dict[str, str], sandbox: bool) -> list[bytes]:
    """The fields of a `Clearance`."""
    variables = "\0".join([f"{name}={value}" for name, value in env.items()])
    caller = [current_folder(), *encoded([variables, "terminal" if has_terminal() else ""])]
    if not sandbox and (reply := client.ask(client.address(), [b"argv", *caller, *encoded(argv)])):
        return reply
    import json

    from pai_guard.enforce.wrapper import read_launch

    request = [b"launch", *caller, json.dumps(read_launch(argv, env)._replace(sandbox=sandbox)).encode()]
    return client.ask(client.address(), request) or serve_here(request)
