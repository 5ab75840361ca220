import json
import os
import sys

import pytest

from pai_guard.agents import setup
from pai_guard.agents.adapter import Place
from pai_guard.agents.launcher import hook_command
from pai_guard.agents.registry import ADAPTERS
from pai_guard.errors import ConfigError

PYTHON = hook_command("pi")[0]
THEIR_HOOKS = {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "lint"}]}]}}


def guard(workspace, *arguments, **env):
    """With no agent of this machine's on PATH."""
    programs = workspace.home / "bin"
    if not programs.exists():
        programs.mkdir()
        (programs / "git").symlink_to(workspace.run("sh", "-c", "command -v git").stdout.strip())
    return workspace.run(sys.executable, "-m", "pai_guard", *arguments, env={"PATH": str(programs)} | env)


def settings_of(agent, home, content):
    place = Place(str(home), {})
    path = home / ADAPTERS[agent].installation(place).path
    path.parent.mkdir(parents=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return place, path


@pytest.mark.parametrize("agent", ADAPTERS)
@pytest.mark.parametrize("for_project", [False, True])
def test_installing_is_repeatable_and_can_be_undone(tmp_path, agent, for_project):
    place = Place(str(tmp_path / "home"), {}, str(tmp_path / "project") if for_project else "")
    installation = ADAPTERS[agent].installation(place)
    assert installation.path.startswith(place.project or place.home)
    assert installation.install(dry_run=True) and not any(tmp_path.iterdir())
    assert [installation.install(), installation.install()] == [True, False]
    assert installation.uninstall(dry_run=True) and installation.installed_command()
    assert [installation.uninstall(), installation.uninstall()] == [True, False]
    assert not os.path.exists(installation.path)


@pytest.mark.parametrize("agent", ADAPTERS)
@pytest.mark.parametrize("scope", [[], ["--project"]])
def test_what_is_installed_is_read_only_to_the_agent(workspace, agent, scope):
    path = ADAPTERS[agent].installation(Place(str(workspace.home), {}, str(workspace.project) if scope else "")).path
    guard(workspace, "install", agent, *scope)
    for command in (f"rm {path}", f"echo > {path}", f"mv {os.path.dirname(path)} old"):
        assert "guard.files" in [finding.rule for finding in workspace.judge(command).findings], command


@pytest.mark.parametrize(
    ("agent", "text"),
    [
        ("claude", '{"model":"opus","n":1.50}'),
        ("claude", '{\r\n\t"name": "Zoë // x",\r\n\t"list": [1, 2]\r\n}\r\n'),
        ("codex", json.dumps(THEIR_HOOKS | {"z": 1}, indent=4)),
        ("gemini", '// mine\n{\n  /* a } */\n  "ui": {"theme": "x"} // why, though\n}\n'),
        ("gemini", "{\n  // nothing yet\n}\n"),
    ],
)
def test_other_settings_survive_to_the_byte(tmp_path, agent, text):
    place, path = settings_of(agent, tmp_path, text)
    path.chmod(0o640)
    setup.install(agent, place)
    assert ADAPTERS[agent].installation(place).installed_command()
    setup.uninstall(agent, place)
    assert path.read_bytes() == text.encode() and path.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("agent", "content"),
    [
        ("claude", '{"a": 1,}'),
        ("claude", '{"a": 1} // Claude Code reads no comments'),
        ("claude", "[]"),
        ("claude", '{"hooks": {"PreToolUse": "lint"}}'),
        ("claude", '{"hooks": {}, "hooks": {}}'),
        ("codex", "{}".encode("utf-16")),
        ("gemini", '{"hooks": {/* why */}}'),
        ("pi", "// somebody else's"),
    ],
)
def test_a_file_that_cannot_be_edited_is_left_alone(tmp_path, agent, content):
    place, path = settings_of(agent, tmp_path, content)
    before = path.read_bytes()
    with pytest.raises(ConfigError, match=path.name):
        setup.install(agent, place)
    assert path.read_bytes() == before


