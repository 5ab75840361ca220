"""Masks for secrets that git tracks, such as a test's key. Git must go on taking those for unchanged."""

import os
import stat
from collections.abc import Sequence
from contextlib import suppress

from pai_guard.errors import GitError
from pai_guard.machine.facts import Machine, is_within
from pai_guard.store.files import make_private_folder, reporting

GIT_SETTINGS = "'core.checkStat=minimal' 'core.trustCtime=false'"
"""With these, git goes by a file's size, time and mode, and not by its inode."""


def stand_ins(files: Sequence[str], state: str, machine: Machine) -> dict[str, str]:
    """For each tracked one among the files, an unreadable file that is like it in those three."""
    tracked: list[str] = []
    for tree in machine.project.trees:
        repository = machine.repository(tree)
        names = [f":(literal){os.path.relpath(path, tree)}" for path in files if is_within(path, tree)]
        if repository and names:
            with suppress(GitError):
                tracked += repository.names("ls-files", "-z", "--recurse-submodules", "--", *names)
    return {path: _stand_in(os.stat(path), os.path.join(state, "sandbox")) for path in tracked}


def _stand_in(like: os.stat_result, folder: str) -> str:
    mode = like.st_mode & stat.S_IXUSR
    path = os.path.join(folder, f"{like.st_size}-{like.st_mtime_ns}-{mode:o}")
    if not os.path.exists(path):
        draft = f"{path}.{os.urandom(6).hex()}"
        with reporting("write", path):
            make_private_folder(folder)
            with open(draft, "wb") as file:
                file.truncate(like.st_size)
            os.chmod(draft, mode)
            os.utime(draft, ns=(like.st_atime_ns, like.st_mtime_ns))
            with suppress(FileExistsError):  # Replacing it would pull it from under a command that is starting.
                os.link(draft, path)
            os.unlink(draft)
    return path
