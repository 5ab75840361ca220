"""The supported agents, each under the name of its program."""

from pai_guard.agents import claude, codex, gemini, opencode, pi
from pai_guard.agents.adapter import Adapter

ADAPTERS: dict[str, Adapter] = {"pi": pi, "claude": claude, "codex": codex, "gemini": gemini, "opencode": opencode}
