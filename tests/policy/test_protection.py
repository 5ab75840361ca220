import pytest
from expectations import wrong

from pai_guard import limits

USER_FILE = "../../.pi/damage-control-rules.yaml"


@pytest.mark.parametrize("folder", ["/etc", "/usr", "/usr/bin", "/usr/lib"])
def test_a_system_folder_is_no_project(shop, folder):
    assert shop.judge("echo x > new-file", cwd=folder).rule == "paths.read-only"


def test_a_project_under_a_system_tree_is_writable(shop):
    assert not wrong(shop, allow=["echo x > main.py"], block=["echo x > ../other"], cwd="/usr/src/app")


def test_a_virtualenv_named_like_an_env_file(workspace):
    (workspace.project / ".env").unlink()
    workspace.write({".env/pyvenv.cfg": "", ".env/bin/activate": ""})
    assert not wrong(workspace, allow=["source .env/bin/activate", "cat .env/pyvenv.cfg", "rm -rf .env"])


def test_users_entries_count_in_disposable_folders(workspace):
    workspace.write({USER_FILE: "noDeletePaths: [keep.txt]\nzeroAccessPaths: [/tmp/vault/]", "dist/keep.txt": "x"})
    assert not wrong(workspace, allow=["rm -rf build"], block=["rm -rf dist", "rm -rf /tmp/vault"])


def test_what_a_folder_holds_counts_when_recursive_deletes_are_off(workspace):
    workspace.write({USER_FILE: "levels: {files.recursive-delete: off}"})
    assert not wrong(workspace, allow=["rm -rf docs"], block=["rm -rf certs", "rm -rf .", "rm -rf /usr"])


@pytest.mark.parametrize("command", ["chmod -R 000 /", "find / -delete", "rm -rf /*", "rm -rf /usr/share"])
def test_a_plain_verdict_needs_no_walk(shop, monkeypatch, command):
    monkeypatch.setattr(limits, "WALKED_FILES", 2_000)
    rules = {finding.rule for finding in shop.judge(command).findings}
    assert "paths.read-only" in rules
    assert "shell.limit" not in rules


@pytest.mark.parametrize(
    ("command", "harm"),
    [
        ("rm -rf src", "src/ holds 1 modified file"),
        ("rm -rf docs/*", "docs/ holds 1 committed file"),
        ("rm -rf papers/", "~/Documents/ is not in git"),
        ("rm -rf .git", "the repository's history"),
        ('rm -rf "$WHERE/old"', ": …/old"),
        ("find notes -name '*.md' -delete", "notes/plan.md"),
    ],
)
def test_a_refusal_names_the_loss(shop, command, harm):
    assert harm in shop.judge(command).reason


def test_the_guards_git_hooks_are_guarded_and_other_hooks_are_not(workspace):
    commands = ["chmod -x .git/hooks/pre-commit", "echo 'exit 0' > .git/hooks/pre-push"]
    assert [workspace.judge(command).rule for command in commands] == [None, None]
    assert workspace.run("pai-guard", "install", "git").returncode == 0
    assert [workspace.judge(command).rule for command in commands] == ["guard.files", "guard.files"]


def test_settings_that_a_variable_moves_are_guarded(shop):
    env = {"CLAUDE_CONFIG_DIR": str(shop.home / "work")}
    assert shop.judge("echo {} > ~/work/settings.json").rule is None
    assert shop.judge("echo {} > ~/work/settings.json", env=env).rule == "guard.files"


def test_a_git_config_is_guarded_once_it_names_the_guards_hooks(workspace):
    assert workspace.judge("echo > ~/.gitconfig").rule is None
    workspace.git("config", "--global", "hook.pai-guard-commit.event", "pre-commit")
    assert workspace.judge("echo > ~/.gitconfig").rule == "guard.files"
    assert workspace.judge("git config --global user.name Dev").rule is None
