"""The life of the resident process, and what callers do without it."""

import json
import os
import shutil
import signal
import socket
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from pai_guard.enforce import journal
from pai_guard.locations import state_folder
from pai_guard.resident import client

RESET = "git reset --hard"


def test_the_first_call_starts_it_and_later_ones_use_it(guard):
    assert guard.cli("server", "status").returncode == 1
    assert "git.reset-hard" in guard.hook(RESET)
    assert guard.status()["calls"] == 0
    assert "git.reset-hard" in guard.hook(RESET)
    assert guard.cli("check", RESET).returncode == 1
    assert guard.bash("-c", "echo hi").stdout == "hi\n"
    assert guard.status()["calls"] == 3
    assert len(list(journal.newest_first(str(guard.workspace.home)))) == 3
    assert "Stopped" in guard.cli("server", "stop").stdout
    guard.await_servers(0)
    assert not list((guard.state / "run").iterdir())
    assert "not running" in guard.cli("server", "stop").stdout


def test_check_and_the_wrapper_start_it_too(guard):
    for call in (lambda: guard.cli("check", "ls"), lambda: guard.bash("-c", "wait")):
        assert call().returncode == 0
        assert guard.status()["running"]
        guard.cli("server", "stop")


def test_twenty_callers_leave_one_process(guard):
    with ThreadPoolExecutor(20) as pool:
        assert all("git.reset-hard" in reason for reason in pool.map(guard.hook, [RESET] * 20))
    assert [guard.status()["pid"]] == guard.servers()


def test_it_exits_when_idle(guard):
    guard.hook("ls", env={"PAI_GUARD_IDLE_SECONDS": "1"})
    assert list((guard.state / "run").iterdir())
    guard.await_servers(0)
    assert not list((guard.state / "run").iterdir())


def test_it_exits_when_its_folder_is_removed(guard):
    guard.start()
    shutil.rmtree(guard.state)
    guard.await_servers(0)


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP, signal.SIGTERM])
def test_a_dead_or_hung_process_is_replaced(guard, fault):
    old = guard.start()["pid"]
    os.kill(old, fault)
    assert "git.reset-hard" in guard.hook(RESET)
    assert [entry["command"] for entry in journal.newest_first(str(guard.workspace.home))] == [RESET, "ls"]
    assert guard.start()["pid"] != old
    guard.await_servers(1)


def test_the_setting_turns_it_off(guard):
    guard.start()
    guard.workspace.write({"damage-control-rules.yaml": "server: false"})
    assert "git.reset-hard" in guard.hook(RESET)
    assert guard.status()["calls"] == 0
    guard.workspace.write({guard.workspace.home / ".pi/damage-control-rules.yaml": "server: false"})
    assert "git.reset-hard" in guard.hook(RESET)
    guard.await_servers(0)
    assert guard.hook("ls") == ""
    assert not guard.servers()


@pytest.mark.parametrize("obstacle", ["long path", "open folder", "no folder", "variable"])
def test_where_it_cannot_start_the_verdict_is_the_same(guard, obstacle):
    env = {"PAI_GUARD_IDLE_SECONDS": "0"} if obstacle == "variable" else {}
    if obstacle == "long path":
        (home := guard.workspace.home / ("x" * 100)).mkdir()
        env["HOME"] = str(home)
    elif obstacle == "open folder":
        (guard.state / "run").mkdir(parents=True)
        (guard.state / "run").chmod(0o777)
    elif obstacle == "no folder":
        (guard.workspace.home / ".local").touch()
    assert "git.reset-hard" in guard.hook(RESET, env=env)
    assert guard.hook("ls | wc", env=env) == ""
    assert not list(guard.workspace.home.rglob("run/*"))


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
def test_another_mount_namespace_has_its_own_view(guard):
    guard.start()
    home, project = str(guard.workspace.home), guard.workspace.project
    sandbox = ["bwrap", "--dev-bind", "/", "/", "--ro-bind", home, home, "--tmpfs", str(project / "scripts")]
    if guard.run(*sandbox, "true").returncode:
        pytest.skip("bubblewrap may not make namespaces here")
    check = [*guard.script("entry"), "check", "bash scripts/wipe.sh"]
    assert "git.reset-hard" not in (inside := guard.run(*sandbox, *check)).stdout
    assert inside.stdout and not inside.stderr
    assert "git.reset-hard" in guard.run(*check).stdout
    assert guard.status()["calls"] == 1


