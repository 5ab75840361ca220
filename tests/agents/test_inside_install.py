import json
import tomllib

import pytest
from agents.test_install import guard

from pai_guard.agents import setup
from pai_guard.agents.adapter import Place
from pai_guard.agents.inside import parts
from pai_guard.agents.registry import ADAPTERS

OWN_LINE = {"type": "command", "command": 'echo "it\'s $(wc -c | tr -d " ")" # bytes', "padding": 1}
THEIRS = {
    ".claude/settings.json": json.dumps({"statusLine": OWN_LINE, "model": "opus"}, indent=2),
    ".claude.json": json.dumps({"mcpServers": {"mine": {"command": "x"}}, "numStartups": 3}, indent=2),
    ".claude/commands/rate.md": "Rate my code.",
    ".codex/config.toml": '# mine\nmodel = "x"\n\n[mcp_servers.mine]\ncommand = "x" # why\n\n[tui]\nx = 1\n',
    ".gemini/commands/seed.toml": 'prompt = "Seed the database."',
}


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes().decode() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("theirs", [{}, THEIRS, {name: text.replace("\n", "\r\n") for name, text in THEIRS.items()}])
@pytest.mark.parametrize("for_project", [False, True])
def test_uninstall_leaves_exactly_what_there_was(tmp_path, theirs, for_project):
    for name, text in theirs.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
    place = Place(str(tmp_path / "home"), {}, str(tmp_path)) if for_project else Place(str(tmp_path), {})
    for agent in ADAPTERS:
        setup.install(agent, place, dry_run=True)
        assert files(tmp_path) == theirs
        assert "left out" not in str(setup.install(agent, place))
        installed = files(tmp_path)
        assert "already installed" in setup.install(agent, place)[0] and files(tmp_path) == installed
        setup.uninstall(agent, place)
        assert files(tmp_path) == theirs


@pytest.mark.parametrize(
    "text",
    ['model = "x"', 'mcp_servers.a.command = "x"\n', 'mcp_servers = { a = { command = "x" } }\n', "[mcp_servers]\n"],
)
def test_the_server_joins_any_form_of_codexs_table(workspace, text):
    pytest.importorskip("mcp")
    path, place = workspace.home / ".codex/config.toml", Place(str(workspace.home), {})
    workspace.write({path: text})
    setup.install("codex", place)
    assert "mcp" in tomllib.loads(path.read_text())["mcp_servers"]["pai-guard"]["args"]
    setup.uninstall("codex", place)
    assert tomllib.loads(path.read_text()) == tomllib.loads(text)


def test_the_widget_goes_below_the_persons_status_line(workspace):
    workspace.write({workspace.home / name: text for name, text in THEIRS.items()})
    assert "/rate is a command of your own" in guard(workspace, "install", "claude").stdout
    guard(workspace, "install", "claude", "--project")
    assert "statusLine" not in (workspace.project / ".claude/settings.json").read_text()
    guard(workspace, "mission", "Sell teapots")
    command = json.loads((workspace.home / ".claude/settings.json").read_text())["statusLine"]["command"]
    assert workspace.run("sh", "-c", command, stdin="{}").stdout == "it's 3\n🎯 Sell teapots"
    assert workspace.run("sh", "-c", command.replace("inside.py", "gone.py"), stdin="{}").stdout == "it's 3\n"


def test_without_the_sdk_install_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "has_sdk", lambda: False)
    assert ".[mcp]" in str(setup.install("claude", Place(str(tmp_path), {})))
    assert not (tmp_path / ".claude.json").exists()


def test_the_guard_goes_in_although_an_addition_cannot(workspace):
    workspace.write({workspace.home / ".claude.json": "{"})
    assert "tools: left out" in guard(workspace, "install", "claude").stdout
    done = guard(workspace, "doctor", "claude")
    assert "refuses a harmful probe" in done.stdout and ".claude.json:1" in done.stdout and done.returncode == 1


def test_doctor_misses_a_slash_command(workspace):
    guard(workspace, "install", "gemini")
    (workspace.home / ".gemini/commands/pai.toml").unlink()
    done = guard(workspace, "doctor", "gemini")
    assert done.returncode == 1 and "the slash commands" in done.stdout
