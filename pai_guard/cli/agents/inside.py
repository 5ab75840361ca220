"""The part of an agent's hooks and tools that runs commands."""

import os
import shlex
import signal
import sys
from collections.abc import Sequence
from dataclasses import replace

import click

from pai_guard.cli.calling import CallerCommand, own_caller
from pai_guard.cli.line import Reply, run_line, split_line
from pai_guard.cli.main import ERROR_STATUS, group
from pai_guard.enforce.person import AGENTS
from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.workflow.caller import Caller


@click.command()
@click.option("--agent", type=click.Choice(AGENTS), help="The agent that starts it.")
def mcp(agent: str | None) -> None:
    """Serve the agents' tools over MCP, on the standard streams.

    `install` registers this with the agents. Whatever the tools record is marked as the agent's.
    """
    from pai_guard.agents.inside.parts import NO_SDK, has_sdk

    if not has_sdk():
        raise GuardError(NO_SDK)
    from pai_guard.agents.inside.mcp_server import serve

    caller = own_caller()
    # An agent starts one server for each of its processes, and only Claude Code names the conversation.
    session = (agent == "claude" and caller.env.get("CLAUDE_CODE_SESSION_ID")) or os.urandom(8).hex()
    agents = replace(caller, actor="agent", agent=agent or caller.agent, session=session)
    serve(replace(agents, ask=None, has_own_process=False), _run_in_conversation)


def respond_here(agent: str, payload: bytes) -> str:
    """For hooks/inside.py, when the resident process has not answered."""
    from pai_guard.agents.inside.hook import respond
    from pai_guard.resident.startup import start_server

    for number in (signal.SIGTERM, signal.SIGHUP):  # So that a check that is running is ended too.
        signal.signal(number, lambda number, frame: sys.exit())
    start_server(os.getcwd())
    return respond(agent, payload, os.getcwd(), dict(os.environ), _run_in_conversation) or ""


def _run_in_conversation(line: str | Sequence[str], caller: Caller) -> Reply:
    """Nothing in a conversation proves a person well enough to loosen the guard."""
    words = split_line(line) if isinstance(line, str) else list(line)
    command = group.get_command(click.Context(group), words[0]) if words else None
    if command and not isinstance(command, CallerCommand) and words[0] != "doctor":
        from pai_guard.api import check

        verdict = check(shlex.join(["pai-guard", *words]), cwd=caller.folder, env=caller.env)
        if any(finding.is_tampering for finding in verdict.findings):
            return Reply(f"pai-guard: Run `pai-guard {printable(words[0])}` in a terminal of your own.", ERROR_STATUS)
    return run_line(words, caller)