def test_an_older_hook_is_replaced_where_it_stands_and_a_link_stays_a_link(tmp_path):
    old = {"hooks": [{"type": "command", "command": "'/old place/python' -I -S '/old place/hooks/launch.py' codex"}]}
    theirs = THEIR_HOOKS["hooks"]["PreToolUse"]
    place, path = settings_of("codex", tmp_path, json.dumps({"hooks": {"PreToolUse": [old, *theirs]}}))
    path.symlink_to(path.rename(tmp_path / "dotfile.json"))
    setup.install("codex", place)
    ours, *rest = json.loads(path.read_text())["hooks"]["PreToolUse"]
    assert PYTHON in ours["hooks"][0]["command"] and rest == theirs and path.is_symlink()


def test_with_no_name_it_installs_what_is_found_and_goes_on_after_an_error(workspace):
    workspace.write({workspace.home / ".claude/settings.json": "{", workspace.home / ".pi/agent/auth.json": "{}"})
    done = guard(workspace, "install")
    assert done.returncode == 2 and "settings.json:1" in done.stderr
    assert "Pi: installed" in done.stdout and not (workspace.home / ".codex").exists()


def test_it_follows_an_agents_settings_to_another_folder(workspace):
    env = {"CLAUDE_CONFIG_DIR": str(workspace.home / "work-claude")}
    guard(workspace, "install", "claude", **env)
    assert (workspace.home / "work-claude/settings.json").exists()
    assert guard(workspace, "doctor", "claude", **env).returncode == 0


@pytest.mark.parametrize("agent", ["pi", "claude", "gemini", "opencode"])
def test_doctor_passes_a_sound_installation_and_leaves_no_trace(workspace, agent):
    assert guard(workspace, "doctor", agent).returncode == 1
    guard(workspace, "install", agent)
    done = guard(workspace, "doctor", agent)
    assert done.returncode == 0 and "0 calls waiting" in done.stdout
    assert guard(workspace, "log", "--json").stdout == ""


@pytest.mark.parametrize(
    ("agent", "old", "new", "complaint"),
    [
        ("claude", PYTHON, "/gone/python", "does not work"),
        ("claude", PYTHON, "true", "lets a harmful command through"),
        ("claude", '"hooks": [', '"matcher": "Read", "hooks": [', "was edited"),
        ("claude", '"hooks": {', '"disableAllHooks": true, "hooks": {', "disableAllHooks"),
        ("gemini", '"hooks": {', '"hooksConfig": {"disabled": ["pai-guard"]}, "hooks": {', "hooksConfig"),
        ("opencode", "export const", "exprot const", "was edited"),
        ("pi", PYTHON, "/gone/python", "does not work"),
    ],
)
def test_doctor_names_what_is_wrong(workspace, agent, old, new, complaint):
    guard(workspace, "install", agent)
    path = workspace.home / ADAPTERS[agent].installation(Place(str(workspace.home), {})).path
    path.write_text(path.read_text().replace(old, new))
    done = guard(workspace, "doctor", agent)
    assert done.returncode == 1 and complaint in done.stdout


def test_doctor_names_a_broken_rule_file(workspace):
    guard(workspace, "install", "pi")
    workspace.write({"damage-control-rules.yaml": "zeroAcessPaths: [a]"})
    done = guard(workspace, "doctor", "pi")
    assert done.returncode == 1 and "damage-control-rules.yaml:1" in done.stdout


def test_settings_behind_a_symlink_are_read_only_to_the_agent(workspace):
    workspace.write({"claude.json": "{}"})
    (workspace.home / ".claude").mkdir()
    (workspace.home / ".claude/settings.json").symlink_to(workspace.project / "claude.json")
    assert workspace.judge("echo {} > claude.json").rule == "guard.files"
