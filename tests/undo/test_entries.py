"""Which calls make an entry, and which entry an undo takes."""

import os
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from pai_guard import api
from pai_guard.actions import Context
from pai_guard.effects.model import Discard, Step
from pai_guard.enforce.undo import bounds
from pai_guard.enforce.undo.pruning import sweep
from pai_guard.enforce.undo.safety_net import SafetyNet
from pai_guard.verdict import Verdict


def make_sparse(path, size):
    with open(path, "wb") as file:
        file.truncate(size)


@pytest.mark.parametrize(
    "command",
    [
        "ls; cat README.md > /dev/null",
        "echo new > fresh.txt; echo more >> notes/plan.md; touch README.md; chmod +x src/app.py",
        "mv notes/plan.md notes/old.md; mv notes journal",
        "rm -rf node_modules dist src/__pycache__; echo > build/app.o",
        "echo > ../../../scratch.txt",
        "git checkout -- src/util.py",
    ],
)
def test_a_call_that_destroys_nothing_stores_nothing(bench, workspace, command):
    workspace.write({workspace.home.parent / "scratch.txt": "in the temp folder"})
    assert bench.decide(command).outcome == "allowed"
    assert not os.path.exists(bench.shelf.folder)


def test_check_saves_nothing(bench, workspace):
    assert workspace.run("pai-guard", "check", "rm notes/plan.md").returncode == 0
    assert not os.path.exists(bench.shelf.folder)


def test_hook_and_wrapper_make_one_entry_for_each_call(bench):
    for via in ("hook", "wrapper"):
        for command in ("rm notes/plan.md", "rm src/app.py"):
            bench.decide(command if via == "hook" else f"set -e\n{command}", via)
    assert [entry.command for entry in bench.entries()] == ["rm src/app.py", "rm notes/plan.md"]


def test_calls_at_once_lose_no_entry_and_share_their_blobs(bench, workspace):
    workspace.write({f"notes/{number}": "same" for number in range(32)})
    with ThreadPoolExecutor(32) as pool:
        list(pool.map(bench.decide, (f"rm notes/{number}" for number in range(32))))
    assert [entry.number for entry in bench.entries()] == list(range(32, 0, -1))
    assert len(os.listdir(bench.shelf.blobs.folder)) == 32 + 1


def test_a_slow_call_holds_up_no_other(bench, workspace):
    started, done = threading.Event(), threading.Event()

    def slow_listing():
        started.set()
        return [] if done.wait(30) else None

    step = Step(Discard(str(workspace.project), slow_listing), "git clean -f")
    net = SafetyNet(Verdict(steps=(step,)), Context(str(workspace.project), workspace.env))
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(lambda: net.verdict)
        started.wait(30)
        assert bench.decide("rm notes/plan.md").goes_ahead
        done.set()
        assert slow.result().level == "allow"


def test_undo_walks_back_and_can_be_taken_back(bench, workspace):
    file = workspace.project / "README.md"
    bench.run("echo one > README.md")
    bench.run("echo two > README.md")
    bench.decide("git checkout -- src", can_ask=True)  # The person says no.
    file.write_text("by hand\n")
    assert "`pai-guard undo 4` takes this back" in bench.undo()
    assert file.read_text() == "one\n"
    bench.run("pai-guard undo")
    assert file.read_text() == "# shop\n"
    assert "nothing to undo" in bench.undo(status=2)
    bench.undo("4")
    assert file.read_text() == "by hand\n"
    assert [line.endswith("(undone)") for line in bench.undo("--list").splitlines()[:3]] == [True, False, False]


def test_taking_back_an_undo_deletes_again(bench, workspace):
    bench.run("rm notes/plan.md")
    bench.undo()
    assert "Removed notes/plan.md" in bench.undo("2")
    assert not (workspace.project / "notes/plan.md").exists()
    assert "Restored notes/plan.md" in bench.undo()


def test_diff_shows_the_change_as_text_and_makes_none(bench, workspace):
    bench.run(r"printf '\033[2Jnew\n' > src/app.py; rm notes/plan.md")
    shown = bench.undo("--diff")
    assert "-\\x1b[2Jnew\n+print('a day of work')\n" in shown
    assert "notes/plan.md: binary" in shown
    assert not (workspace.project / "notes/plan.md").exists()


@pytest.mark.parametrize("is_secret_when_saved", [True, False])
def test_diff_never_shows_a_secret(bench, is_secret_when_saved):
    secret = "mode: observe\nzeroAccessPaths: [customers.db]"
    bench.rules(secret if is_secret_when_saved else "")
    bench.run("echo later > data/customers.db")
    bench.rules("" if is_secret_when_saved else secret)
    assert bench.undo("--diff").splitlines()[1:] == ["data/customers.db: a secret, not shown"]


def test_a_symlink_put_in_the_way_is_neither_read_nor_written_through(bench, workspace):
    workspace.write({"config/credentials": "harmless\n"})
    bench.run("rm config/credentials; rmdir config; ln -s ~/.aws config")
    assert "dummy" not in bench.undo("--diff")
    assert "config is now a link" in bench.undo(status=2)
    assert "dummy" in (workspace.home / ".aws/credentials").read_text()


