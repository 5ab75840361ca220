import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from agents.rig.hooks import read_reply, reply_to, reply_to_command

from pai_guard.agents.hook import answer
from pai_guard.agents.registry import ADAPTERS
from pai_guard.enforce import journal
from pai_guard.enforce.person import AGENTS

each_agent = pytest.mark.parametrize("agent", ADAPTERS)


def patch(*lines):
    return "\n".join(["*** Begin Patch", *lines, "*** End Patch"])


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    """Unlike `shop`, it takes the journal that hooks write."""
    from workspace import Workspace

    return Workspace.build(tmp_path_factory.mktemp("hook") / "home")


def test_every_agent_has_an_adapter():
    assert tuple(ADAPTERS) == AGENTS


@each_agent
def test_no_objection_is_no_approval_and_a_block_is_a_denial(place, agent):
    assert reply_to_command(place, agent, "ls") == (None, "")
    decision, reason = reply_to_command(place, agent, "git reset --hard")
    assert decision == "deny"
    assert all(words in reason for words in ("git.reset-hard", "Nothing ran", "Do not rephrase", "pai-guard approve"))


@pytest.mark.parametrize(
    ("agent", "fields", "expected"),
    [
        ("claude", {"env": {"CLAUDE_CODE_SESSION_ATTENDED": "1"}}, "ask"),
        ("claude", {"env": {"CLAUDE_CODE_SESSION_ATTENDED": "0"}}, "deny"),
        ("claude", {"permission_mode": "dontAsk"}, "deny"),
        ("pi", {"can_ask": True}, "ask"),
        ("pi", {"can_ask": False}, "deny"),
        *((agent, {"can_ask": True}, "deny") for agent in ("codex", "gemini", "opencode")),
    ],
)
def test_a_confirm_asks_only_where_asking_works(place, agent, fields, expected):
    assert reply_to_command(place, agent, "git branch -D feature", **fields)[0] == expected


@pytest.mark.parametrize(
    ("agent", "tool", "arguments"),
    [
        ("claude", "Read", {"file_path": "settings.txt"}),
        ("claude", "Read", {"file_path": " .env "}),
        ("claude", "Edit", {"file_path": "~/.bashrc"}),
        ("claude", "NotebookEdit", {"notebook_path": "/etc/notes.ipynb"}),
        ("claude", "Monitor", {"command": "tail -f .env"}),
        ("claude", "Grep", {"pattern": "TOKEN", "path": ".env", "output_mode": "content"}),
        ("claude", "Grep", {"pattern": "TOKEN", "glob": "*.py,.env", "output_mode": "content"}),
        ("claude", "Grep", {"pattern": "SECRET", "path": "~/.aws", "-i": True, "output_mode": "content"}),
        ("claude", "Write", {"file_path": ".claude/settings.local.json"}),
        ("claude", "mcp__files__read_multiple_files", {"paths": ["README.md", ".env"]}),
        ("claude", "mcp__files__move_file", {"source": ".git", "destination": "old"}),
        ("claude", "mcp__files__copy_file", {"source": "README.md", "destination": "~/.bashrc"}),
        ("claude", "mcp__files__delete_directory", {"path": "src"}),
        ("claude", "mcp__browser__navigate", {"url": "file:///x/%2Eenv"}),
        ("claude", "mcp__terminal__run", {"command": "git", "args": ["reset", "--hard"]}),
        ("claude", "mcp__terminal__run", {"cmd": "cat credentials", "cwd": "{home}/.aws"}),
        ("claude", "mcp__shell__execute", {"script": "rm -rf src"}),
        ("pi", "read", {"path": "@.env"}),
        ("pi", "read", {"path": "file://{home}/.ssh/id_ed25519"}),
        ("pi", "write", {"path": "papers/../../../.bashrc"}),
        ("pi", "grep", {"pattern": "dummy", "path": "~/.ssh"}),
        ("codex", "apply_patch", {"command": patch("*** Add File: a", "+a", "*** Update File: .env")}),
        ("codex", "apply_patch", {"command": patch("*** Update File: a", "*** Move to: .codex/hooks.json")}),
        ("codex", "apply_patch", {"command": patch("*** Delete File: .git/HEAD\r")}),
        ("codex", "view_image", {"path": "certs/server.pem"}),
        ("gemini", "run_shell_command", {"command": "cat credentials", "dir_path": "../../.aws"}),
        ("gemini", "grep_search", {"pattern": "api_token", "no_ignore": True}),
        ("gemini", "read_many_files", {"include": ["README.md", ".env"]}),
        (
            "gemini",
            "read_many_files",
            {"include": ["**/*.pem"]},
        ),
        ("gemini", "mcp_files_write_file", {"path": "/etc/hosts"}),
        ("opencode", "bash", {"command": "cat credentials", "workdir": "{home}/.aws"}),
        ("opencode", "apply_patch", {"patchText": patch("*** Add File: .env.local")}),
        ("opencode", "files_readFile", {"options": {"filePath": ".env"}}),
    ],
)
def test_tools_that_are_refused(place, agent, tool, arguments):
    arguments = json.loads(json.dumps(arguments).replace("{home}", str(place.home)))
    decision, reason = reply_to(place, agent, tool, arguments)
    assert decision == "deny" and reason.startswith("pai-guard blocked") and "guard.error" not in reason


