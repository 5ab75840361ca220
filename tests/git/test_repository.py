import os

import pytest

from pai_guard.errors import GitError
from pai_guard.machine.git import find_repository


def repository_of(workspace, path=""):
    return find_repository(str(workspace.project / path), str(workspace.home))


def names(workspace, paths):
    return sorted(path.removeprefix(f"{workspace.project}/") for path in paths)


def add_submodule(workspace):
    workspace.git("clone", ".", "../lib")
    workspace.git("-c", "protocol.file.allow=always", "submodule", "add", f"{workspace.project}/../lib", "lib")
    workspace.git("commit", "-m", "add lib")


def test_finds_work_trees_submodules_and_bare_repositories(workspace, remote):
    project, linked = str(workspace.project), str(workspace.project.parent / "linked")
    add_submodule(workspace)
    workspace.git("worktree", "add", linked, "feature")
    assert repository_of(workspace, "no/such/path").root == repository_of(workspace, ".git/refs").root == project
    found = find_repository(f"{linked}/src", str(workspace.home))
    assert (found.root, found.common_dir, found.branch()) == (linked, f"{project}/.git", "feature")
    assert found.worktrees() == [project, linked]
    assert repository_of(workspace, "lib/src").git_dir == f"{project}/.git/modules/lib"
    assert find_repository(f"{remote}/refs", str(workspace.home)).is_bare
    assert find_repository(str(workspace.home), str(workspace.home)) is None


def test_a_worktree_entry_that_does_not_point_back_is_none(workspace):
    workspace.write({".git/worktrees/x/gitdir": f"{workspace.home}/Documents/.git\n"})
    assert repository_of(workspace).worktrees() == [str(workspace.project)]


def test_tells_what_is_ignored_tracked_and_uncommitted(workspace):
    workspace.write({".gitignore": "dist/\r\n\r\ncache/*\r\n!cache/keep\r\n", "cache/keep": "", "src/:a [b]\n*": ""})
    repository, project = repository_of(workspace), workspace.project
    asked = [f"{project}/{name}" for name in ("dist/", "new/dist/", "new/", "src/", "cache/", "cache/x", "src/app.py")]
    assert names(workspace, repository.ignored(asked)) == ["cache/x", "dist/", "new/dist/"]
    assert names(workspace, repository.tracked(f"{project}/src")) == ["src/app.py", "src/util.py"]
    assert repository.tracked(f"{project}/*") == []
    state = repository.uncommitted(f"{project}/src")
    assert names(workspace, state.modified) == ["src/app.py"]
    assert names(workspace, state.untracked) == ["src/:a [b]\n*", "src/__pycache__/app.pyc"]
    assert names(workspace, repository.uncommitted(f"{project}/dist").ignored) == ["dist/"]
    assert names(workspace, repository.visible_files(f"{project}/cache")) == ["cache/keep"]


def test_sees_changes_inside_a_submodule(workspace):
    add_submodule(workspace)
    workspace.write({"lib/README.md": "changed\n"})
    assert "lib/README.md" in names(workspace, repository_of(workspace).uncommitted(str(workspace.project)).modified)
    assert workspace.judge("git submodule deinit -f lib").rule == "git.discard"
    assert workspace.judge("git submodule foreach git checkout .").rule == "git.discard"
    assert workspace.judge("git submodule update --init").level == "allow"


def test_a_failure_is_unknown_and_never_clean(workspace):
    workspace.write({".git/index": "damaged"})
    with pytest.raises(GitError):
        repository_of(workspace).uncommitted(str(workspace.project))
    assert workspace.judge("git checkout -- README.md").rule == "git.discard"


def test_kept_answers_follow_the_files(workspace, settle):
    dist = f"{workspace.project}/dist"
    settle()
    assert repository_of(workspace).ignored([dist + "/"])
    assert repository_of(workspace).tracked(dist) == []
    assert "alias.undo" not in repository_of(workspace).config
    workspace.write({".gitignore": ""})
    assert not repository_of(workspace).ignored([dist + "/"])
    workspace.git("add", "dist")
    workspace.git("config", "--global", "alias.undo", "reset --hard")
    assert repository_of(workspace).tracked(dist) == [f"{dist}/app.js"]
    assert workspace.judge("git undo").rule == "git.reset-hard"


def test_judging_runs_nothing_that_a_repository_configures(workspace):
    add_submodule(workspace)
    witness, script = workspace.home / "ran", workspace.home / "witness.sh"
    text = f"#!/bin/sh\necho \"$0 $*\" >> '{witness}'\nexit 1\n"
    attributes = "*.py filter=a=b diff=x\n*.md filter=long diff=x\n"
    workspace.write({script: text, ".git/hooks/post-index-change": text})
    workspace.write({".git/info/attributes": attributes, ".git/modules/lib/info/attributes": "* filter=inner\n"})
    keys = (
        "core.fsmonitor",
        "core.pager",
        "filter.a=b.clean",
        "filter.long.process",
        "diff.x.textconv",
        "diff.external",
    )
    for key in keys:
        workspace.git("config", key, str(script))
    workspace.git("config", "filter.long.required", "true")
    workspace.git("config", "alias.mine", f"!{script}")
    for key in ("core.fsmonitor", "filter.inner.clean"):
        workspace.git("config", key, str(script), cwd=workspace.project / "lib")
    for name in ("README.md", "src/util.py", "lib/README.md"):
        os.utime(workspace.project / name, (1, 1))
    index = (workspace.project / ".git/index").read_bytes()
    commands = (
        "rm -rf src lib docs", "git checkout -f", "git add .", "git mine", "git ls-files -m | xargs rm",
        "git diff --name-only HEAD | xargs rm", "git show HEAD:src/app.py | sh", "git submodule deinit -f lib",
    )  # fmt: skip
    verdicts = [workspace.judge(command, env={"GIT_EXTERNAL_DIFF": str(script)}) for command in commands]
    state = repository_of(workspace).uncommitted(str(workspace.project))
    assert names(workspace, state.modified) == ["src/app.py"]
    assert "guard.error" not in [verdict.rule for verdict in verdicts]
    assert not witness.exists()
    assert (workspace.project / ".git/index").read_bytes() == index
    workspace.run("git", "status")
    assert witness.exists()


def test_a_partial_clone_fetches_nothing(workspace):
    clone, witness = workspace.project.parent / "partial", workspace.home / "ran"
    workspace.git("config", "uploadpack.allowFilter", "true")
    workspace.git("clone", "--filter=blob:none", "--no-checkout", f"file://{workspace.project}", str(clone))
    workspace.git("config", "remote.origin.uploadpack", f"touch '{witness}'; git-upload-pack", cwd=clone)
    assert workspace.judge("git show HEAD:scripts/wipe.sh | sh", cwd=clone).rule == "shell.unknown-code"
    assert not witness.exists()
    workspace.run("git", "show", "HEAD:README.md", cwd=clone, env={"GIT_NO_LAZY_FETCH": "0"})
    assert witness.exists()
