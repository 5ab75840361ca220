"""Becoming the allowed program, as if the guard had never been there."""

import os
import signal
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NoReturn

from pai_guard.errors import GuardError
from pai_guard.printable import printable

CANNOT_RUN = 126
NOT_FOUND = 127


def original_environment() -> dict[str, str]:
    """Under the C locale, Python adds LC_CTYPE to its own environment. Linux remembers what it was given."""
    try:
        with open("/proc/self/environ", "rb") as file:
            entries = [os.fsdecode(entry).partition("=") for entry in file.read().split(b"\0")]
    except OSError:
        return dict(os.environ)
    return {name: value for name, equals, value in entries if name and equals}


def find_bash(env: Mapping[str, str]) -> str:
    """The first real bash. A script of that name may be this wrapper, or lead back to it."""
    for folder in filter(os.path.isabs, (*os.get_exec_path(env), "/bin", "/usr/bin")):
        path = os.path.join(folder, "bash")
        if os.path.isfile(path) and os.access(path, os.X_OK):
            with suppress(OSError), open(path, "rb") as file:
                if file.read(2) != b"#!":
                    return path
    raise GuardError("There is no bash on the PATH.", "Install bash.")


def become(program: str, argv: Sequence[str], env: Mapping[str, str]) -> NoReturn:
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        os.execvpe(program, list(argv), env)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        status = NOT_FOUND if isinstance(error, FileNotFoundError) else CANNOT_RUN
        stop(printable(f"{program}: {cause}"), status)


def stop(message: str, status: int = CANNOT_RUN) -> NoReturn:
    with suppress(OSError):
        os.write(2, f"pai-guard: {message}\n".encode(errors="backslashreplace"))
    sys.exit(status)