@pytest.mark.parametrize(
    ("agent", "tool", "arguments"),
    [
        ("claude", "Read", {"file_path": ".env.example"}),
        ("claude", "Read", {"file_path": "~/.claude/settings.json"}),
        ("claude", "Write", {"file_path": "notes/a.md", "content": "rm -rf /"}),
        ("claude", "Grep", {"pattern": "TOKEN", "output_mode": "content"}),
        ("claude", "Grep", {"pattern": "TOKEN", "path": ".env"}),
        ("claude", "Grep", {"pattern": "'; rm -rf src; '", "path": "$(rm -rf src)", "output_mode": "content"}),
        ("claude", "Glob", {"pattern": "*", "path": "~/.ssh"}),
        ("claude", "Agent", {"prompt": "Never git reset --hard"}),
        ("claude", "mcp__files__list_directory", {"path": "~/.ssh"}),
        ("claude", "mcp__files__move_file", {"source": "docs", "destination": "manual"}),
        ("claude", "mcp__code__search", {"query": "TODO", "path": "."}),
        ("claude", "mcp__github__create_issue", {"title": ".env", "body": "rm -rf /"}),
        ("claude", "mcp__clock__now", None),
        ("pi", "ls", {"path": "~/.ssh"}),
        ("codex", "apply_patch", {"command": patch("*** Add File: a", "+*** Delete File: .env")}),
        ("gemini", "read_many_files", {"include": ["**/*.py", "src/"]}),
        ("opencode", "task", {"command": "/review it's done"}),
    ],
)
def test_tools_that_pass(place, agent, tool, arguments):
    assert reply_to(place, agent, tool, arguments) == (None, "")


@each_agent
@pytest.mark.parametrize(
    "payload",
    [
        b"",
        b"\xff{",
        b"[]",
        b"{}",
        b"[" * 100_000,
        b'{"tool_name": "SHELL"}',
        b'{"tool_name": "SHELL", "tool_input": {"command": 1}}',
        b'{"tool_name": "SHELL", "tool_input": {"command": "ls"}, "cwd": []}',
    ],
    ids=lambda payload: repr(payload[:60]),
)
def test_a_bad_payload_is_refused(place, agent, payload):
    payload = payload.replace(b"SHELL", ADAPTERS[agent].SHELL_TOOL.encode())
    decision, reason = read_reply(answer(agent, payload, str(place.project), place.env))
    assert decision == "deny" and "could not judge" in reason


@pytest.mark.parametrize(
    ("command", "waits"),
    [
        *((command, True) for command in ("bash", "cd src && exec /bin/zsh -il", "env A=1 python3", "sudo -i")),
        *((command, True) for command in ("docker exec -it db sh", "ssh host", "psql shop", "false || node")),
        *((command, False) for command in ("bash -c ls", "echo ls | bash", "python3 - <<E\nprint(1)\nE", "node -v")),
        *((command, False) for command in ("bash scripts/build.sh", "ssh host ls", "psql shop < db/report.sql")),
    ],
)
def test_a_session_that_codex_could_type_into_needs_approval(place, command, waits):
    decision, reason = reply_to_command(place, "codex", command)
    assert "agents.interactive-shell" in reason if waits else decision is None
    assert reply_to_command(place, "gemini", command)[0] is None


def test_a_broken_rule_file_is_named(workspace):
    workspace.write({"damage-control-rules.yaml": "zeroAccessPaths: ["})
    decision, reason = reply_to_command(workspace, "claude", "ls")
    assert decision == "deny" and "damage-control-rules.yaml" in reason and "pai-guard approve" not in reason


def test_the_command_answers_as_the_function_does(workspace):
    payload = json.dumps({"tool_name": "Bash", "tool_input": {"command": "cat .env"}})
    done = workspace.run("pai-guard", "hook", "codex", stdin=payload)
    assert done.stdout.encode() == answer("codex", payload.encode(), str(workspace.project), workspace.env).stdout


def test_the_hook_does_not_import_click(place):
    code = "import sys, pai_guard.agents.hook; sys.exit('click' in sys.modules)"
    assert place.run(sys.executable, "-c", code).returncode == 0


def test_threads_lose_no_decision(workspace):
    commands = [f"git branch -D old{number}" if number % 2 else f"echo {number}" for number in range(32)]
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda command: reply_to_command(workspace, "codex", command)[0], commands))
    assert replies == [None, "deny"] * 16
    assert {entry["command"] for entry in journal.newest_first(str(workspace.home))} == set(commands)
