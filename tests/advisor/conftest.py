import json
from dataclasses import replace

import pytest
from models.fixtures import ollama_url, provider  # noqa: F401
from models.scripted import unused_url
from slash import Slash

from pai_guard.actions import Command, Context, FileAccess
from pai_guard.advisor import events
from pai_guard.advisor.ledger import ledger_for
from pai_guard.advisor.observe import ToolResult
from pai_guard.advisor.settings import user_file
from pai_guard.policy.judge import judge
from pai_guard.workflow.caller import Caller


class Desk(Slash):
    """Commands and hook events of one caller. Every address that it knows is on loopback."""

    def __init__(self, workspace, caller):
        super().__init__(caller)
        self.workspace = workspace

    def but(self, env=None, **changes):
        return Desk(self.workspace, replace(self.caller, env=self.caller.env | (env or {}), **changes))

    def configure(self, **settings):
        self.workspace.write({user_file(str(self.workspace.home)): json.dumps(settings)})

    def ran(self, command, output="", failed=False):
        """As if the agent had run it."""
        events.tool_finished(self.caller, [Command(command)], ToolResult(failed, output), self.caller.folder)

    def wrote(self, path):
        events.tool_finished(self.caller, [FileAccess("write", path)], ToolResult(False, ""), self.caller.folder)

    def tried(self, action):
        action = Command(action) if isinstance(action, str) else action
        verdict = judge(action, Context(self.caller.folder, self.caller.env))
        assert verdict.findings, action
        events.refused(self.caller, " ".join(action), verdict)

    def next_turn(self):
        events.turn_ended(self.caller)
        return events.turn_started(self.caller)

    @property
    def ledger(self):
        return ledger_for(self.caller)

    @property
    def kinds(self):
        return [concern.kind for concern in self.ledger.concerns]


@pytest.fixture
def pai(workspace, provider):  # noqa: F811
    addresses = ("ANTHROPIC_BASE_URL", "OPENAI_BASE_URL", "GOOGLE_GEMINI_BASE_URL", "OPENROUTER_BASE_URL")
    env = workspace.env | dict.fromkeys(addresses, provider.url) | {"OLLAMA_HOST": unused_url()}
    return Desk(workspace, Caller(str(workspace.project), env, "person", has_own_process=True))


@pytest.fixture
def agent(pai):
    desk = pai.but(actor="agent", agent="claude", session="one")
    events.turn_started(desk.caller)
    return desk


@pytest.fixture
def configure(pai, provider):  # noqa: F811
    """Points all three slots at the scripted provider."""

    def configure(**board):
        models = dict.fromkeys(("advisor", "specialist", "head"), "mock/m")
        pai.configure(models=models, providers={"mock": {"baseUrl": f"{provider.url}/v1"}}, board=board)

    configure()
    return configure
