"""Real bash behind the wrapper. A refused command here could only remove `src` of a throwaway project."""

import json
import os
import pty
import shlex
import shutil
import signal
import subprocess
import sys

import pytest

from pai_guard.agents.launcher import hook_command
from pai_guard.enforce.invocation import read_invocation

WRAPPER = os.path.join(os.path.dirname(sys.executable), "pai-guard-bash")
REFUSED = "touch ran; rm -rf src"
ASKS = {"damage-control-rules.yaml": "commands: [{run: touch ran, verdict: confirm}]"}


def assert_refused(workspace, done):
    assert (done.returncode, done.stdout) == (126, "")
    assert "Nothing ran" in done.stderr
    assert not (workspace.project / "ran").exists()


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        (["-c", "cat; echo err >&2; exit 7"], "in\n"),
        (["-ec", 'echo "$0 $1"; false; echo not', "zero", "one two"], ""),
        (["-c", "-o", "pipefail", "--", "false | true"], ""),
        (["-c", "yes | head -1; echo ${PIPESTATUS[0]}; trap"], ""),
        (["-c", "kill -TERM $$"], ""),
        (["-c", ""], ""),
        (["-c", "ls /dev/fd"], ""),
        (["show.sh", "a b"], "in\n"),
        (["missing.sh"], ""),
        ([], "read line\ndata\necho $line; exit 3\n"),
        (["-s", "a"], 'echo "$1"\n'),
        ([], ""),
        (["--version"], ""),
    ],
)
def test_an_allowed_command_behaves_as_in_bash(workspace, arguments, stdin):
    workspace.write({"show.sh": 'echo "$0 $1"; cat'})
    wrapped, plain = (workspace.run(shell, *arguments, stdin=stdin) for shell in (WRAPPER, "bash"))
    assert (wrapped.returncode, wrapped.stdout, wrapped.stderr) == (plain.returncode, plain.stdout, plain.stderr)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps the environment that Python was given")
def test_the_environment_is_untouched(workspace):
    env = {"LANG": "C", "ODD": "a\nb=c"}
    wrapped, plain = (workspace.run(shell, "-c", "env > $0", shell[-5:], env=env) for shell in (WRAPPER, "bash"))
    assert wrapped.returncode == plain.returncode == 0
    assert (workspace.project / "-bash").read_text() == (workspace.project / "bash").read_text()


def test_a_signal_reaches_the_command(workspace):
    script = "trap 'exit 9' TERM; echo $$; while :; do sleep 0.05; done"
    command = [WRAPPER, "-c", script]
    with subprocess.Popen(command, cwd=workspace.project, env=workspace.env, stdout=subprocess.PIPE) as shell:
        line = shell.stdout.readline()
        shell.send_signal(signal.SIGTERM)
    assert (int(line), shell.returncode) == (shell.pid, 9)


@pytest.mark.parametrize(
    ("argv", "stdin"),
    [
        ([WRAPPER, "-c", REFUSED], ""),
        ([WRAPPER, "-lc", REFUSED], ""),
        ([WRAPPER, "+n", "-c", REFUSED], ""),
        ([WRAPPER, "-c", "-l", REFUSED], ""),
        ([WRAPPER, "-norc", "-O", "extglob", "-c", REFUSED], ""),
        ([WRAPPER, "-c", 'touch ran; rm -rf "$1"', "zero", "src"], ""),
        ([WRAPPER, "bad.sh"], ""),
        ([WRAPPER, "on-path.sh"], ""),
        ([WRAPPER, "latin.sh"], ""),
        ([WRAPPER, "/dev/stdin"], REFUSED),
        ([WRAPPER], "touch ran\n" + "# padding\n" * 20_000 + "rm -rf src\n"),
        ([WRAPPER], "touch ran\nr\0m -rf src\n"),
        ([WRAPPER, "-s", "src"], 'touch ran\nrm -rf "$1"\n'),
        ([WRAPPER, "-i"], REFUSED),
        (["bash", "-c", f"{WRAPPER} <(echo '{REFUSED}')"], ""),
        (["pai-guard", "exec", "-c", REFUSED], ""),
        (["pai-guard", "exec", "--", "rm", "-rf", "src"], ""),
        (["pai-guard", "exec", "--", "bash"], REFUSED),
        (["pai-guard", "exec", "--", "sh"], REFUSED),
    ],
    ids=lambda value: str(value)[-40:],
)
def test_no_part_of_a_refused_command_runs(workspace, argv, stdin):
    workspace.write({"bad.sh": REFUSED, "bin/on-path.sh": REFUSED})
    (workspace.project / "latin.sh").write_bytes(b"# caf\xe9\n" + REFUSED.encode())
    path = f"{workspace.project}/bin:{workspace.env['PATH']}"
    assert_refused(workspace, workspace.run(*argv, stdin=stdin, env={"PATH": path}))
    assert (workspace.project / "src/app.py").exists()


