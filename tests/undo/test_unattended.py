"""`pai-guard trash` and the `recoverable` setting."""

import pytest

from pai_guard import api
from pai_guard.enforce.undo import bounds


def test_trash_deletes_folders_and_undo_brings_them_back(bench, workspace):
    before = bench.picture()
    assert "pai-guard trash" in workspace.judge("rm -rf notes").reason
    bench.run("pai-guard trash notes/ src papers notes/plan.md")
    assert not any((workspace.project / name).exists() for name in ("notes", "src", "papers"))
    assert (workspace.home / "Documents/thesis.md").exists()
    assert len(bench.entries()) == 1
    bench.undo()
    assert bench.picture() == before


@pytest.mark.parametrize("word", ["certs", ".env", ".git", ".", "..", "papers/", "../../Documents", "db"])
def test_trash_obeys_the_path_rules_with_or_without_a_hook(bench, workspace, word):
    bench.rules("noDeletePaths: ['*.sql']")
    before = bench.picture()
    assert workspace.judge(f"pai-guard trash notes {word}").level == "block"
    done = workspace.run("pai-guard", "trash", "notes", word)
    assert (done.returncode, "Nothing was deleted" in done.stderr) == (2, True)
    assert bench.picture() == before


@pytest.mark.parametrize("word", ["missing", "", "data"])
def test_trash_deletes_nothing_unless_it_can_save_all(workspace, word):
    with open(workspace.project / "data/big.db", "wb") as file:
        file.truncate(bounds.CALL_BYTES + 1)
    done = workspace.run("pai-guard", "trash", "notes", word)
    assert (done.returncode, "Nothing was deleted" in done.stderr) == (2, True)
    assert (workspace.project / "notes").exists()


@pytest.mark.parametrize(
    "command", ["rm -rf src notes", "git reset --hard", "git checkout .", "git clean -f notes", "rm -r docs/*"]
)
def test_recoverable_allows_what_is_wholly_saved(bench, workspace, command):
    bench.rules("recoverable: true")
    (workspace.project / "notes/empty").rmdir()  # Git lists no empty folder.
    before = bench.picture()
    assert api.check(command, cwd=workspace.project, env=workspace.env).level == "allow"
    assert workspace.run("pai-guard-bash", "-c", command).returncode == 0
    assert bench.picture() != before
    bench.undo()
    assert bench.picture() == before


def test_recoverable_allows_nothing_else(bench, workspace):
    bench.rules("recoverable: true")
    with open(workspace.project / "data/big.log", "wb") as file:
        file.truncate(bounds.LOG_BYTES + 1)
    commands = [
        *("rm -rf data", "rm -rf certs", "rm -rf .git", "rm -rf ~/Documents", "rm -rf ../shop", 'rm -rf "$(where)"'),
        *("rm -rf src-$$", "ssh host rm -rf /srv/app", "rm -rf src; git push --force", "git branch -D feature"),
        *("git reset --hard; ssh host git reset --hard", 'git -C "$(where)" clean -f', "git stash clear"),
        *("git clean -fdx", "git stash pop; git reset --hard", "mv ~/Documents/thesis.md .; git clean -f"),
    ]
    assert [command for command in commands if bench.decide(command).goes_ahead] == []
    assert not bench.entries()


def test_recoverable_refuses_again_when_the_store_fails(bench, workspace):
    bench.rules("recoverable: true")
    workspace.write({bench.shelf.folder: "not a folder"})
    decision = bench.decide("rm -rf src", can_ask=True)
    assert (decision.outcome, decision.verdict.rule) == ("refused", "files.recursive-delete")
