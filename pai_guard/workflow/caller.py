"""Who runs a command, where, and how to answer them."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from pai_guard.errors import GuardError
from pai_guard.workflow.project import Project

Actor = Literal["person", "agent"]


@dataclass(frozen=True)
class Caller:
    """Commands take their folder, environment and actor from here, never from the process."""

    folder: str
    env: Mapping[str, str]
    actor: Actor
    agent: str = ""
    """The agent that the command comes through, whether its model or the person typed it."""
    session: str = ""
    say: Callable[[str], object] = lambda text: None
    ask: Callable[[str], bool] | None = None
    """Puts a yes-or-no question to the person, where that is possible."""
    start_turn: Callable[[str], object] | None = None
    """Hands a prompt to the conversation that the command was typed in."""
    has_own_process: bool = False
    """So the command may run for as long as it likes, and handle signals."""

    @cached_property
    def project(self) -> Project:
        return Project.around(self.folder, self.env.get("HOME") or os.path.expanduser("~"))

    def require_person(self, action: str) -> None:
        if self.actor != "person":
            raise GuardError(f"{action} is for a person, not an agent.", "Ask the person to do it.")
