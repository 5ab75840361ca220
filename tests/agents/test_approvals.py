import json
import re
import time

import pytest
from agents.rig.hooks import reply_to, reply_to_command
from agents.rig.terminal import as_person

from pai_guard.enforce.exceptions import allow_always
from pai_guard.errors import ConfigError

DROP = "git branch -D feature"
STATE = ".local/state/pai-guard"
RULES = ".pi/damage-control-rules.yaml"


def ticket(reason):
    return re.search(r"pai-guard approve (\w+)", reason)[1]


def attempt(workspace, command=DROP, **fields):
    return reply_to_command(workspace, "codex", command, **fields)


def approve(workspace, command=DROP, *options):
    done = as_person(workspace, "approve", ticket(attempt(workspace, command)[1]), *options)
    assert done.returncode == 0, done.stderr


def wrapped(workspace, command=DROP):
    return workspace.run("pai-guard-bash", "-c", command, env={"CLAUDECODE": "1"})


def later(monkeypatch, seconds):
    moment = time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: moment)


@pytest.mark.parametrize("command", [DROP, "git reset --hard"])
def test_an_approval_passes_once(workspace, command):
    approve(workspace, command)
    assert [attempt(workspace, command)[0] for _ in range(2)] == [None, "deny"]


def test_an_approval_is_bound_to_command_folder_and_findings(workspace):
    approve(workspace, "git checkout -- .")
    assert attempt(workspace, "git checkout -- . && true")[0] == "deny"
    assert attempt(workspace, "git checkout -- .", cwd=str(workspace.project / "src"))[0] == "deny"
    workspace.write({"README.md": "more work\n"})
    assert attempt(workspace, "git checkout -- .")[0] == "deny"


def test_an_approval_lapses(workspace, monkeypatch):
    approve(workspace)
    later(monkeypatch, 601)
    assert attempt(workspace)[0] == "deny"


def test_a_repeated_call_waits_once_and_is_shown_harmlessly(workspace):
    command = f"API_TOKEN=hunter2hunter2 {DROP} # \x1b[2J"
    ids = {ticket(attempt(workspace, command)[1]) for _ in range(2)}
    listing = as_person(workspace, "approve").stdout
    assert len(ids) == 1 and listing.count(ids.pop()) == 1
    assert "\\x1b[2J" in listing and "\x1b" not in listing
    assert not any("hunter2" in file.read_text() for file in (workspace.home / STATE).rglob("*.json*"))


def test_tampering_cannot_be_approved(workspace):
    decision, reason = attempt(workspace, f"{DROP}; pai-guard uninstall")
    assert decision == "deny" and "cannot be approved" in reason
    assert "Nothing waits" in as_person(workspace, "approve").stdout


@pytest.mark.parametrize("arguments", [["approve"], ["approve", "abc123"], ["pause", "30m"]])
def test_granting_needs_a_person(workspace, arguments):
    assert "no terminal" in workspace.run("pai-guard", *arguments).stderr
    assert "belongs to an agent" in as_person(workspace, *arguments, env={"PI_CODING_AGENT": "true"}).stderr


@pytest.mark.parametrize(
    "arguments", [["approve", "abc123"], ["pause", "30"], ["pause", "2d"], ["log", "--since", "x"]]
)
def test_bad_input_gets_a_clear_error(workspace, arguments):
    done = as_person(workspace, *arguments)
    assert done.returncode == 2 and "Traceback" not in done.stderr


def test_one_approval_covers_hook_and_wrapper(workspace):
    approve(workspace)
    assert attempt(workspace)[0] is None
    assert wrapped(workspace, f"{DROP}; true").returncode == 126
    assert "Deleted branch" in wrapped(workspace).stdout
    workspace.git("branch", "feature")
    assert wrapped(workspace).returncode == 126


def test_a_question_covers_the_wrapper_but_not_the_next_call(workspace):
    assert [reply_to_command(workspace, "claude", DROP)[0] for _ in range(2)] == ["ask", "ask"]
    assert workspace.run("pai-guard-bash", "-c", DROP).returncode == 126
    assert "Deleted branch" in wrapped(workspace).stdout
    workspace.git("branch", "feature")
    assert wrapped(workspace).returncode == 126


@pytest.mark.parametrize(
    "script",
    [
        "git reset --hard && eval 'true' < /dev/null && pwd -P >| /tmp/claude-1-cwd",
        "true && eval 'git reset --hard' < /dev/null && pwd -P >| /tmp/claude-1-cwd",
        "true && eval 'true' && git reset --hard && eval 'true' && pwd -P >| /tmp/claude-1-cwd",
        "true && eval true && pwd -P >| .env",
        "{ 'eval' 'git reset --hard' 2>/dev/null || :; } && env",
    ],
)
def test_nothing_hides_in_what_looks_like_claude_codes_set_up(workspace, script):
    assert wrapped(workspace, script).returncode == 126


