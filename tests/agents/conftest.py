import pytest
from agents.rig.model import ScriptedModel


@pytest.fixture
def model():
    with ScriptedModel() as server:
        yield server
