"""A throwaway home with a git project in it, in which rules' examples are judged."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from pai_guard.actions import Context
from pai_guard.errors import GitError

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


def build_sample(home: Path) -> Context:
    """Returns the context of a command in the project."""
    project = home / "code" / "shop"
    env = {"HOME": str(home), "PATH": os.environ.get("PATH", os.defpath), "LANG": "C.UTF-8"}
    write_files(home, HOME_FILES)
    write_files(project, COMMITTED)
    for arguments in ("init -b main", "add .", "commit -m start", "branch feature"):
        try:
            isolated = env | {"GIT_CONFIG_NOSYSTEM": "1"}
            subprocess.run(["git", *arguments.split()], cwd=project, env=isolated, capture_output=True, check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            raise GitError(f"Git could not make the sample project: {error}") from error
    write_files(project, UNCOMMITTED)
    (project / "settings.txt").symlink_to(".env")
    (project / "papers").symlink_to("../../Documents")
    return Context(str(project), env)


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    """One that starts with `#!` is made executable."""
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        if text.startswith("#!"):
            path.chmod(0o755)