def test_a_script_from_a_pipe_still_runs(workspace):
    assert workspace.run("bash", "-c", f"{WRAPPER} <(echo 'echo $1') hi").stdout == "hi\n"


def test_a_broken_rule_file_refuses(workspace):
    workspace.write({"damage-control-rules.yaml": "\nalow: []"})
    done = workspace.run(WRAPPER, "-c", "touch ran")
    assert_refused(workspace, done)
    assert "damage-control-rules.yaml:2" in done.stderr


def test_the_wrapper_never_takes_itself_for_bash(workspace):
    workspace.write({"shim/bash": f'#!/bin/sh\nexec {WRAPPER} "$@"\n', "link/.keep": "", "copy/.keep": ""})
    (workspace.project / "link/bash").symlink_to(WRAPPER)
    shutil.copy(WRAPPER, workspace.project / "copy/bash")
    path = ":".join(str(workspace.project / folder) for folder in ("link", "copy", "shim"))
    assert workspace.run("bash", "-c", "echo hi", env={"PATH": path}).stdout == "hi\n"


def test_exec_passes_words_as_they_are(workspace):
    assert workspace.run("pai-guard", "exec", "echo", "$HOME; *", "--help", "-c").stdout == "$HOME; * --help -c\n"
    assert workspace.run("pai-guard", "exec", "--", "no-such-program").returncode == 127


def test_confirm_refuses_without_a_terminal(workspace):
    workspace.write(ASKS)
    assert_refused(workspace, workspace.run(WRAPPER, "-c", "touch ran", stdin="y\n"))


def in_terminal(workspace, arguments, typed, env=None):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, typed)
    login = f"import os, sys; os.login_tty({terminal}); os.execv(sys.argv[1], sys.argv[1:])"
    argv = [sys.executable, "-c", login, WRAPPER, *arguments]
    try:
        env = workspace.env | (env or {})
        return subprocess.run(argv, cwd=workspace.project, env=env, pass_fds=[terminal], timeout=60).returncode
    finally:
        os.close(keyboard)
        os.close(terminal)


@pytest.mark.parametrize(
    ("typed", "env", "runs"),
    [(b"y\n", {}, True), (b"n\n", {}, False), (b"\n", {}, False), (b"y\n", {"CLAUDECODE": "1"}, False)],
)
def test_confirm_asks_a_person_on_the_terminal(workspace, typed, env, runs):
    workspace.write(ASKS)
    assert in_terminal(workspace, ["-c", "touch ran"], typed, env) == (0 if runs else 126)
    assert (workspace.project / "ran").exists() is runs


def test_an_interactive_terminal_is_handed_to_bash(workspace):
    assert in_terminal(workspace, ["--norc"], b"[[ $- == *i* ]] && exit 5\nexit\n") == 5


@pytest.mark.parametrize(
    ("arguments", "operands", "has_command"),
    [
        ("-norc a", "a", False),
        ("--rcfile f -ic a", "a", True),
        ("-oc errexit a b", "a b", True),
        ("+c a", "a", True),
        ("-- -c a", "-c a", False),
        ("a -c b", "a -c b", False),
    ],
)
def test_arguments_are_read_as_bash_reads_them(arguments, operands, has_command):
    call = read_invocation(arguments.split())
    assert (call.operands, "c" in call.given) == (operands.split(), has_command)


def test_an_agent_may_start_the_guards_hook_through_the_wrapper(workspace):
    hook = shlex.join(hook_command("gemini"))
    payload = json.dumps({"cwd": str(workspace.project), "tool_name": "read_file", "tool_input": {"file_path": ".env"}})
    assert json.loads(workspace.run("pai-guard-bash", "-c", hook, stdin=payload).stdout)["decision"] == "deny"
    assert workspace.run("pai-guard-bash", "-c", f"echo {{}} | {hook}").returncode == 126
