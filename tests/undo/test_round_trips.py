import json
import os

import pytest
from agents.rig.hooks import reply_to

from pai_guard.agents.launcher import hook_command
from pai_guard.enforce import approvals


def approve_waiting(workspace):
    with approvals.opened(str(workspace.home)) as book:
        book.approve(book.tickets[-1])


@pytest.mark.parametrize(
    "command",
    [
        "rm notes/plan.md notes/latest notes/odd* notes/run.sh",
        "sed -i s/day/night/ src/app.py",
        "sed -i s/tidy/mess/ src/util.py",
        ": > data/customers.db",
        "cp README.md notes/plan.md",
        "mv notes/plan.md src/app.py",
        "ln -sf run.sh notes/latest",
        "git show HEAD:src/app.py > src/app.py",
        "echo gone > papers/thesis.md",
        "rm ~/Documents/thesis.md debug.log",
        "mv notes/plan.md moved && echo gone > moved && rm moved",
        "python3 -c \"open('src/app.py', 'w')\"",
    ],
)
def test_what_the_wrapper_lets_through_comes_back(bench, workspace, command):
    before = bench.picture()
    done = workspace.run("pai-guard-bash", "-c", command)
    assert done.returncode == 0, done.stderr
    assert bench.picture() != before
    bench.undo()
    assert bench.picture() == before


def test_what_the_installed_hook_lets_through_comes_back(bench, workspace):
    before = bench.picture()
    payload = {"cwd": str(workspace.project), "tool_name": "Bash", "tool_input": {"command": "rm notes/plan.md"}}
    done = workspace.run(*hook_command("claude"), stdin=json.dumps(payload))
    assert (done.returncode, done.stdout) == (0, "")
    (workspace.project / "notes/plan.md").unlink()
    assert "Restored notes/plan.md" in bench.undo()
    assert bench.picture() == before


def test_a_file_tools_edit_comes_back(bench, workspace):
    before = bench.picture()
    arguments = {"file_path": str(workspace.project / "src/app.py"), "old_string": "day", "new_string": "night"}
    assert reply_to(workspace, "claude", "Edit", arguments)[0] is None
    workspace.write({"src/app.py": "night"})
    bench.undo()
    assert bench.picture() == before


@pytest.mark.parametrize(
    "command", ["git reset --hard", "git clean -fd notes", "rm -rf notes src data", "rm -rf notes; ln -s docs notes"]
)
def test_an_approved_call_comes_back(bench, workspace, command):
    before = bench.picture()
    assert bench.decide(command).outcome == "refused"
    assert not bench.entries()
    approve_waiting(workspace)
    bench.run(command)
    assert bench.picture() != before
    index = (workspace.project / ".git/index").read_bytes()
    bench.undo()
    (workspace.project / "notes/empty").mkdir(0o750, exist_ok=True)  # Git lists no empty folder.
    assert bench.picture() == before
    assert (workspace.project / ".git/index").read_bytes() == index


@pytest.mark.parametrize("command", ["git checkout -- src", "find notes -name '*.md' -delete"])
def test_a_call_is_saved_before_the_person_is_asked(bench, command):
    before = bench.picture()
    assert bench.decide(command, can_ask=True).outcome == "asked"
    bench.workspace.run("bash", "-c", command)
    assert bench.picture() != before
    bench.undo()
    assert bench.picture() == before


def test_a_removed_worktrees_ignored_files_come_back(bench, workspace):
    workspace.git("worktree", "add", "../side", "feature")
    workspace.write({"../side/data/rows.db": "rows", "../side/node_modules/a/index.js": ""})
    bench.run("git worktree remove ../side")
    bench.undo()
    assert (workspace.project / "../side/data/rows.db").read_text() == "rows"
    assert not (workspace.project / "../side/node_modules").exists()


def test_a_conflicts_resolution_survives_an_aborted_merge(bench, workspace):
    workspace.git("commit", "-am", "ours")
    workspace.git("switch", "feature")
    workspace.write({"src/app.py": "theirs\n"})
    workspace.git("commit", "-am", "theirs")
    workspace.run("git", "merge", "main")
    workspace.write({"src/app.py": "resolved\n"})
    bench.run("git merge --abort")
    bench.undo()
    assert (workspace.project / "src/app.py").read_text() == "resolved\n"


@pytest.mark.parametrize(("command", "name"), [("git branch -D feature", "feature"), ("git stash drop", "stash")])
def test_a_dropped_reference_is_named_with_the_way_back(bench, workspace, command, name):
    workspace.git("stash")
    commit = workspace.git("rev-parse", name)
    bench.run(command)
    assert commit.strip() in bench.undo("--list")
    way_back = bench.undo().partition(" back: ")[2]
    assert workspace.run("git", "rev-parse", "--verify", name).returncode != 0
    workspace.run("bash", "-c", way_back)
    assert workspace.git("rev-parse", name) == commit


def test_many_committed_files_are_left_to_git_and_come_back(bench, workspace):
    workspace.write({f"lib/{number}.py": f"# {number}\n" for number in range(300)})
    workspace.git("add", "lib")
    workspace.git("commit", "-m", "lib")
    workspace.git("update-index", "--assume-unchanged", "lib/7.py")
    workspace.write({"lib/7.py": "# x\n"})
    before = bench.picture()
    bench.run("rm lib/*.py")
    assert len(os.listdir(bench.shelf.blobs.folder)) == 2  # The changed file and the manifest.
    workspace.git("commit", "-am", "gone")
    bench.undo()
    assert bench.picture() == before


def test_files_are_copied_when_their_repository_goes_too(bench, workspace):
    workspace.write({f"../other/{number}.py": f"# {number}\n" for number in range(300)})
    for step in (["init"], ["add", "."], ["commit", "-m", "start"]):
        workspace.git(*step, cwd=workspace.project / "../other")
    before = bench.picture()
    bench.decide("rm -rf ../other")
    approve_waiting(workspace)
    bench.run("rm -rf ../other")
    bench.undo()
    assert bench.picture() == before
    assert workspace.git("status", "--short", cwd=workspace.project / "../other") == ""


def test_a_folder_without_git_has_its_own_entries(bench, workspace):
    documents = workspace.home / "Documents"
    (documents / "part").mkdir()
    bench.run("rm thesis.md", cwd=documents)
    assert f"There are entries in {documents}" in bench.undo(status=2)
    bench.undo(cwd=documents / "part")
    assert (documents / "thesis.md").read_text() == "draft\n"
