import pytest
from agents.rig.model import ScriptedModel
from slash import Slash

from pai_guard.workflow.caller import Caller


@pytest.fixture
def pai(workspace):
    return Slash(Caller(str(workspace.project), workspace.env, "person"))


@pytest.fixture
def agent_pai(workspace):
    return Slash(Caller(str(workspace.project), workspace.env, "agent"))


@pytest.fixture
def model():
    with ScriptedModel() as server:
        yield server
