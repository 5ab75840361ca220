"""The command line that runs a program in the sandbox."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from functools import cache

from pai_guard.actions import Context
from pai_guard.enforce.sandbox.inside import is_inside
from pai_guard.enforce.sandbox.mounts import mount_arguments
from pai_guard.errors import GuardError
from pai_guard.machine.facts import Machine, is_within
from pai_guard.policy.layers import load_rules

_USUAL_FOLDERS = ("/usr/bin", "/usr/local/bin", "/bin")
# The user namespace is what keeps /proc/PID/root and /proc/PID/environ of processes outside shut. They stay in sight,
# so a server that one command starts lives on, and the next command can stop it.
_ISOLATION = ("--unshare-user", "--cap-drop", "ALL", "--die-with-parent")
_TRIAL_SECONDS = 10
_OWN_COMMAND = re.compile(r"""pai-guard +(undo|trash)( +([\w./@%+=:,-]|'[^']*'|"[^"$`\\]*")+)* *""")


def sandboxed(program: str, arguments: Sequence[str], text: str, context: Context) -> list[str]:
    """What to execute instead. `text` is the command as it was judged. Raises GuardError where there is no sandbox."""
    if is_inside(context.home):
        return [program, *arguments]
    machine = Machine(context)
    bubblewrap = _find_bubblewrap(machine)
    if _OWN_COMMAND.fullmatch(text.strip()):
        # These need the state folder. This very installation runs them, whatever the PATH may hold under its name.
        return [sys.executable, "-E", "-P", "-m", "pai_guard", *shlex.split(text)[1:]]
    # For a program that is missing, bubblewrap's own exit status would be 1.
    finder = [] if program.startswith("/") or "=" in program else ["/usr/bin/env", "--"]
    return [bubblewrap, *_ISOLATION, *mount_arguments(machine, load_rules(machine)), "--", *finder, program, *arguments]


def _find_bubblewrap(machine: Machine) -> str:
    if sys.platform != "linux":
        raise GuardError("The sandbox needs Linux.", "Run the agent in a Linux container, or do without the sandbox.")
    unsafe = (machine.project.root, *machine.temp_folders)  # A sandboxed command could have put one there.
    on_path = filter(os.path.isabs, os.get_exec_path())  # As for git: a request never chooses what this process runs.
    folders = [folder for folder in on_path if not any(is_within(machine.real(folder), each) for each in unsafe)]
    found = shutil.which("bwrap", path=os.pathsep.join([*_USUAL_FOLDERS, *folders]))
    if not found:
        raise GuardError("The sandbox needs bubblewrap.", "Install it, as with `apt install bubblewrap`.")
    _try_out(found)
    return found


@cache
def _try_out(bubblewrap: str) -> None:
    """Once it has taken over, its own failure could not be told from the command's."""
    mounts = ("--ro-bind", "/", "/", "--dev", "/dev", "--perms", "0", "--tmpfs", "/proc")
    trial = [bubblewrap, *_ISOLATION, *mounts, bubblewrap, "--version"]
    done = subprocess.run(trial, cwd="/", env={}, input=b"", capture_output=True, timeout=_TRIAL_SECONDS)
    if done.returncode:
        hint = "It needs version 0.5 or later, and user namespaces, which a container or AppArmor may forbid."
        raise GuardError(f"bubblewrap cannot start here ({os.fsdecode(done.stderr).strip()[:200]}).", hint)
