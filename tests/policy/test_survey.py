"""What is remembered of a large tree never hides a change to it."""

import pytest

from pai_guard.machine import git_process
from pai_guard.machine.facts import Machine
from pai_guard.policy import survey

SEARCH = "grep -r dummy docs"


@pytest.fixture
def tree(workspace, monkeypatch):
    monkeypatch.setattr(survey, "_ALWAYS_LISTED", 0)
    monkeypatch.setattr(git_process, "_CLOCK_TICK_NANOSECONDS", 20_000_000)
    workspace.write({"docs/a/b/c/notes.txt": "dummy\n"})
    workspace.run("sleep", "0.05")
    assert workspace.judge(SEARCH).level == "allow"
    return workspace


def test_unchanged_folders_are_not_listed_again(tree, monkeypatch):
    listed, children = [], Machine.children
    monkeypatch.setattr(Machine, "children", lambda machine, folder: listed.append(folder) or children(machine, folder))
    assert tree.judge(SEARCH).level == "allow"
    assert listed == [str(tree.project / "docs")]


@pytest.mark.parametrize(
    "files",
    [
        {"docs/a/b/c/.env": "A=dummy\n"},
        {"docs/a/b/new/key.pem": "dummy\n"},
        {"damage-control-rules.yaml": "zeroAccessPaths: [notes.txt]"},
    ],
)
def test_a_new_secret_or_rule_counts_at_once(tree, files):
    tree.write(files)
    assert tree.judge(SEARCH).rule == "paths.secret-in-folder"
