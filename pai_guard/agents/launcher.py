"""The commands that `install` writes into an agent's settings."""

import os
import re
import sys

from pai_guard.locations import bundled

TIMEOUT_SECONDS = 60
"""What the agents are told to wait. The launcher gives up well before, since some let a call through on a timeout."""

_ANY_INSTALLATION = re.compile(r"-I -S .*/hooks/launch\.py'? \w|\bpai[-_]guard['\"]? hook \w")
_ANY_INSIDE = re.compile(r"-I -S .*/hooks/inside\.py'? \w")


def hook_command(agent: str) -> list[str]:
    return [_python(), "-I", "-S", os.path.join(bundled("hooks"), "launch.py"), agent]


def inside_command(agent: str) -> list[str]:
    return [_python(), "-I", "-S", os.path.join(bundled("hooks"), "inside.py"), agent]


def mcp_command(agent: str) -> list[str]:
    return [_python(), "-E", "-P", "-m", "pai_guard", "mcp", "--agent", agent]


def _python() -> str:
    """One name for it however the guard was started, since Codex wants a changed command trusted anew."""
    usual = os.path.join(os.path.dirname(sys.executable), "python3")
    return usual if os.path.realpath(usual) == os.path.realpath(sys.executable) else sys.executable


def is_hook_command(command: object) -> bool:
    """Also true of one that another copy of the guard installed, or that a person wrote by hand."""
    return isinstance(command, str) and bool(_ANY_INSTALLATION.search(command))


def is_inside_command(command: object) -> bool:
    return isinstance(command, str) and bool(_ANY_INSIDE.search(command))
