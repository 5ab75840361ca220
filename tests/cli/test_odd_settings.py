"""The guard's commands among secrets, odd streams and odd folders."""

import json

import pytest

VALUE = "hunter2value"


@pytest.mark.parametrize(
    "command",
    [
        "echo $(cat .env)",
        "rm -r $(<.env)",
        "xargs rm -r < .env",
        'while read line; do rm -r "$line"; done < .env',
        "bash key.pem",
        "cp key.pem a.sh && sh a.sh",
        "ln -s key.pem a && rm -r $(cat a)",
        "echo >> key.pem; rm -r $(cat key.pem)",
        "rm -r $(grep -rh NAME .)",
        "psql -f key.pem",
        "make -f key.pem",
        "python -c \"import shutil; shutil.rmtree(open('.env').read())\"",
    ],
)
def test_no_verdict_holds_the_text_of_a_secret_file(workspace, command):
    workspace.write({".env": f"NAME={VALUE}\n", "key.pem": f"all:\n\trm -r {VALUE}\n"})
    verdict = workspace.judge(command)
    assert verdict.rule.startswith("paths.") and VALUE not in repr(verdict)


def test_check_reads_a_script_as_windows_saves_it(shop):
    assert "git.reset-hard" in shop.run("pai-guard", "check", stdin="\ufeffgit reset --hard\r\n").stdout


def test_a_batch_line_may_name_the_home_folder(shop):
    assert '"allow"' in shop.run("pai-guard", "check", "--batch", stdin='{"command": "ls", "cwd": "~"}').stdout


@pytest.mark.parametrize(
    "script",
    [
        "mkdir gone; cd gone; rmdir ../gone; pai-guard log --here",
        "mkdir gone; cd gone; rmdir ../gone; pai-guard git-hook commit",
        "pai-guard check ls 1<README.md",
        "mkdir -p ~/.local/state; ln -s pai-guard ~/.local/state/pai-guard; pai-guard log",
        """mkdir -p ~/.local/state/pai-guard; echo '{"version": 1}' >"$_/journal.jsonl"; pai-guard log""",
    ],
)
def test_a_fault_is_one_line_and_never_the_status_of_a_verdict(workspace, script):
    done = workspace.run("bash", "-c", script)
    assert done.returncode not in (0, 1, 3) and done.stderr.startswith("pai-guard: ") and "Traceback" not in done.stderr


def test_exec_runs_a_script_without_a_shebang_once_it_is_judged(workspace):
    for text, expected in (("echo ran $1\n", (0, "ran a\n")), ("cat .env\n", (126, ""))):
        workspace.write({"plain": text})
        (workspace.project / "plain").chmod(0o755)
        done = workspace.run("pai-guard", "exec", "--", "./plain", "a")
        assert (done.returncode, done.stdout) == expected


def test_a_home_that_is_no_absolute_path_is_not_looked_for_in_the_project(workspace):
    workspace.write({"~/.pi/damage-control-rules.yaml": "levels: {git: off}\n"})
    assert workspace.judge("git reset --hard", env={"HOME": "~"}).rule == "git.reset-hard"


def test_an_agent_can_leave_a_deleted_folder(workspace):
    script = "mkdir gone; cd gone; rmdir ../gone; pai-guard hook claude"
    for command, is_refused in (("cd ..", False), ("cat ../.env", True)):
        payload = json.dumps({"tool_name": "Bash", "tool_input": {"command": command}})
        done = workspace.run("bash", "-c", script, stdin=payload)
        assert (done.returncode, "paths.zero-access" in done.stdout, bool(done.stdout)) == (0, is_refused, is_refused)


def test_doctor_does_not_blame_the_hook_for_a_broken_rule_file(workspace):
    workspace.run("pai-guard", "install", "pi")
    workspace.write({"damage-control-rules.yaml": "levles: {}\n"})
    report = workspace.run("pai-guard", "doctor", "pi").stdout
    assert "Mend the rules first" in report and "pai-guard install" not in report
