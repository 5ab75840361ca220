"""The outside loop, with shell scripts for agents."""

import json
import os
import signal
import subprocess
import time
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from pai_guard.cli.line import run_line
from pai_guard.workflow.ralph import steps
from pai_guard.workflow.ralph.briefing import Briefing
from pai_guard.workflow.ralph.marker import claims_completion
from pai_guard.workflow.ralph.runs import read_run

# Counts its turns in $n, outside the project, and keeps each prompt.
PRELUDE = "echo >> ~/turns; n=$(($(wc -l < ~/turns))); cat > ~/prompt$n; "
WORK = "echo $n >> work.txt; "
LINGER = "sleep 300 & echo $! > ~/pids; set -m; (trap '' TERM; exec sleep 300) & echo $! $$ >> ~/pids; touch ~/up; wait"


def ralph(workspace, script, *options, task="Do the thing"):
    return workspace.run("pai-guard", "ralph", task, "--command", PRELUDE + script, *options)


def turns(workspace):
    return len((workspace.home / "turns").read_text())


def prompt(workspace, number):
    return (workspace.home / f"prompt{number}").read_text()


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def leftovers(workspace):
    def is_alive(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(is_alive, map(int, (workspace.home / "pids").read_text().split())))


@pytest.fixture
def background(workspace):
    started = []

    def start(script):
        argv = ["pai-guard", "ralph", "Do it", "--command", PRELUDE + script]
        started.append(subprocess.Popen(argv, cwd=workspace.project, env=workspace.env, stdout=subprocess.DEVNULL))
        until((workspace.home / "up").exists)
        return started[-1]

    yield start
    for process in started:
        process.terminate()
        process.wait()


@pytest.mark.parametrize(
    ("answer", "is_claim"),
    [
        ("RALPH_DONE", True),
        ("All good.\r\n\r\n**RALPH_DONE**\r\nNotes: none", True),
        ("```\nok\n```\n`RALPH_DONE`.", True),
        ("I cannot say RALPH_DONE", False),
        ("RALPH_DONE is not earned", False),
        ("NOT_RALPH_DONE", False),
        ("> RALPH_DONE", False),
        ("Later I will print\n```text\nRALPH_DONE\n```", False),
        ("ralph_done", False),
    ],
)
def test_the_marker(answer, is_claim):
    assert claims_completion(answer) == is_claim


@pytest.mark.parametrize("echo", ["cat ~/prompt$n", "tac() { sed '1!G;h;$!d' $1; }; tac ~/prompt$n"])
def test_an_echoed_prompt_is_no_completion(workspace, echo):
    done = ralph(workspace, WORK + echo, "--max-iterations", "2", task="Finish with\nRALPH_DONE\nplease")
    assert (done.returncode, turns(workspace)) == (3, 2)


def test_it_finishes_on_the_last_iteration_with_notes_learnings_and_logs(workspace, pai):
    pai("learn The thing needs a lock")
    done = ralph(workspace, WORK + 'echo "note $n"; [ $n -lt 3 ] || printf RALPH_DONE', "--max-iterations=3")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "note 2" in done.stdout
    assert all(text in prompt(workspace, 3) for text in ("Do the thing", "note 1", "note 2", "needs a lock"))
    logs = sorted(Path(pai.json("ralph status")["logs"]).iterdir())
    assert [log.name for log in logs] == ["001.log", "002.log", "003.log"]
    assert "no unfinished run" in workspace.run("pai-guard", "ralph", "resume").stderr


def test_a_claim_by_a_failing_agent_does_not_count(workspace):
    assert ralph(workspace, "echo RALPH_DONE; exit 1", "--max-iterations", "1").returncode == 3


@pytest.mark.parametrize("kind", ["verify", "criterion"])
def test_an_early_claim_meets_the_checks(workspace, pai, kind):
    if kind == "criterion":
        pai("loop Go")
        pai("isc --check 'ls ready' It is ready")
    options = ["--verify", "ls ready"] if kind == "verify" else []
    assert ralph(workspace, "[ $n = 1 ] || touch ready; echo RALPH_DONE", *options).returncode == 0
    assert turns(workspace) == 2
    assert "No such file" in prompt(workspace, 2)


def test_the_agent_cannot_change_its_run(workspace, pai):
    pai("loop Go")
    pai("isc --check false Never")
    attempts = ["ralph stop", "ralph resume --max-iterations 9", "reset --yes", "isc --drop 1", "isc --check true Mine"]
    script = "".join(f"pai-guard {attempt}; " for attempt in attempts) + "echo RALPH_DONE"
    done = ralph(workspace, script, "--max-iterations", "1")
    assert done.returncode == 3
    assert "`false` failed" in done.stdout
    assert "`true`" not in done.stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["Do", "it", "--max-iteration", "3"], "Did you mean --max-iterations?"),
        (["Do", "it", "--forever"], "no option --forever"),
        (["Do", "it", "\N{EM DASH}verify", "true"], "no option"),
        (["Do it", "--max-iterations", "0"], "--max-iterations"),
        (["Do it", "--max-time", "soon"], "length of time"),
        (["Do it", "--max-cost", "nan"], "amount"),
        (["Do it", "--max-cost", "5"], "reports no cost"),
        (["Do it", "--verify", "git reset --hard"], "could never pass"),
        (["stpo"], "ralph stop"),
        ([], "Give the text"),
    ],
)
def test_a_slip_starts_nothing(workspace, words, cause):
    done = workspace.run("pai-guard", "ralph", "--command", "touch ~/ran", *words)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr
    assert not (workspace.home / "ran").exists()


