"""Who runs a command, where, and how to answer them."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from pai_guard.errors import GuardError
from pai_guard.lazy import lazy
from pai_guard.locations import home_folder
from pai_guard.store.live import RUN_VARIABLE
from pai_guard.workflow.project import Project

Actor = Literal["person", "agent"]
CHECK_VARIABLE = "PAI_GUARD_CHECK"


def is_delegated(env: Mapping[str, str]) -> bool:
    """Under Ralph, or in a check, which an agent may have written whoever runs it."""
    return bool(env.get(RUN_VARIABLE) or env.get(CHECK_VARIABLE))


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

    @property
    def home(self) -> str:
        return home_folder(self.env.get("HOME"))

    @property
    def pai_folder(self) -> str:
        """Where PAI keeps its files, if the caller has it. An agent's settings pass `~` and `$HOME` on unexpanded."""
        given = re.sub(r"^(~|\$HOME|\$\{HOME\})(?=/|$)", lambda _: self.home, self.env.get("PAI_DIR", "").strip())
        return given and os.path.normpath(os.path.join(self.folder, given))

    @lazy
    def project(self) -> Project:
        return Project.around(self.folder, self.home)

    def require_person(self, action: str) -> None:
        if self.actor != "person":
            raise GuardError(f"{action} is for a person, not an agent.", "Ask the person to do it.")
