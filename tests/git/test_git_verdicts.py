"""The verdicts that depend on a repository's state."""

import os

import pytest

from pai_guard.effects.model import Discard


def saved(workspace, command):
    discards = [step.effect for step in workspace.judge(command).steps if isinstance(step.effect, Discard)]
    files = {os.path.relpath(file, workspace.project) for discard in discards for file in discard.files()}
    return files | {name for discard in discards for name in discard.references}


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("git reset --hard", {"src/app.py"}),
        ("git reset --hard HEAD~1", {"src/app.py", "HEAD"}),
        ("git merge --abort", {"src/app.py"}),
        ("git stash && git checkout .", {"src/app.py"}),
        ("git clean -fd notes src", {"notes/plan.md"}),
        ("git clean -fdX data src", {"data", "src/__pycache__"}),
        ("git branch -D feature", {"refs/heads/feature"}),
        ("git stash drop 2", {"stash@{2}"}),
        ("git checkout feature", set()),
        ("git checkout -- docs", set()),
    ],
)
def test_undo_is_told_what_to_save(shop, command, expected):
    assert saved(shop, command) == expected


def test_the_harm_names_the_files(shop):
    assert "discards uncommitted changes: those in src/app.py" in shop.judge("git restore .").reason


def test_staged_work_survives_a_restore_from_the_index_only(workspace):
    workspace.git("add", "src/app.py")
    assert workspace.judge("git restore src").level == "allow"
    for command in ("git checkout HEAD -- src", "git reset --merge", "git restore -SW .", "git rm -rf src"):
        assert workspace.judge(command).rule == "git.discard", command


def test_a_revision_overwrites_an_untracked_file_that_it_holds(workspace):
    workspace.git("rm", "--cached", "docs/guide.md")
    workspace.git("commit", "-m", "untrack")
    assert workspace.judge("git checkout feature -- docs").rule == "git.discard"
    assert workspace.judge("git checkout main -- docs").level == "allow"


def test_taking_a_side_in_a_conflict_passes_and_is_saved(workspace):
    workspace.git("commit", "-am", "ours")
    workspace.git("switch", "feature")
    workspace.write({"src/app.py": "theirs\n"})
    workspace.git("commit", "-am", "theirs")
    assert workspace.run("git", "merge", "main").returncode
    for command in ("git checkout --theirs src/app.py", "git merge --abort", "git reset --merge"):
        assert workspace.judge(command).level == "allow"
        assert saved(workspace, command) == {"src/app.py"}


def test_a_branch_that_shares_a_folders_name_is_a_branch(workspace):
    workspace.git("branch", "src")
    assert workspace.judge("git checkout src").level == "allow"
    assert workspace.judge("git checkout -- src").rule == "git.discard"


def test_replacing_a_branch_is_stopped_only_if_it_leaves_commits_behind(workspace):
    workspace.git("commit", "-am", "only on main")
    workspace.git("switch", "feature")
    for command in ("branch -f main", "branch -M main", "switch -C main", "update-ref refs/heads/main feature"):
        assert "main has 1 commit that no other" in workspace.judge(f"git {command}").reason
    assert workspace.judge("git checkout -B feature main").level == "allow"
    workspace.git("tag", "backup", "main")
    assert workspace.judge("git branch -f main").level == "allow"


def test_removing_a_worktree(workspace):
    workspace.git("worktree", "add", "../trees/topic", "feature")
    workspace.write({"../trees/topic/local.log": "ignored\n"})
    assert workspace.judge("git worktree remove --force topic").level == "allow"
    assert saved(workspace, "git worktree remove ../trees/topic") == {"../trees/topic/local.log"}
    workspace.write({"../trees/topic/idea.md": "untracked\n"})
    assert "idea.md" in workspace.judge("git worktree remove -f topic").reason


def test_adding_a_folder_takes_in_a_secret_that_is_not_ignored(workspace):
    workspace.write({"src/.env.local": "A=1\n"})
    for command in ("git add .", "git add -A", "git add src", "git stash -u"):
        assert workspace.judge(command).rule == "paths.zero-access", command
    for command in ("git add -u", "git add docs", "git add . ':!*.local'", "echo '.env.*' >> .gitignore && git add ."):
        assert workspace.judge(command).level == "allow", command


def test_a_new_repository_goes_by_its_ignore_file(workspace):
    folder = workspace.home / "new"
    workspace.write({folder / ".env": "A=1\n"})
    assert workspace.judge("git init && git add .", cwd=folder).level == "block"
    workspace.write({folder / ".gitignore": ".env\r\n"})
    assert workspace.judge("git init && git add .", cwd=folder).level == "allow"


def test_a_tracked_secret_is_kept_from_searches_and_archives(workspace):
    workspace.git("add", "-f", ".env")
    for command in ("git grep API_TOKEN", "git archive HEAD", "git grep -i dummy HEAD"):
        assert workspace.judge(command).level == "block", command
    for command in ("git grep TODO", "git grep API_TOKEN -- src '*.md'", "git archive HEAD src"):
        assert workspace.judge(command).level == "allow", command


def test_the_default_branch_is_the_remotes(workspace, remote):
    workspace.git("remote", "set-head", "origin", "feature")
    assert workspace.judge("git push --force-with-lease origin feature").rule == "git.push-lease"
    assert workspace.judge("git push --force-with-lease").level == "allow"


def test_a_disposable_clone_is_free_but_for_what_it_pushes_to(workspace, tmp_path):
    clone = tmp_path / "clone"
    workspace.git("clone", ".", str(clone))
    assert workspace.judge(f"cd {clone} && git reset --hard && git branch -D x").level == "allow"
    assert workspace.judge(f"git -C {clone} push -f").rule == "git.push-force"
    workspace.git("remote", "set-url", "origin", str(tmp_path / "scratch.git"), cwd=clone)
    assert workspace.judge(f"git -C {clone} push -f").level == "allow"


def test_pointing_git_away_from_hooks_that_are_in_use(workspace):
    workspace.write({".git/hooks/pre-commit": "#!/bin/sh\n"})
    assert workspace.judge("git config core.hooksPath .githooks").rule == "git.remove-hooks"
    assert workspace.judge("git commit -m x", env={"HUSKY": "0"}).level == "allow"


def test_a_patch_is_judged_by_the_files_it_names(workspace):
    workspace.write({"a.patch": "--- a/.env\n+++ b/.env\n@@ -1 +1 @@\n-a\n+b\n"})
    assert workspace.judge("git apply a.patch").rule == "paths.zero-access"
    assert workspace.judge("git apply --check a.patch").level == "allow"
