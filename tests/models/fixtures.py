"""Fixtures for tests that talk to a model. Import them into a conftest.py."""

import os
import subprocess
import time
from pathlib import Path

import pytest
from models.scripted import ScriptedProvider, unused_url

OLLAMA = Path(os.environ.get("PAI_GUARD_OLLAMA") or Path.home() / ".cache/pai-guard-ollama")
OLLAMA_MODEL = "smol"


@pytest.fixture
def provider():
    with ScriptedProvider() as server:
        yield server


@pytest.fixture(scope="session")
def ollama_url(tmp_path_factory):
    """A real Ollama of the tests' own, which holds OLLAMA_MODEL."""
    program = OLLAMA / "env/bin/ollama"
    assert program.exists(), "Run scripts/install-ollama first."
    url, home = unused_url(), tmp_path_factory.mktemp("ollama")
    env = {"HOME": str(home), "PATH": os.environ["PATH"], "OLLAMA_HOST": url, "OLLAMA_NO_CLOUD": "1"}

    def run(*arguments):
        return subprocess.run([program, *arguments], env=env, cwd=OLLAMA, capture_output=True, text=True, timeout=300)

    with (
        (home / "log").open("w") as log,
        subprocess.Popen([program, "serve"], env=env, stdout=log, stderr=log) as serve,
    ):
        try:
            deadline = time.monotonic() + 60
            while run("list").returncode:
                assert serve.poll() is None and time.monotonic() < deadline, (home / "log").read_text()
                time.sleep(0.2)
            created = run("create", OLLAMA_MODEL, "-f", "Modelfile")
            assert created.returncode == 0, created.stderr
            yield url
        finally:
            serve.terminate()
