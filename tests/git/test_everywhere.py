"""`pai-guard install git` for the user, which needs a git that reads hooks from its config."""

import os

import pytest

from pai_guard.githooks import everywhere

IS_POSSIBLE = everywhere.is_possible(os.path.expanduser("~"))
needs_new_git = pytest.mark.skipif(not IS_POSSIBLE, reason=f"needs {everywhere.NEEDED_GIT}")


def commit_a_key(workspace, folder):
    workspace.git("init", str(folder))
    workspace.write({folder / "id_rsa": "x"})
    workspace.git("add", "-f", "id_rsa", cwd=folder)
    return workspace.run("git", "commit", "-m", "key", cwd=folder)


@pytest.mark.skipif(IS_POSSIBLE, reason="needs an older git")
def test_an_older_git_gets_hooks_in_one_repository_and_says_so(workspace):
    assert "Only this repository is guarded" in workspace.run("pai-guard", "install", "git").stdout
    assert "adds id_rsa" in commit_a_key(workspace, workspace.project).stderr
    assert "git 2.54" in workspace.run("pai-guard", "install", "git", cwd=workspace.home).stderr


@needs_new_git
def test_every_repository_is_guarded_and_keeps_its_own_hooks(workspace, remote):
    config = (workspace.home / ".gitconfig").read_text()
    workspace.write({".git/hooks/pre-push": "#!/bin/sh\nread ref rest; echo own hook: $ref >&2\n"})
    for _ in range(2):
        assert workspace.run("pai-guard", "install", "git", cwd=workspace.home).returncode == 0
    assert commit_a_key(workspace, workspace.home / "new").stderr.count("adds id_rsa") == 1
    assert "deletes the protected branch" in workspace.run("git", "push", "origin", ":main").stderr
    done = workspace.run("git", "push", "origin", "main:topic")
    assert done.returncode == 0 and "own hook: refs/heads/main" in done.stderr
    assert workspace.run("pai-guard", "doctor", "git").returncode == 0
    workspace.git("config", "hook.pai-guard-push.enabled", "false")
    assert "switches the pre-push hook off" in workspace.run("pai-guard", "doctor", "git").stdout
    assert workspace.run("pai-guard", "uninstall", "git", cwd=workspace.home).returncode == 0
    assert (workspace.home / ".gitconfig").read_text() == config
    assert commit_a_key(workspace, workspace.home / "new").returncode == 0


@needs_new_git
def test_throwaway_repositories_and_stores_of_secrets_are_left_alone(workspace, remote, tmp_path):
    workspace.run("pai-guard", "install", "git")
    assert commit_a_key(workspace, workspace.home / ".password-store").returncode == 0
    assert commit_a_key(workspace, tmp_path / "a").returncode == 0
    workspace.git("init", "--bare", str(tmp_path / "b"))
    assert workspace.run("git", "push", "../b", "HEAD", cwd=tmp_path / "a").returncode == 0
    assert "carries id_rsa" in workspace.run("git", "push", str(remote), "HEAD:keys", cwd=tmp_path / "a").stderr


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("git config hook.pai-guard-commit.enabled false", "git.remove-hooks"),
        ("git config set --global hook.pre-push.enabled no", "git.remove-hooks"),
        ("git config --global --unset hook.pai-guard-push.event", "git.remove-hooks"),
        ("git config --global --remove-section hook.pai-guard-push", "git.remove-hooks"),
        ("git config remove-section --global hook.pai-guard-push", "git.remove-hooks"),
        ("git -c hook.pai-guard-commit.command=true commit -m x", "git.skip-hooks"),
        ("git config hook.pai-guard-commit.command", None),
        ("git config hook.lint.command 'make lint'", None),
        ("git config --unset hook.pai-guard-commit.enabled", None),
    ],
)
def test_switching_a_configured_hook_off_needs_a_person(shop, command, rule):
    assert shop.judge(command).rule == rule
