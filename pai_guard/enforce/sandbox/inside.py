"""Telling that a process is in the sandbox already."""

import os

from pai_guard.errors import GuardError
from pai_guard.locations import state_folder

SIGN = "hidden-by-the-sandbox"
"""The only thing in the folder that is mounted over the state folder."""


def is_inside(home: str) -> bool:
    folder = os.path.realpath(state_folder(home))
    return os.path.isdir(os.path.join(folder, SIGN)) and os.path.ismount(folder)


def refuse_inside(command: str, home: str) -> None:
    if is_inside(home):
        hint = "Give it as a command of its own, with no glob, pipe or variable; that runs outside the sandbox."
        raise GuardError(f"`{command}` needs the saved files, which the sandbox hides.", hint)
