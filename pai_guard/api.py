"""The guard's verdict, for Python programs. Nothing is run, asked or saved."""

import os
from collections.abc import Mapping
from typing import Literal

from pai_guard.actions import Command, Context, FileAccess
from pai_guard.enforce.undo.safety_net import foresee
from pai_guard.errors import ConfigError, GuardError
from pai_guard.printable import printable
from pai_guard.verdict import Finding, Level, Verdict

__all__ = ["ConfigError", "Finding", "GuardError", "Level", "Verdict", "check", "check_file", "context_at"]

AnyPath = str | os.PathLike[str]


def check(command: str, *, cwd: AnyPath | None = None, env: Mapping[str, str] | None = None) -> Verdict:
    """The verdict on a shell command. Raises ConfigError if a rule file is broken."""
    return foresee(Command(command), context_at(cwd, env))


def check_file(
    operation: Literal["read", "write", "delete"],
    path: AnyPath,
    *,
    cwd: AnyPath | None = None,
    env: Mapping[str, str] | None = None,
) -> Verdict:
    """The verdict on reading, writing or deleting a path, which is literal but for a leading `~`."""
    if operation not in ("read", "write", "delete"):
        raise GuardError(f"The operation must be read, write or delete, not {operation!r}.")
    return foresee(FileAccess(operation, os.fspath(path)), context_at(cwd, env))


def context_at(cwd: AnyPath | None = None, env: Mapping[str, str] | None = None) -> Context:
    """The context of a command that starts in `cwd` with `env`; by default, this process's own."""
    try:
        folder = os.getcwd() if cwd is None else os.path.abspath(os.path.expanduser(cwd))
    except FileNotFoundError:
        raise GuardError("The current folder no longer exists.", "Change to one that does.") from None
    if not os.path.isdir(folder):
        raise GuardError(f"{printable(folder, 200)} is not a folder.")
    variables = os.environ if env is None else env
    return Context(os.path.realpath(folder), {**variables} if cwd is None else {**variables, "PWD": folder})
