"""Asks git a question in such a way that git starts nothing which a repository configures."""

import os
import time
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from pai_guard import limits
from pai_guard.errors import GitError
from pai_guard.printable import printable

Stamp = tuple[tuple[int, int, int] | None, ...]

_USUAL_FOLDERS = ("/opt/homebrew/bin", "/usr/local/bin", "/usr/bin", "/bin")
_VARIABLES = {
    "PATH": os.pathsep.join(_USUAL_FOLDERS),
    "LC_ALL": "C",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "none",  # Stops a partial clone's fetch in a git too old for the line above.
}
_SETTINGS = {"core.fsmonitor": "", "core.hooksPath": os.devnull}
_CLOCK_TICK_NANOSECONDS = 2_000_000_000


@cache
def _program() -> str:
    """The usual places come first, so that a project's folder on PATH cannot supply git."""
    for folder in (*_USUAL_FOLDERS, *os.get_exec_path()):
        if folder.startswith("/") and os.access(f"{folder}/git", os.X_OK):
            return f"{folder}/git"
    raise GitError("Git is not installed.")


def ask_git(
    arguments: Sequence[str],
    folder: str,
    variables: Mapping[str, str],
    settings: Mapping[str, str],
    stdin: str = "",
    statuses: Sequence[int] = (0,),
) -> str:
    import subprocess

    # `git config` starts nothing, and would report these as the repository's own.
    overrides = {} if arguments[0] == "config" else {**_SETTINGS, **settings}
    environment = {**_VARIABLES, **variables, "GIT_CONFIG_COUNT": str(len(overrides))}
    for number, (key, value) in enumerate(overrides.items()):
        environment[f"GIT_CONFIG_KEY_{number}"], environment[f"GIT_CONFIG_VALUE_{number}"] = key, value
    try:
        done = subprocess.run(
            [_program(), "--no-pager", *arguments],
            cwd=folder,
            env=environment,
            input=os.fsencode(stdin),
            capture_output=True,
            timeout=limits.GIT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise GitError(f"Git gave no answer about {printable(folder)} in {limits.GIT_SECONDS:g} seconds.") from None
    except (OSError, ValueError) as error:
        raise GitError(f"Git could not be asked about {printable(folder)}: {error}.") from error
    if done.returncode not in statuses:
        raise GitError(f"Git failed in {printable(folder)}: {printable(os.fsdecode(done.stderr).strip(), 200)}")
    return os.fsdecode(done.stdout)


def stamp(files: Iterable[str]) -> Stamp | None:
    """Differs once any of the files has changed. None while one is so new that a second change might not show."""
    settled = time.time_ns() - _CLOCK_TICK_NANOSECONDS
    marks: list[tuple[int, int, int] | None] = []
    for file in files:
        try:
            status = os.stat(file)
        except (OSError, ValueError):
            marks.append(None)
            continue
        if status.st_ctime_ns > settled:
            return None
        marks.append((status.st_ino, status.st_size, status.st_ctime_ns))
    return tuple(marks)
