"""Becoming the allowed program, as if the guard had never been there. Every wrapped command loads this."""

import _signal  # type: ignore[import-not-found]
import errno
import os
import sys

from pai_guard.printable import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import NoReturn

CANNOT_RUN = 126
NOT_FOUND = 127


def original_environment() -> dict[str, str]:
    """Under the C locale, Python adds LC_CTYPE to its own environment. Linux remembers what it was given."""
    try:
        with open("/proc/self/environ", "rb") as file:
            entries = [entry.partition("=") for entry in os.fsdecode(file.read()).split("\0")]
    except OSError:
        return dict(os.environ)
    return {name: value for name, equals, value in entries if name and equals}


def become(program: str, argv: "Sequence[str]", env: "Mapping[str, str]") -> "NoReturn":
    for ignored_by_python in (_signal.SIGPIPE, _signal.SIGXFSZ):
        _signal.signal(ignored_by_python, _signal.SIG_DFL)
    try:
        _execute(program, list(argv), env)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        status = NOT_FOUND if isinstance(error, FileNotFoundError) else CANNOT_RUN
        stop(printable(f"{program}: {cause}"), status)


def _execute(program: str, argv: list[str], env: "Mapping[str, str]") -> "NoReturn":
    try:
        os.execvpe(program, argv, env)
    except OSError as error:
        if error.errno != errno.ENOEXEC or "/" not in program:
            raise
    os.execve("/bin/sh", ["sh", "--", program, *argv[1:]], env)  # A script without `#!`, as any shell runs it.


def stop(message: str, status: int = CANNOT_RUN) -> "NoReturn":
    try:
        os.write(2, f"pai-guard: {message}\n".encode(errors="backslashreplace"))
    finally:
        sys.exit(status)