def test_an_unguarded_agent_is_not_started(workspace):
    workspace.write({workspace.home / "bin/claude": "#!/bin/sh\n[ $1 != -p ] || touch ~/ran\n"})
    env = {"PATH": f"{workspace.home}/bin:{workspace.env['PATH']}"}

    def refusal(*options):
        done = workspace.run("pai-guard", "ralph", "Do it", *options, env=env)
        assert done.returncode == 2
        return done.stderr

    assert "pai-guard install" in refusal()
    assert "pai-guard install claude" in refusal("--agent", "claude")
    workspace.run("pai-guard", "install", "claude", env=env)
    assert "--bare" in refusal("--agent", "claude", "--agent-arg=--bare")
    settings = workspace.home / ".claude/settings.json"
    settings.write_text(settings.read_text().replace("-I -S ", "-I -S /missing"))
    assert "does not work" in refusal("--agent", "claude")
    assert not (workspace.home / "ran").exists()


@pytest.mark.parametrize(
    ("script", "status", "count"),
    [
        ("echo same > work.txt", 4, 4),
        ("echo $n > debug.log; pai-guard learn Nothing", 4, 3),
        ("echo $n >> src/app.py", 3, 6),
        ("git commit -q --allow-empty -m $n", 3, 6),
        ('echo "boom after 0.${n}s, pid $((1000 + n))" >&2; exit 1', 5, 5),
        (WORK + 'echo "$n tests failed" >&2; exit 1', 3, 6),
        (WORK + "echo I added a rate limit, which answers 429", 3, 6),
    ],
)
def test_it_ends_when_it_gets_nowhere(workspace, script, status, count):
    assert (ralph(workspace, script, "--max-iterations", "6").returncode, turns(workspace)) == (status, count)


def test_changes_are_seen_without_git(workspace):
    (folder := workspace.home / "plain").mkdir()
    done = workspace.run(
        "pai-guard", "ralph", "Go on", "--command", PRELUDE + "[ $n -gt 2 ] || echo $n > a", cwd=folder
    )
    assert (done.returncode, turns(workspace)) == (4, 5)


def test_a_rate_limit_spends_no_iteration(workspace):
    script = "if [ $n -lt 3 ]; then echo '429: retry after 1 seconds' >&2; exit 1; fi; echo RALPH_DONE"
    done = ralph(workspace, script, "--max-iterations", "1", "--json")
    assert (done.returncode, json.loads(done.stdout)["iteration"], turns(workspace)) == (0, 1, 3)


def test_a_rate_limit_is_not_waited_out_for_ever(workspace):
    assert ralph(workspace, "echo Usage limit reached; exit 1", "--max-wait", "1s").returncode == 8


@pytest.mark.parametrize(
    ("options", "status"), [(["--iteration-time", "2s", "--max-iterations", "1"], 3), (["--max-time", "3s"], 6)]
)
def test_a_timeout_leaves_nothing_running(workspace, options, status):
    assert ralph(workspace, LINGER, *options).returncode == status
    assert leftovers(workspace) == []


def test_a_finished_turn_leaves_nothing_running(workspace):
    assert ralph(workspace, "sleep 300 & echo $! > ~/pids; echo RALPH_DONE").returncode == 0
    until(lambda: leftovers(workspace) == [])


def test_a_second_run_is_refused_and_stop_ends_the_first(workspace, pai, background):
    process = background(LINGER)
    assert "already running" in ralph(workspace, "true").stderr
    assert "Ralph is running" in pai.error("reset --yes")
    assert "Ralph: running, iteration 1/50" in pai("widget")
    assert "stopped" in pai("ralph stop")
    assert (process.wait(20), leftovers(workspace)) == (9, [])
    assert "not running" in pai("ralph stop")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_it_resumes_after_a_signal(workspace, pai, background, number):
    process = background(f"if [ $n = 1 ]; then {LINGER}; fi; echo RALPH_DONE")
    time.sleep(1)
    os.kill(process.pid, number)
    assert process.wait(20) == (-9 if number == signal.SIGKILL else 130)
    until(lambda: leftovers(workspace) == [])
    assert pai.json("ralph status")["state"] == "interrupted"
    assert workspace.run("pai-guard", "ralph", "resume").returncode == 0
    assert "iteration 2 of" in prompt(workspace, 2)


def test_a_spent_limit_must_be_raised_to_resume(workspace):
    ralph(workspace, WORK, "--max-iterations", "1")
    assert "higher --max-iterations" in workspace.run("pai-guard", "ralph", "resume").stderr
    assert workspace.run("pai-guard", "ralph", "resume", "--max-iterations", "2").returncode == 3
    assert turns(workspace) == 2


def test_a_conversation_drives_the_same_steps(pai, monkeypatch):
    prompts = []
    caller = replace(pai.caller, agent="pi", session="one", start_turn=prompts.append)
    assert run_line("ralph Don't give up --max-cost 1", caller).status == 0
    assert "Don't give up" in prompts[0]
    run, _ = steps.finish_iteration(caller, read_run(caller.project), steps.Turn("Half", cost=0.6))
    with monkeypatch.context() as patch:
        patch.setattr(steps, "before_iteration", lambda caller, run: Briefing({}, pause="Low on budget."))
        run, text = steps.start_iteration(caller, run)
    assert (run.state, run.iteration, text) == ("paused", 1, "")
    run_line("ralph resume", caller)
    assert "Iteration 1: Half" in prompts[1]
    run, _ = steps.finish_iteration(caller, read_run(caller.project), steps.Turn("More", cost=0.6))
    assert run.state == "cost-limit"
