"""A copy of the guard that a test may change, in a home whose path is short enough for a socket."""

import json
import os
import shutil
import signal
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from workspace import Workspace

CHECKOUT = Path(__file__).parents[2]
ON = {"PAI_GUARD_IDLE_SECONDS": "120"}


class Guard:
    def __init__(self, copy, workspace):
        self.copy, self.workspace = copy, workspace
        self.state = workspace.home / ".local/state/pai-guard"
        self.launcher = [sys.executable, "-I", "-S", str(copy / "hooks/launch.py")]
        self.env = workspace.env | ON

    def run(self, *argv, stdin="", env=None, cwd=None):
        return self.workspace.run(*argv, stdin=stdin, env=ON | (env or {}), cwd=cwd)

    def script(self, module):
        code = (
            f"import sys; sys.path.insert(0, {str(self.copy)!r}); from pai_guard.resident.{module} import main; main()"
        )
        return [sys.executable, "-I", "-c", code]

    def cli(self, *arguments, **how):
        return self.run(*self.script("entry"), *arguments, **how)

    def bash(self, *arguments, **how):
        return self.run(*self.script("wrapper"), *arguments, **how)

    def payload(self, command):
        return json.dumps({"tool_name": "Bash", "tool_input": {"command": command}})

    def hook(self, command, **how):
        """The reason for a refusal, or nothing."""
        done = self.run(*self.launcher, "claude", stdin=self.payload(command), **how)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout and json.loads(done.stdout)["hookSpecificOutput"]["permissionDecisionReason"]

    def status(self):
        return json.loads(self.cli("server", "status", "--json").stdout)

    def start(self, **how):
        assert self.hook("ls", **how) == ""
        status = self.status()
        assert status["running"]
        return status

    def servers(self):
        """The ids of the processes that were started for this home."""
        lines = self.workspace.run("ps", "-axww", "-o", "pid=,args=", cwd="/").stdout.splitlines()
        return [int(line.split()[0]) for line in lines if "resident.server" in line and f" {self.state}/run/" in line]

    def await_servers(self, count):
        deadline = time.monotonic() + 60
        while len(self.servers()) != count:
            assert time.monotonic() < deadline, self.servers()
            time.sleep(0.1)


def copy_guard(folder):
    for name in ("pai_guard", "hooks", "rules"):
        shutil.copytree(CHECKOUT / name, folder / name)
    return folder


@contextmanager
def guard_of(copy):
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        guard = Guard(copy, Workspace.build(Path(folder, "home")))
        try:
            yield guard
        finally:
            for process in guard.servers():
                with suppress(ProcessLookupError):
                    os.kill(process, signal.SIGKILL)
            guard.await_servers(0)


@pytest.fixture(scope="session")
def shared_copy(tmp_path_factory):
    return copy_guard(tmp_path_factory.mktemp("guard"))


@pytest.fixture
def guard(shared_copy):
    with guard_of(shared_copy) as guard:
        yield guard


@pytest.fixture
def own_guard(tmp_path):
    with guard_of(copy_guard(tmp_path)) as guard:
        yield guard
