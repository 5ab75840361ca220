"""Which folder's goals, loop and Ralph run count in a given folder."""

import os

from pai_guard.machine.facts import lineage
from pai_guard.machine.git import find_repository

STATE_FOLDER = ".pi/pai"
PLANS_FOLDER = ".pi/plans"


def work_tree(folder: str, home: str) -> str:
    """The root of git's work tree. Without git, the nearest folder that has state, or else `folder` itself."""
    folder, home = os.path.realpath(folder), os.path.realpath(home)
    if repository := find_repository(folder, home):
        return repository.root
    # State that was once made in the home folder, or in /tmp, must not swallow every project below it.
    candidates = (path for path in lineage(folder) if not f"{home}/".startswith(f"{path}/") and _is_own(path))
    return next((path for path in candidates if os.path.isdir(f"{path}/{STATE_FOLDER}")), folder)


def _is_own(folder: str) -> bool:
    return os.access(folder, os.W_OK) and not os.stat(folder).st_mode & 0o002
