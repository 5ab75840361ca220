import pytest
from workspace import Workspace


@pytest.fixture
def workspace(tmp_path):
    """A workspace of the test's own, to change at will."""
    return Workspace.build(tmp_path / "home")


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    """One workspace for all the tests that only judge. Never change it."""
    return Workspace.build(tmp_path_factory.mktemp("shop") / "home")
