"""The contenders, installed outside the checkout, and the throwaway home that they are timed in."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(CHECKOUT), str(CHECKOUT / "tests")]

from workspace import Workspace  # noqa: E402

NAH, SAFETY_NET, PRE_COMMIT_HOOKS = "nah==0.11.0", "cc-safety-net@2.4.5", "pre-commit-hooks==6.0.0"
OFF = {"PAI_GUARD_IDLE_SECONDS": "0"}


def install(tools: Path) -> None:
    """The peers once, and ours afresh from a wheel, all with a current pip: an old one's scripts import `re`."""
    for name in ("ours", "peers"):
        if not (tools / name).exists():
            subprocess.run([sys.executable, "-m", "venv", tools / name], check=True)
            _pip(tools / name, "--upgrade", "pip")
            _pip(tools / name, *([str(CHECKOUT)] if name == "ours" else [NAH, PRE_COMMIT_HOOKS]))
        elif name == "ours":
            _pip(tools / name, str(CHECKOUT))
    if not (tools / "npm").exists():
        npm = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", str(tools / "npm"), SAFETY_NET]
        subprocess.run(npm, check=True)


def _pip(venv: Path, *packages: str) -> None:
    done = subprocess.run([venv / "bin/pip", "install", "--quiet", *packages], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)


def as_hook(*words: str | Path) -> list[str]:
    """Agents start a hook through a shell."""
    return ["/bin/sh", "-c", shlex.join(map(str, words))]


@dataclass
class Rig:
    tools: Path
    workspace: Workspace

    @property
    def home(self) -> Path:
        return Path(self.workspace.home)

    @property
    def project(self) -> Path:
        return Path(self.workspace.project)

    @property
    def env(self) -> dict[str, str]:
        return {"HOME": str(self.home), "PWD": str(self.project), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}

    @property
    def peers(self) -> dict[str, list[str]]:
        return {
            "cc-safety-net": as_hook(self.tools / "npm/node_modules/.bin/cc-safety-net", "hook", "--coding-cli"),
            "nah": as_hook(self.tools / "peers/bin/nah", "_claude-hook"),
        }

    @property
    def hook(self) -> list[str]:
        """As `install` wrote it."""
        settings = json.loads((self.home / ".claude/settings.json").read_text())
        return ["/bin/sh", "-c", settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"]]

    def ours(self, program: str = "pai-guard") -> str:
        return str(self.tools / "ours/bin" / program)

    def fill(self, command: str) -> str:
        return command.replace("{project}", str(self.project)).replace("{home}", str(self.home))

    def payload(self, command: str, session: str = "benchmark") -> bytes:
        call = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": command}}
        return json.dumps(
            {"session_id": session, "cwd": str(self.project), "permission_mode": "default"} | call
        ).encode()

    def run(
        self, argv: Sequence[str], stdin: bytes = b"", env: Mapping[str, str] | None = None
    ) -> subprocess.CompletedProcess[bytes]:
        variables = {**self.env, **(env or {})}
        return subprocess.run(
            argv, input=stdin, cwd=self.project, env=variables, capture_output=True, start_new_session=True
        )

    def time(self, argv: Sequence[str], stdin: bytes = b"", env: Mapping[str, str] | None = None) -> float:
        """Milliseconds from start to exit. A crash ends the benchmark, since it would pass for speed."""
        start = time.perf_counter()
        done = self.run(argv, stdin, env)
        elapsed = time.perf_counter() - start
        if done.returncode < 0 or b"Traceback" in done.stderr or b"could not judge" in done.stderr:
            sys.exit(f"{shlex.join(argv)[:200]} failed: {done.stderr.decode()[-1000:]}")
        return elapsed * 1000

    def server(self) -> dict[str, int]:
        """Its status, once it is running."""
        self.run(self.hook, self.payload("true"))
        done = self.run([self.ours(), "server", "status", "--json"])
        if done.returncode:
            sys.exit("The resident process did not start.")
        return dict(json.loads(done.stdout))

    def stop_server(self) -> None:
        self.run([self.ours(), "server", "stop"])

    def drop_cache(self) -> None:
        shutil.rmtree(self.home / ".local/state/pai-guard/cache")


@contextmanager
def rig_in(tools: Path) -> Iterator[Rig]:
    # Not in the temp folder, where a guard lets more pass.
    parent = "/home" if os.access("/home", os.W_OK) else Path.home()
    with tempfile.TemporaryDirectory(prefix="bench-", dir=parent) as home:
        rig = Rig(tools, Workspace.build(Path(home)))
        rig.run([rig.ours(), "install", "claude", "pi"]).check_returncode()
        try:
            yield rig
        finally:
            rig.stop_server()
