"""Telling a person at a terminal from a coding agent."""

import os
from collections.abc import Mapping

from pai_guard.errors import GuardError

# Variables that each agent sets for the commands that it runs. Ones that people set themselves do not belong here.
_MARKERS = {
    "pi": ("PI_CODING_AGENT",),
    "claude": ("CLAUDECODE",),
    "codex": ("CODEX_THREAD_ID", "CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED", "CODEX_CI"),
    "gemini": ("GEMINI_CLI",),
    "opencode": ("OPENCODE", "OPENCODE_PID"),
}
AGENTS = tuple(_MARKERS)


def current_agent(env: Mapping[str, str]) -> str:
    """The agent that a process with this environment runs under, or "" for none."""
    return next((agent for agent, markers in _MARKERS.items() if any(map(env.get, markers))), "")


def require_person(action: str) -> None:
    """Refuse unless a person is at the terminal. `action` is the command, such as "pai-guard trust"."""
    hint = "Run it yourself, in a terminal of your own."
    if agent := current_agent(os.environ):
        raise GuardError(f"`{action}` is for a person, and this shell belongs to an agent ({agent}).", hint)
    if not os.isatty(0):
        raise GuardError(f"`{action}` is for a person, and there is no terminal here.", hint)
