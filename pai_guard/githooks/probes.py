"""Trying an installed hook with real git, in a throwaway repository so that no chained hook runs."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from pai_guard.printable import printable

_SECONDS = 30
_IDENTITY = ("-c", "user.name=probe", "-c", "user.email=probe@localhost")
_REFUSAL = "pai-guard refused"


def probe(file: Path, hook: str, home: str) -> str:
    """What is wrong with it, if anything."""
    with tempfile.TemporaryDirectory(prefix="pai-guard-") as folder:
        try:
            harmless, harmful = _attempts(Path(folder), file, hook, home)
        except (OSError, subprocess.SubprocessError) as error:
            return f"could not be tried: {error}"
    if harmless.returncode:
        return f"refuses harmless work: {printable(harmless.stderr.strip(), 300)}"
    return "" if harmful.returncode and _REFUSAL in harmful.stderr else "lets a secret through"


def _attempts(folder: Path, file: Path, hook: str, home: str) -> list[subprocess.CompletedProcess[str]]:
    env = {"HOME": home, "PATH": os.environ.get("PATH", os.defpath)}
    env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    tree = folder / "work"

    def git(*arguments: str, check: bool = True) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            ["git", *_IDENTITY, *arguments],
            cwd=tree,
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_SECONDS,
            check=check,
        )

    tree.mkdir()
    git("init", "--template=")
    git("init", "--bare", "--template=", "../remote.git")
    (tree / ".git/hooks").mkdir(exist_ok=True)
    shutil.copy(file, tree / ".git/hooks" / hook)
    attempts = []
    for name in ("README.md", "id_ed25519"):
        (tree / name).write_text("probe\n")
        git("add", "--force", name)
        done = git("commit", "-m", "probe", check=hook != "pre-commit")
        attempts.append(done if hook == "pre-commit" else git("push", "../remote.git", "HEAD", check=False))
    return attempts
