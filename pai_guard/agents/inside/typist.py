"""Who typed a slash command: a person, or an agent that started this one with the command as its prompt."""

from collections.abc import Mapping

from pai_guard.enforce.person import current_agent
from pai_guard.workflow.caller import Actor, is_delegated

_SHELLS = ("sh", "bash", "dash", "zsh", "fish", "ksh")


def typist(env: Mapping[str, str]) -> Actor:
    """For the hook's own process. An agent marks its hooks' environment, so what counts is the one it began with."""
    import psutil

    try:
        agent = psutil.Process().parent()
        if agent and agent.name() in _SHELLS:
            agent = agent.parent()
        return "person" if agent and not (current_agent(agent.environ()) or is_delegated(env)) else "agent"
    except psutil.Error:
        return "agent"
