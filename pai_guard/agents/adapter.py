"""What every agent's module provides."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

from pai_guard.enforce.request import Decision, Request

Json = dict[str, Any]


class Place(NamedTuple):
    """Whose settings: the user's, or with `project` those of the project in that folder."""

    home: str
    env: Mapping[str, str]
    project: str = ""


class Check(NamedTuple):
    passed: bool
    text: str
    """What was found and, if that is a fault, how to mend it."""
    is_note: bool = False
    """Worth knowing, though it has passed."""


class Part(Protocol):
    """Something of the guard's among an agent's files."""

    @property
    def path(self) -> str: ...

    def install(self, dry_run: bool = False) -> bool:
        """Returns whether the file had to change, as does `uninstall`."""

    def uninstall(self, dry_run: bool = False) -> bool: ...


class Installation(Part, Protocol):
    """The hook that judges tool calls."""

    def installed_command(self) -> list[str] | None:
        """What the agent would start for a tool call, or None if the guard is not in the file."""


class Adapter(Protocol):
    TITLE: str
    SHELL_TOOL: str

    def decode(self, payload: Json, cwd: str, env: Mapping[str, str]) -> Request:
        """`cwd` and `env` are the hook process's. Raises GuardError for a payload that makes no sense."""

    def encode(self, decision: Decision) -> Json | None:
        """What to print, if anything. It is never an approval."""

    def installation(self, place: Place) -> Installation: ...

    def next_steps(self, place: Place) -> list[str]:
        """What the person must still do after `install`."""

    def diagnose(self, places: list[Place], project: Place) -> list[Check]:
        """Whatever would keep the agent from running, in `project`, the hooks that are installed in `places`."""
