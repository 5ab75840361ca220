import time

import pytest

from pai_guard.machine import git_process


@pytest.fixture
def remote(workspace):
    """A local bare `origin` that has main and feature."""
    folder = workspace.home / "origin.git"
    workspace.git("init", "--bare", "-b", "main", str(folder))
    workspace.git("remote", "add", "origin", str(folder))
    workspace.git("push", "origin", "main", "feature")
    return folder


@pytest.fixture
def settle():
    """Waits until the files written so far are old enough for answers about them to be kept."""
    return lambda: time.sleep(git_process._CLOCK_TICK_NANOSECONDS / 1e9 + 0.1)
