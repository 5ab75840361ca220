"""A throwaway home with a git project in it: the setting that the case files assume."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from pai_guard.actions import Command, Context
from pai_guard.policy.judge import judge
from pai_guard.policy.sample import build_sample, write_files


@dataclass(frozen=True)
class Workspace:
    home: Path
    project: Path

    @classmethod
    def build(cls, home):
        return cls(home.resolve(), Path(build_sample(home.resolve()).cwd))

    @property
    def env(self):
        """No resident process starts in it, so no test leaves one behind. tests/resident turns it on."""
        path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
        return {"HOME": str(self.home), "PATH": path, "LANG": "C.UTF-8", "PAI_GUARD_IDLE_SECONDS": "0"}

    def write(self, files):
        """Write files, named absolutely or from the project. One that starts with `#!` is made executable."""
        write_files(self.project, files)

    def run(self, *argv, stdin="", cwd=None, env=None):
        """Run a real program, with no terminal."""
        return subprocess.run(
            argv,
            input=stdin,
            cwd=cwd or self.project,
            env=self.env | (env or {}),
            capture_output=True,
            text=True,
            start_new_session=True,
            timeout=300,
        )

    def git(self, *arguments, cwd=None):
        done = self.run("git", *arguments, cwd=cwd)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def judge(self, command, cwd=None, env=None, **context):
        """The verdict on a command, which is never run."""
        text = command.replace("{project}", str(self.project)).replace("{home}", str(self.home))
        return judge(Command(text), Context(str(cwd or self.project), self.env | (env or {}), **context))
