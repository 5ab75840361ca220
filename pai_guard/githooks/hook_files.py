"""The hook scripts on disk, and the person's own git, which says where they go."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from pai_guard.errors import GitError
from pai_guard.locations import GIT_HOOK_MARK, GIT_HOOKS, bundled
from pai_guard.store.files import replace_file, reporting

_EXECUTABLE = 0o755


def ask_git(home: str, folder: str, *arguments: str) -> str:
    """In the person's environment, which may name more config files."""
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, env={**os.environ, "HOME": home}, capture_output=True)
    except OSError as error:
        raise GitError(f"Git cannot be run: {error.strerror}.") from error
    if done.returncode:
        raise GitError(f"`git {arguments[0]}` failed: {os.fsdecode(done.stderr).strip()}")
    return os.fsdecode(done.stdout).removesuffix("\n")


def has_mark(file: Path, mark: str) -> bool:
    with reporting("read", str(file)):
        return file.is_file() and mark.encode() in file.read_bytes()[:400]


def is_own(file: Path) -> bool:
    return has_mark(file, GIT_HOOK_MARK)


def write_hook(file: Path, hook: str) -> None:
    values = {
        "PYTHON": shlex.quote(sys.executable),
        "LAUNCHER": shlex.quote(os.path.join(bundled("hooks"), "git_launch.py")),
        "HOOK": hook,
        "CHECK": GIT_HOOKS[hook],
    }
    script = re.sub(r"@([A-Z]+)@", lambda match: values[match[1]], Path(bundled("hooks"), "git-hook.sh").read_text())
    replace_file(str(file), os.fsencode(script), _EXECUTABLE)
