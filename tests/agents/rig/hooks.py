"""Calling the hook as an agent would, without the agent."""

import json

from pai_guard.agents.hook import answer
from pai_guard.agents.registry import ADAPTERS


def reply_to(workspace, agent, tool, arguments, env=None, **fields):
    payload = {"cwd": str(workspace.project), "tool_name": tool, "tool_input": arguments, **fields}
    return read_reply(answer(agent, json.dumps(payload).encode(), str(workspace.project), workspace.env | (env or {})))


def reply_to_command(workspace, agent, command, **fields):
    return reply_to(workspace, agent, ADAPTERS[agent].SHELL_TOOL, {"command": command}, **fields)


def read_reply(answered):
    """The decision, or None for no objection, and its reason."""
    stdout, stderr, status = answered
    assert (status, bool(stderr)) == (0, False), stderr
    reply = json.loads(stdout or "{}")
    if inner := reply.get("hookSpecificOutput"):
        return inner["permissionDecision"], inner["permissionDecisionReason"]
    return reply.get("decision"), reply.get("reason", "")
