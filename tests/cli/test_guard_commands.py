import json
import os
import pty
import re
import subprocess
import sys

import pytest

import pai_guard
from pai_guard.policy.starter import STARTER

FILE = "damage-control-rules.yaml"


@pytest.mark.parametrize(
    ("arguments", "stdin", "status"),
    [
        (["ls"], "", 0),
        ([""], "", 0),
        (["rm -rf src"], "", 1),
        ([], "ls\nrm -rf src\n", 1),
        (["echo 'open"], "", 3),
        (["--read", ".env"], "", 1),
        (["--read", "README.md"], "", 0),
        (["--write", "~/.bashrc"], "", 1),
        (["--delete", ".git"], "", 1),
        (["--cwd", "dist", "rm -rf sub"], "", 0),
    ],
)
def test_check_gives_its_verdict_as_the_exit_status(shop, arguments, stdin, status):
    done = shop.run("pai-guard", "check", *arguments, stdin=stdin)
    assert (done.returncode, done.stdout.split()[0]) == (status, {0: "allow", 1: "block", 3: "confirm"}[status])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("check ls --read a", "one of"),
        ("check --read .env --read a", "only once"),
        ("check --cwd missing ls", "not a folder"),
        ("exec", "Give a command"),
        ("chekc", "Did you mean 'check'"),
        ("rules show git.reset-hrd", "Did you mean 'git.reset-hard'"),
        ("keys missing", "does not exist"),
        ("keys certs/server.pem", "not an env file"),
        ("trust --yes", "no terminal"),
    ],
)
def test_bad_input_gets_one_clear_error(shop, arguments, message):
    done = shop.run("pai-guard", *arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_json_and_explain(shop):
    report = json.loads(shop.run("pai-guard", "check", "--json", "--explain", "npm run nuke").stdout)
    assert (report["verdict"], report["rule"]) == ("block", report["findings"][0]["rule"])
    assert ("delete", f"{shop.project}/src") in [(step["effect"], step["target"]) for step in report["steps"]]
    text = shop.run("pai-guard", "check", "--explain", "npm run nuke; echo '\x1b[2J'").stdout
    assert "npm run nuke > rm -rf src" in text
    assert re.search(r"\.yaml:\d+", text)
    assert "\x1b" not in text


def test_batch_answers_each_line_before_it_reads_the_next(shop):
    exchanges = [
        (b'\xef\xbb\xbf{"command": "ls"}\r', "allow", ""),
        (b'{"command": "rm -rf sub", "cwd": "dist"}', "allow", ""),
        (b'{"command": "rm -rf src"}', "block", "src"),
        (b"", "block", "Line 4: not valid JSON"),
        (b'{"command": "\xff"}', "block", "not valid JSON"),
        (b'{"command": 1}', "block", '"command"'),
        (b'{"command": "ls", "cwd": "missing"}', "block", "not a folder"),
        (b"[" * 100_000, "block", "not valid JSON"),
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["pai-guard", "check", "--batch"], cwd=shop.project, env=shop.env, **pipes) as guard:
        for line, verdict, reason in exchanges:
            guard.stdin.write(line + b"\n")
            guard.stdin.flush()
            answer = json.loads(guard.stdout.readline())
            assert (list(answer), answer["verdict"]) == (["verdict", "rule", "reason"], verdict)
            assert reason in answer["reason"]
        assert guard.communicate()[0] == b""
    assert guard.returncode == 0


def test_a_broken_rule_file_never_allows(workspace):
    workspace.write({FILE: "alow: []"})
    done = workspace.run("pai-guard", "check", "ls")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    done = workspace.run("pai-guard", "check", "--batch", stdin='{"command": "ls"}\n' * 2)
    assert (done.returncode, [json.loads(line)["verdict"] for line in done.stdout.splitlines()]) == (2, ["block"] * 2)


def test_rules_list_and_show(shop):
    assert re.search(r"git.reset-hard +block", shop.run("pai-guard", "rules", "list").stdout)
    assert "--hard" in shop.run("pai-guard", "rules", "show", "git.reset-hard").stdout
    assert "~/.ssh/" in shop.run("pai-guard", "rules", "show", "zeroAccessPaths").stdout
    assert json.loads(shop.run("pai-guard", "rules", "list", "--json").stdout)["settings"]["mode"] == "enforce"


def test_rules_init_changes_no_verdict_and_overwrites_nothing(workspace):
    assert workspace.run("pai-guard", "rules", "init", cwd=workspace.project / "src").returncode == 0
    assert (workspace.project / ".pi" / FILE).read_text() == STARTER
    assert workspace.judge("make deploy").notices == ()
    assert "already exists" in workspace.run("pai-guard", "rules", "init").stderr


def test_the_starters_examples_hold_and_a_wrong_one_fails(workspace):
    text = STARTER[STARTER.index("version") :].replace("\n# ", "\n")
    workspace.write({"good.yaml": text, "bad.yaml": text.replace("[make test]", "[make deploy now]")})
    assert workspace.run("pai-guard", "rules", "test", "good.yaml").stdout == "1 rule, 2 examples, 0 failed.\n"
    done = workspace.run("pai-guard", "rules", "test", "bad.yaml")
    assert done.returncode == 1
    assert "bad.yaml:4: team.deploy should pass `make deploy now`" in done.stdout


def test_every_built_in_example_holds(shop):
    done = shop.run("pai-guard", "rules", "test")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(("typed", "env", "status"), [(b"y\n", {}, 0), (b"n\n", {}, 1), (b"y\n", {"OPENCODE": "1"}, 2)])
def test_only_a_persons_yes_gives_trust(workspace, typed, env, status):
    workspace.write({FILE: "allow: [git reset --hard]"})
    keyboard, terminal = pty.openpty()
    os.write(keyboard, typed)
    done = subprocess.run(["pai-guard", "trust"], cwd=workspace.project, env=workspace.env | env, stdin=terminal)
    os.close(keyboard)
    os.close(terminal)
    assert done.returncode == status
    assert workspace.judge("git reset --hard").level == ("block" if status else "allow")
    workspace.run("pai-guard", "trust", "--revoke")
    assert workspace.judge("git reset --hard").level == "block"


def test_keys_shows_names_and_no_piece_of_a_value(workspace):
    lines = ["\ufeffA=hush", "# B=hush", "export c = 'hush'", 'D="hush', 'hush=1"', "E=-----BEGIN KEY-----", "hush+/"]
    lines += [
        "hushHUSH==",
        "-----END KEY-----",
        "EMPTY=",
        "hush",
        "hushHUSHhushHUSH1=",
        "A=again",
        "F=hush\\",
        "hushH=",
    ]
    (workspace.project / ".env").write_bytes("\r\n".join(lines).encode())
    done = workspace.run("pai-guard", "keys", ".env")
    assert done.stdout.split() == ["A", "c", "D", "E", "EMPTY", "F"]
    assert "from line 7" in done.stderr
    assert "hush" not in done.stderr


def test_the_api_gives_the_same_verdicts(shop):
    where = {"cwd": shop.project, "env": shop.env}
    assert pai_guard.check("rm -rf src", **where).findings == shop.judge("rm -rf src").findings
    assert pai_guard.check_file("read", shop.project / ".env", **where).level is pai_guard.Level.BLOCK
    with pytest.raises(pai_guard.GuardError, match="read, write or delete"):
        pai_guard.check_file("remove", ".env", **where)


def imported_by(shop, statement):
    code = f"import sys; before = set(sys.modules); {statement}; print(*set(sys.modules) - before)"
    return set(shop.run(sys.executable, "-c", code).stdout.split())


def test_start_up_imports_little(shop):
    assert imported_by(shop, "import pai_guard") == {"pai_guard"}
    wrapper = imported_by(shop, "import pai_guard.enforce.wrapper")
    assert "pai_guard.enforce.wrapper" in wrapper
    assert not wrapper & {"click", "yaml", "bashlex", "filelock"}
