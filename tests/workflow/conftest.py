import json

import pytest
from agents.rig.model import ScriptedModel

from pai_guard.cli.line import run_line
from pai_guard.workflow.caller import Caller


class Slash:
    """Runs lines as a slash command does."""

    def __init__(self, workspace, actor):
        self.caller = Caller(str(workspace.project), workspace.env, actor)

    def __call__(self, line, status=0):
        reply = run_line(line, self.caller)
        assert reply.status == status, reply.text
        return reply.text

    def json(self, line):
        return json.loads(self(f"{line} --json"))

    def error(self, line):
        text = self(line, status=2)
        assert text.startswith("pai-guard: ")
        assert "\n" not in text
        return text


@pytest.fixture
def pai(workspace):
    return Slash(workspace, "person")


@pytest.fixture
def agent_pai(workspace):
    return Slash(workspace, "agent")


@pytest.fixture
def model():
    with ScriptedModel() as server:
        yield server