def test_an_agents_undo_is_judged_by_what_it_touches(bench, workspace):
    bench.run("rm notes/plan.md")
    bench.rules("mode: observe")
    bench.run("rm .env")
    bench.run("echo > ~/.bashrc")
    bench.rules("")
    expected = {
        "pai-guard undo": "paths.read-only",
        "pai-guard undo --diff": None,
        "cd src && python3 -m pai_guard undo 2": "paths.zero-access",
        "pai-guard undo --diff 2": "paths.zero-access",
        "pai-guard undo 1": None,
        "pai-guard undo --list": None,
        "pai-guard undo 1; pai-guard undo": "undo.unknown-entry",
        "cat ~/.local/state/pai-guard/undo/*/blobs/*": "paths.zero-access",
    }
    assert {command: workspace.judge(command).rule for command in expected} == expected


@pytest.mark.parametrize(
    ("name", "rule"),
    [("data/big.db", "undo.cannot-save"), ("server.log", None), ("x.log.1", None), ("a.tmp", None), ("dist/a", None)],
)
def test_too_large_to_save_needs_confirming_unless_it_is_a_log(bench, workspace, name, rule):
    make_sparse(workspace.project / name, bounds.CALL_BYTES + 1)
    command = f"rm {name}"
    assert api.check(command, cwd=workspace.project, env=workspace.env).rule == rule
    assert workspace.run("pai-guard", "check", command).returncode == (3 if rule else 0)
    decision = bench.decide(command)
    assert (decision.verdict.rule, decision.goes_ahead) == (rule, rule is None)
    assert not bench.entries()


def test_what_fits_is_saved_when_the_person_agrees_to_lose_the_rest(bench, workspace):
    make_sparse(workspace.project / "data/big.db", bounds.CALL_BYTES + 1)
    bench.run("rm data/big.db data/customers.db")
    assert "1 file of this call could not be saved" in bench.undo()
    assert os.listdir(workspace.project / "data") == ["customers.db"]


def test_a_store_that_cannot_be_written_turns_allow_into_confirm(bench, workspace):
    workspace.write({os.path.dirname(bench.shelf.folder): "not a folder"})
    decision = bench.decide("rm notes/plan.md", can_ask=True)
    assert (decision.outcome, decision.verdict.rule) == ("asked", "undo.cannot-save")
    assert bench.decide("rm debug.log").outcome == "allowed"


def test_a_save_that_runs_out_of_room_leaves_nothing_behind(bench, workspace):
    make_sparse(workspace.project / "src/large.bin", 5_000_000)
    done = workspace.run("bash", "-c", "ulimit -f 2000; pai-guard-bash -c 'rm src/app.py src/large.bin'")
    assert (done.returncode, "undo.cannot-save" in done.stderr) == (126, True)
    assert os.listdir(bench.shelf.blobs.folder) == []


def test_a_damaged_copy_restores_nothing(bench, workspace):
    bench.run("rm src/app.py src/util.py")
    blob = bench.shelf.blobs.path(bench.shelf.manifest(bench.entries()[0]).items[1].content)
    shutil.copy(workspace.project / "README.md", blob)
    assert "damaged" in bench.undo(status=2)
    assert not (workspace.project / "src/app.py").exists()


def test_a_damaged_list_is_kept_and_reported_and_saving_goes_on(bench, workspace):
    bench.run("rm src/app.py")
    with open(bench.shelf.records.path, "a") as file:
        file.write("rubbish\n")
    assert "damaged" in bench.undo(status=2)
    bench.run("rm src/util.py")
    assert "damaged" in bench.undo("--list")
    bench.undo()
    bench.undo("1")
    assert workspace.git("status", "--short", "src") == " M src/app.py\n"


def test_a_full_shelf_drops_old_large_entries_before_small_ones(bench, workspace, monkeypatch):
    monkeypatch.setattr(bounds, "SHELF_BYTES", 8_000_000)
    bench.run("rm src/app.py")
    for _ in range(9):
        (workspace.project / "data/customers.db").write_bytes(os.urandom(1_500_000))
        bench.decide("rm data/customers.db")
        assert sum(entry.stat().st_size for entry in os.scandir(bench.shelf.blobs.folder)) <= 8_000_000
    assert [entry.number for entry in bench.entries()] == [10, 9, 8, 1]
    assert "Restored src/app.py" in bench.undo("1")


def test_old_entries_go_even_if_their_project_is_never_used_again(bench, workspace, monkeypatch):
    bench.run("rm src/app.py")
    now = time.time()
    for days, left in ((bounds.SHELF_DAYS - 1, 2), (bounds.SHELF_DAYS + 1, 0)):
        monkeypatch.setattr(time, "time", lambda days=days: now + days * 86400)
        sweep(str(workspace.home))
        assert len(os.listdir(bench.shelf.blobs.folder)) == left
    assert not bench.entries()
