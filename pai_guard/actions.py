"""What the guard is asked about, and in which circumstances."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pai_guard.locations import home_folder


class Command(NamedTuple):
    text: str


class FileAccess(NamedTuple):
    """A file tool's call. The path is literal but for a leading `~`."""

    operation: Literal["read", "write", "delete"]
    path: str


Action = Command | FileAccess


class Context(NamedTuple):
    cwd: str
    env: Mapping[str, str]
    agent_folder: str = ""
    """Where the agent was started, when that is known and may differ from `cwd`. The project lies around it."""
    env_is_complete: bool = False
    """True in the wrapper, which starts the shell itself. An agent's own shell may hold more variables."""
    agent: str = ""

    @property
    def home(self) -> str:
        return home_folder(self.env.get("HOME"))
