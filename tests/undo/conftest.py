"""Every command here destroys only files of the test's own throwaway home."""

import os
import stat

import pytest

from pai_guard.actions import Command, Context
from pai_guard.enforce.decide import decide
from pai_guard.enforce.request import Request
from pai_guard.store.snapshots import Shelf


class Bench:
    def __init__(self, workspace):
        self.workspace = workspace
        self.shelf = Shelf.of(str(workspace.home), str(workspace.project))

    def decide(self, command, via="hook", can_ask=False, cwd=None):
        context = Context(str(cwd or self.workspace.project), self.workspace.env)
        return decide(Request((Command(command),), context, via, can_ask))

    def run(self, command, cwd=None):
        """As an agent whose person says yes to any question."""
        decision = self.decide(command, can_ask=True, cwd=cwd)
        assert decision.outcome != "refused", decision.message
        done = self.workspace.run("bash", "-c", command, cwd=cwd)
        assert done.returncode == 0, done.stderr

    def undo(self, *arguments, status=0, cwd=None):
        done = self.workspace.run("pai-guard", "undo", *arguments, cwd=cwd)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    def rules(self, text):
        self.workspace.write({self.workspace.home / ".pi/damage-control-rules.yaml": text})

    def entries(self):
        return list(self.shelf.newest_first())

    def picture(self):
        """Each file's bytes, mode or target."""
        found = {}
        for top in (self.workspace.home / "code", self.workspace.home / "Documents"):
            for folder, folders, files in os.walk(top):
                folders[:] = set(folders) - {".git", "__pycache__"}
                for path in (os.path.join(folder, name) for name in (*folders, *files)):
                    mode = os.lstat(path).st_mode
                    if stat.S_ISREG(mode):
                        with open(path, "rb") as file:
                            found[path] = mode, file.read()
                    else:
                        found[path] = mode, stat.S_ISLNK(mode) and os.readlink(path)
        return found


@pytest.fixture
def bench(workspace):
    (workspace.project / "notes/plan.md").write_bytes(b"untracked\r\n\xff\x00 no line end")
    (workspace.project / "notes/plan.md").chmod(0o640)
    (workspace.project / "notes/latest").symlink_to("plan.md")
    (workspace.project / "notes/empty").mkdir(0o750)
    workspace.write({"notes/odd \n\udcff name": "odd\n", "notes/run.sh": "#!/bin/sh\n"})
    return Bench(workspace)