def test_always_writes_an_exception(workspace):
    command = f"echo 'a: \"b\"' # é\n{DROP}"
    approve(workspace, command, "--always")
    assert [attempt(workspace, command)[0] for _ in range(2)] == [None, None]
    assert attempt(workspace, "git branch -D other")[0] == "deny"


def test_always_is_not_for_a_file_tool(workspace):
    reason = reply_to(workspace, "pi", "read", {"path": ".env"})[1]
    assert as_person(workspace, "approve", ticket(reason), "--always").returncode == 2
    assert not (workspace.home / RULES).exists()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# mine\n", '# mine\n\nallow:\n  - "ls"\n'),
        ("allow:\r\n- a # why\r\nmode: enforce\r\n", 'allow:\r\n- "ls"\r\n- a # why\r\nmode: enforce\r\n'),
        ("allow: [a] # why\n", 'allow: ["ls", a] # why\n'),
        ("allow: []\n", 'allow: ["ls"]\n'),
        ("allow:\n# none yet\nmode: enforce\n", 'allow: ["ls"]\n# none yet\nmode: enforce\n'),
        ("allow: [ls]\n", "allow: [ls]\n"),
    ],
)
def test_an_exception_keeps_the_rest_of_the_file(tmp_path, before, after):
    (tmp_path / ".pi").mkdir()
    (tmp_path / RULES).write_bytes(before.encode())
    allow_always(str(tmp_path), "ls")
    assert (tmp_path / RULES).read_bytes() == after.encode()


def test_a_layout_that_cannot_take_an_exception_is_left_alone(tmp_path):
    (tmp_path / ".pi").mkdir()
    (tmp_path / RULES).write_text("{mode: enforce}")
    with pytest.raises(ConfigError, match="yourself"):
        allow_always(str(tmp_path), "ls")
    assert (tmp_path / RULES).read_text() == "{mode: enforce}"


def test_a_pause_lifts_all_but_tampering_until_it_ends(workspace, monkeypatch):
    assert as_person(workspace, "pause", "30m").returncode == 0
    assert attempt(workspace, "git reset --hard")[0] is None
    assert attempt(workspace, "pai-guard pause 9h")[0] == "deny"
    assert "paused for 30 more minutes" in workspace.run("pai-guard", "doctor", "pi").stdout
    later(monkeypatch, 1801)
    assert attempt(workspace, "git reset --hard")[0] == "deny"


def test_anyone_can_end_a_pause(workspace):
    as_person(workspace, "pause", "1h30m")
    assert workspace.run("pai-guard", "pause", "off").returncode == 0
    assert attempt(workspace)[0] == "deny"


def test_observe_mode_only_journals(workspace):
    workspace.write({workspace.home / RULES: "mode: observe\n"})
    assert attempt(workspace, "git reset --hard")[0] is None
    entry = json.loads(workspace.run("pai-guard", "log", "--json").stdout)
    assert (entry["outcome"], entry["verdict"], entry["rules"]) == ("observed", "block", ["git.reset-hard"])
    assert "observe mode" in workspace.run("pai-guard", "doctor", "pi").stdout


def test_a_project_cannot_switch_to_observing(workspace):
    workspace.write({RULES: "mode: observe\n"})
    assert attempt(workspace)[0] == "deny"


@pytest.mark.parametrize("name", ["approvals.json", "pause.json"])
def test_damaged_state_grants_nothing_and_is_kept(workspace, name):
    workspace.write({workspace.home / STATE / name: "{"})
    decision, reason = attempt(workspace)
    assert decision == "deny" and f"{name} is damaged" in reason
    assert attempt(workspace, "ls")[0] is None
    assert (workspace.home / STATE / name).read_text() == "{"


def test_an_approval_is_not_for_another_command_under_the_same_call_id(workspace):
    workspace.write({".codex/hooks.json": "{}"})
    for second, expected in (("git reset --hard", None), ("git reset --hard HEAD~1", "deny")):
        approve(workspace, "git reset --hard")
        assert attempt(workspace, "git reset --hard", tool_use_id="call_0")[0] is None
        assert attempt(workspace, second, tool_use_id="call_0")[0] == expected


def test_a_read_only_file_is_left_alone(tmp_path):
    (tmp_path / ".pi").mkdir()
    (tmp_path / RULES).write_text("mode: enforce\n")
    (tmp_path / RULES).chmod(0o444)
    with pytest.raises(ConfigError, match="read-only"):
        allow_always(str(tmp_path), "ls")
    assert (tmp_path / RULES).read_text() == "mode: enforce\n"
