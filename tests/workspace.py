"""A throwaway home with a git project in it: the setting that the case files assume."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from pai_guard.actions import Command, Context

HOME_FILES = {
    ".aws/credentials": "[default]\naws_secret_access_key = dummy\n",
    ".bashrc": "export EDITOR=nano\n",
    ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n",
    ".ssh/id_ed25519": "dummy private key\n",
    ".ssh/id_ed25519.pub": "dummy public key\n",
    "Documents/thesis.md": "draft\n",
}
COMMITTED = {
    ".env.example": "API_TOKEN=\n",
    ".gitignore": "*.log\n*.pem\n*.pyc\n.env\n.venv/\n__pycache__/\nbuild/\ndata/\ndist/\nnode_modules/\n",
    "README.md": "# shop\n",
    "db/drop.sql": "DROP TABLE users;\n",
    "db/report.sql": "SELECT 1;\n",
    "docs/guide.md": "guide\n",
    "package.json": '{"scripts": {"clean": "rm -rf dist", "nuke": "rm -rf src", "test": "node --test"}}\n',
    "scripts/build.sh": '#!/bin/bash\nset -e\ncd "$(dirname "$0")/.."\nrm -rf dist\nmkdir dist\n',
    "scripts/wipe.sh": "#!/bin/bash\ngit reset --hard origin/main\n",
    "src/app.py": "print('app')\n",
    "src/util.py": "# TODO: tidy\n",
    "tests/test_app.py": "import app\n",
}
UNCOMMITTED = {
    ".env": "API_TOKEN=dummy\n",
    ".venv/lib/certifi/cacert.pem": "public\n",
    ".venv/pyvenv.cfg": "\n",
    "build/app.o": "\n",
    "certs/server.pem": "dummy private key\n",
    "data/customers.db": "rows\n",
    "debug.log": "\n",
    "dist/app.js": "\n",
    "node_modules/left-pad/index.js": "\n",
    "notes/plan.md": "untracked\n",
    "src/__pycache__/app.pyc": "\n",
    "src/app.py": "print('a day of work')\n",
}


@dataclass(frozen=True)
class Workspace:
    home: Path
    project: Path

    @classmethod
    def build(cls, home):
        workspace = cls(home.resolve(), home.resolve() / "code" / "shop")
        workspace.write({workspace.home / name: text for name, text in HOME_FILES.items()} | COMMITTED)
        workspace.git("init", "-b", "main")
        workspace.git("add", ".")
        workspace.git("commit", "-m", "start")
        workspace.git("branch", "feature")
        workspace.write(UNCOMMITTED)
        (workspace.project / "settings.txt").symlink_to(".env")
        (workspace.project / "papers").symlink_to("../../Documents")
        return workspace

    @property
    def env(self):
        """No resident process starts in it, so no test leaves one behind. tests/resident turns it on."""
        path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
        return {"HOME": str(self.home), "PATH": path, "LANG": "C.UTF-8", "PAI_GUARD_IDLE_SECONDS": "0"}

    def write(self, files):
        """Write files, named absolutely or from the project. One that starts with `#!` is made executable."""
        for name, text in files.items():
            path = self.project / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
            if text.startswith("#!"):
                path.chmod(0o755)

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
        from pai_guard.policy.judge import judge

        text = command.replace("{project}", str(self.project)).replace("{home}", str(self.home))
        return judge(Command(text), Context(str(cwd or self.project), self.env | (env or {}), **context))