def test_changed_rules_and_files_count_at_once(guard):
    process = guard.start()["pid"]
    for program in ("aaa", "bbb"):
        guard.workspace.write({"damage-control-rules.yaml": f"commands: [{{run: {program}}}]"})
        assert [name for name in ("aaa", "bbb") if guard.hook(name)] == [program]
    assert guard.hook("git checkout -- docs") == ""
    guard.workspace.write({"docs/guide.md": "a day of work"})
    assert guard.hook("git checkout -- docs")
    assert guard.status()["pid"] == process


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("rules/git.yaml", "id: git.reset-hard", "id: git.upgraded"),
        ("pai_guard/policy/ruleset.py", "            rule.id,", "            'git.upgraded',"),
    ],
)
def test_an_upgrade_counts_at_once(own_guard, file, old, new):
    process, path = own_guard.start()["pid"], own_guard.copy / file
    path.write_text(path.read_text().replace(old, new))
    assert "git.upgraded" in own_guard.hook(RESET)
    assert own_guard.start()["pid"] != process
    assert "git.upgraded" in own_guard.hook(RESET)


def test_each_installation_has_its_own(guard, own_guard):
    guard.start()
    guard.run(*own_guard.launcher, "claude", stdin=guard.payload("ls"))
    guard.await_servers(2)
    assert guard.status()["calls"] == 0


def test_a_slow_call_holds_up_no_other(guard):
    """The slow one waits for the lock on the approvals, which an allowed call does not need."""
    from pai_guard.enforce import approvals

    guard.start()
    with ThreadPoolExecutor(1) as pool, socket.socket(socket.AF_UNIX) as silent:
        silent.connect(guard.status()["socket"])
        silent.sendall(b"5 5")
        with approvals.opened(str(guard.workspace.home)):
            slow = pool.submit(guard.hook, RESET)
            while guard.status()["calls"] < 1:
                pass
            assert guard.hook("ls") == ""
            assert guard.status()["calls"] == 2 and not slow.done()
        assert "git.reset-hard" in slow.result()


def test_a_git_that_hangs_holds_up_no_other_call(guard):
    guard.start()
    guard.workspace.git("init", "stuck")
    os.mkfifo(pipe := guard.workspace.home / "pipe")
    guard.workspace.write({"stuck/.git/config": f"[include]\npath = {pipe}\n"})
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(guard.hook, "git -C stuck some-alias")
        with open(pipe, "w"):  # Opens once git has, which then waits for the end.
            guard.hook("git some-alias")
            assert not slow.done()
            pipe.unlink()


def test_it_takes_no_other_request_and_survives_nonsense(guard):
    status = guard.start()
    place = [bytes(guard.workspace.project), b"HOME=" + bytes(guard.workspace.home)]
    for request in (
        [b"approve", *place, b"1"],
        [b"trust", *place],
        [b"undo", *place],
        [b"hook", *place],
        [b"hook"],
        [],
    ):
        assert client.ask(status["socket"], request) == []
    for nonsense in (b"\n", b"x y\n", b"-1\n", b"9999999999\nshort"):
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(status["socket"])
            connection.sendall(nonsense)
    assert guard.status()["pid"] == status["pid"]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_it_keeps_nothing_of_its_starter(guard):
    reader, writer = os.pipe()
    env = guard.env | {"API_TOKEN": "dummy"}
    argv = [*guard.script("entry"), "check", "ls"]
    subprocess.run(argv, cwd=guard.workspace.project, env=env, pass_fds=[writer], capture_output=True, timeout=60)
    os.close(writer)
    with open(reader, "rb") as pipe:
        assert pipe.read() == b""
    process = guard.status()["pid"]
    with open(f"/proc/{process}/environ") as file:
        assert "API_TOKEN" not in file.read()
    assert os.readlink(f"/proc/{process}/cwd") == "/"


def test_its_files_are_private_and_guarded(guard):
    path = guard.start()["socket"]
    assert client.socket_folder("/h").startswith(state_folder("/h") + "/")
    for folder in (guard.state / "run", guard.state / "cache"):
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    for command in (f"rm {path}", f"echo x > {next(guard.state.glob('cache/*/packs.json'))}"):
        assert json.loads(guard.cli("check", "--json", command).stdout)["verdict"] == "block"
