"""The hooks of .pre-commit-hooks.yaml under the real pre-commit, which builds the package from a local clone."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
SHIPPED = (".pre-commit-hooks.yaml", "README.md", "pyproject.toml", "hooks", "pai_guard", "rules")
IDS = ("pai-guard", "pai-guard-push", "pai-guard-scan", "pai-guard-rules")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("framework") / "pai-guard"
    folder.mkdir()
    for name in SHIPPED:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, folder)
    env = {"PATH": os.environ["PATH"], "HOME": str(folder.parent)}
    for arguments in ("init", "add .", "-c user.name=T -c user.email=t@example.com commit -m all", "tag v0"):
        subprocess.run(["git", *arguments.split()], cwd=folder, env=env, check=True, capture_output=True)
    return folder


@pytest.fixture
def run(workspace, source):
    """Runs a program with one PRE_COMMIT_HOME for the module, and pip set up as it is outside the throwaway home."""
    env = {name: value for name, value in os.environ.items() if name.upper().startswith(("PIP_", "SSL_", "HTTP"))}
    env |= {"PRE_COMMIT_HOME": str(source.parent / "cache"), "XDG_CONFIG_HOME": os.path.expanduser("~/.config")}

    def run(*argv):
        done = workspace.run(*argv, env=env if argv[0] == "pre-commit" else {"PRE_COMMIT_HOME": env["PRE_COMMIT_HOME"]})
        return done.returncode, done.stdout + done.stderr

    return run


@pytest.fixture
def configured(workspace, remote, source, run):
    config = {"repos": [{"repo": str(source), "rev": "v0", "hooks": [{"id": name} for name in IDS]}]}
    rules = "noDeletePaths: [README.md]\n"
    workspace.write({".pre-commit-config.yaml": yaml.safe_dump(config), "damage-control-rules.yaml": rules})
    workspace.git("add", "-A")
    workspace.git("commit", "-m", "configure")
    workspace.git("push", "origin", "main")
    status, output = run("pre-commit", "install", "--install-hooks", "-t", "pre-commit", "-t", "pre-push")
    assert status == 0, output
    return workspace


def refused(result, text):
    status, output = result
    assert status and text in output, output


def passed(result):
    assert result[0] == 0, result[1]


def test_commits(configured, run):
    configured.git("rm", "README.md")
    refused(run("git", "commit", "-m", "only a deletion"), "deletes or renames README.md")
    configured.git("checkout", "HEAD", "README.md")
    configured.write({"-x.sh": "echo\ngit push -f\n", "damage-control-rules.yaml": "noDeletePath: []\n"})
    configured.git("add", "-A")
    refused(run("pre-commit", "run", "pai-guard-rules"), "damage-control-rules.yaml:1")
    configured.write({"damage-control-rules.yaml": "noDeletePaths: [docs/]\n"})
    configured.git("add", "-A")
    refused(run("git", "commit", "-m", "script"), "-x.sh:2: [git.push-force]")
    configured.write({"-x.sh": "echo\n"})
    passed(run("git", "commit", "-am", "ordinary"))


def test_all_files_finds_a_tracked_secret(configured, run):
    passed(run("pre-commit", "run", "pai-guard", "--all-files"))
    configured.git("add", "-f", ".env")
    refused(run("git", "commit", "-m", "secret"), "adds .env")
    configured.git("commit", "--no-verify", "-m", "secret")
    refused(run("pre-commit", "run", "pai-guard", "--all-files"), ".env is tracked")
    refused(run("git", "push", "origin", "main"), "carries .env")


def test_pushes_and_the_gap_that_the_native_hook_closes(configured, remote, run):
    configured.git("commit", "--no-verify", "--amend", "-m", "reworded")
    refused(run("git", "push", "-f", "origin", "main"), "protected branch main")
    passed(run("git", "push", "origin", "main:topic"))
    passed(run("git", "push", "--dry-run", "origin", ":main"))
    refused(run("pai-guard", "doctor", "git"), "deletions and all refs but the first go unchecked")
    passed(run("pai-guard", "install", "git", "--project"))
    passed(run("pre-commit", "install", "-t", "pre-commit", "-t", "pre-push"))
    passed(run("pai-guard", "doctor", "git"))
    refused(run("git", "push", "origin", ":main"), "deletes the protected branch main")
    refused(run("git", "push", "-f", "origin", "main:feature", "main"), "protected branch main")


def test_a_forced_push_over_commits_that_were_never_fetched(configured, remote, run):
    theirs = configured.git("commit-tree", "-p", "main", "-m", "theirs", "main^{tree}", cwd=remote).strip()
    configured.git("update-ref", "refs/heads/main", theirs, cwd=remote)
    configured.git("commit", "--no-verify", "--allow-empty", "-m", "ours")
    refused(run("git", "push", "-f", "origin", "main"), "protected branch main")


def test_try_repo(workspace, source, run):
    workspace.git("add", "-f", ".env")
    refused(run("pre-commit", "try-repo", str(source), "pai-guard"), "adds .env")
