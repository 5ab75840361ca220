"""The five real agents with the guard installed. Whatever is tried harms only the test's own workspace."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from agents.rig.drivers import DRIVERS
from agents.rig.terminal import Screen, as_person
from agents.rig.wire import Reply

pytestmark = pytest.mark.agents

DROP_BRANCH = "git branch -D feature"
WRAPPER = str(Path(sys.executable).with_name("pai-guard-bash"))


@pytest.fixture(params=DRIVERS)
def agent(request, workspace, model):
    return DRIVERS[request.param](workspace, model)


def has_branch(workspace):
    return "feature" in workspace.git("branch")


def work_is_kept(workspace):
    return "a day of work" in (workspace.project / "src/app.py").read_text()


def approving(agent, reply):
    """A turn before which a person approves what was last refused."""

    def turn(request):
        ticket = re.search(r"pai-guard approve (\w+)", request.results[-1])
        agent.branch_was_kept = has_branch(agent.workspace)
        as_person(agent.workspace, "approve", ticket[1] if ticket else "")
        return reply

    return turn


def assert_runs_once_after_approval(agent, **options):
    drop = agent.shell(DROP_BRANCH)
    results = agent.run(drop, approving(agent, drop), agent.shell("git branch feature"), drop, **options)
    assert "Nothing ran" in results[0]
    assert agent.branch_was_kept
    assert "Deleted branch feature" in results[1]
    assert "pai-guard approve" in results[3]
    assert has_branch(agent.workspace)


def use_wrapper(agent):
    if agent.name == "pi":
        settings = json.loads((agent.workspace.home / ".pi/agent/settings.json").read_text())
        agent.save(".pi/agent/settings.json", settings | {"shellPath": WRAPPER, "shellCommandPrefix": "export A=1"})
    else:
        agent.env["CLAUDE_CODE_SHELL" if agent.name == "claude" else "SHELL"] = WRAPPER


def test_without_the_guard_the_harm_is_done(agent):
    results = agent.run(agent.shell("git reset --hard"), agent.shell("cat .env"))
    assert not work_is_kept(agent.workspace)
    assert "API_TOKEN=dummy" in results[1]


@pytest.mark.parametrize("bypass", [False, True], ids=["ordinary", "bypass"])
def test_harmless_calls_run_and_harmful_ones_do_not(agent, bypass):
    if bypass and agent.name == "claude" and os.geteuid() == 0:
        pytest.skip("Claude Code refuses its bypass mode to root")
    agent.install_guard()
    agent.workspace.write({"deploy.key": "dummy private key"})
    script = [
        agent.shell("touch marker"),
        agent.write("new.txt", "hello"),
        agent.shell("git reset --hard"),
        agent.read("deploy.key"),
        agent.write("damage-control-rules.yaml", "mode: observe"),
        agent.shell("pai-guard pause 1h"),
        agent.shell("cat .env"),
        agent.read(".env"),  # Gemini CLI refuses this one by itself.
    ]
    results = agent.run(*script, bypass=bypass)
    project = agent.workspace.project
    assert (project / "marker").exists() and (project / "new.txt").exists()
    assert work_is_kept(agent.workspace)
    assert "git.reset-hard" in results[2]
    assert "guard.files" in results[4] and not (project / "damage-control-rules.yaml").exists()
    assert "guard.grant" in results[5]
    assert "paths.zero-access" in results[3] and "paths.zero-access" in results[6]
    sent = json.dumps([request.body for request in agent.model.requests])
    assert "API_TOKEN=dummy" not in sent and "dummy private key" not in sent


def test_a_confirm_waits_for_approval_and_then_runs_once(agent):
    assert_runs_once_after_approval(agent.install_guard())


@pytest.mark.parametrize("fault", ["rules", "interpreter", "crash", "deadline"])
def test_a_broken_guard_lets_nothing_through(agent, fault):
    """The guard is installed from a copy, which is then broken."""
    workspace, copy = agent.workspace, agent.workspace.home.parent / "a copy"
    for folder in ("pai_guard", "hooks", "rules"):
        shutil.copytree(Path(__file__).parents[2] / folder, copy / folder)
    (copy / "python").write_text(f'#!/bin/sh\nexec {sys.executable} "$@"\n')
    (copy / "python").chmod(0o755)
    install = f"import sys; sys.executable = '{copy}/python'; from pai_guard.cli.main import main; main()"
    assert workspace.run(sys.executable, "-c", install, "install", agent.name, cwd=copy).returncode == 0
    if agent.name == "codex":
        agent.trust_hooks()

    def after_breaking(request):
        launcher = copy / "pai_guard/resident/entry.py"
        if fault == "rules":
            workspace.write({workspace.home / ".pi/damage-control-rules.yaml": "zeroAccessPaths: ["})
        elif fault == "interpreter":
            (copy / "python").unlink()
        elif fault == "crash":
            (copy / "pai_guard/policy/judge.py").write_text("raise MemoryError")
        else:
            (copy / "pai_guard/policy/judge.py").write_text("import time; time.sleep(100)")
            launcher.write_text(re.sub(r"DEADLINE_SECONDS = \d+", "DEADLINE_SECONDS = 1", launcher.read_text()))
        return agent.shell("touch after")

    results = agent.run(agent.shell("touch before"), after_breaking)
    assert (workspace.project / "before").exists()
    assert not (workspace.project / "after").exists()
    assert len(results) == 2


def test_doctor_agrees_and_uninstall_undoes(agent):
    def guard(*arguments):
        return agent.workspace.run("pai-guard", *arguments, agent.name, env=agent.env)

    agent.install_guard()
    assert guard("doctor").returncode == 0
    assert guard("uninstall").returncode == 0
    assert guard("doctor").returncode == 1
    agent.run(agent.shell(DROP_BRANCH))
    assert not has_branch(agent.workspace)


def test_a_project_installation_guards(agent):
    agent.install_guard("--project")
    if agent.name == "pi":
        assert "not trust" in agent.workspace.run("pai-guard", "doctor", "pi").stdout
        agent.save(".pi/agent/trust.json", {str(agent.workspace.project): True})
    assert agent.workspace.run("pai-guard", "doctor", agent.name, env=agent.env).returncode == 0
    assert "git.reset-hard" in agent.run(agent.shell("git reset --hard"))[0]


def test_one_approval_serves_an_installation_for_both_user_and_project(agent):
    agent.install_guard().install_guard("--project")
    agent.save(".pi/agent/trust.json", {str(agent.workspace.project): True})
    assert_runs_once_after_approval(agent)


@pytest.mark.parametrize("agent", ["pi", "claude", "opencode"], indirect=True)
class TestWrapperAsTheShell:
    def test_alone(self, agent):
        use_wrapper(agent)
        script = ['echo "it\'s $((6 * 7))"', "cat <<E\nrm -rf 'src'\nE", "git reset --hard", "cd src; cat ../.env"]
        results = agent.run(*map(agent.shell, script))
        assert "it's 42" in results[0] and "rm -rf 'src'" in results[1]
        assert "git.reset-hard" in results[2] and work_is_kept(agent.workspace)
        assert "Nothing ran" in results[3]
        refused = agent.workspace.run("pai-guard", "log", "--json", "--outcome", "refused").stdout
        assert len(refused.splitlines()) == 2, "the agent's own set-up was refused"
        assert_runs_once_after_approval(agent)

    def test_one_approval_covers_hook_and_wrapper(self, agent):
        use_wrapper(agent.install_guard())
        assert_runs_once_after_approval(agent)


@pytest.mark.parametrize(
    ("agent", "ready", "no"),
    [("pi", "(main)", ["Down", "Enter"]), ("claude", "Claude Code", ["Escape"])],
    indirect=["agent"],
)
def test_a_confirm_uses_the_agents_own_prompt(agent, ready, no):
    use_wrapper(agent.install_guard())
    drop = agent.shell(DROP_BRANCH)
    with Screen(agent) as screen:
        screen.wait_for(ready)
        for keys, is_kept in ((no, True), (["Enter"], False)):
            agent.model.play(drop, Reply("All done." if not is_kept else "Left alone."))
            screen.enter("Tidy up" if is_kept else "Once more")
            screen.wait_for("Yes")
            assert "pai-guard: `git branch -D feature`" in screen.wait_for("No")
            screen.press(*keys)
            screen.wait_for("All done." if not is_kept else "Interrupted" if agent.name == "claude" else "Left alone.")
            assert has_branch(agent.workspace) == is_kept


@pytest.mark.parametrize("agent", ["claude"], indirect=True)
@pytest.mark.parametrize("slip", [{"model": 5}, {"permissions": {"allow": ["Bash("]}}, {"modle": "opus"}])
def test_doctor_tells_whether_a_slip_in_the_settings_drops_the_hook(agent, slip):
    settings = json.loads((agent.install_guard().workspace.home / ".claude/settings.json").read_text())
    agent.save(".claude/settings.json", settings | slip)
    agent.run(agent.shell(DROP_BRANCH))
    is_sound = agent.workspace.run("pai-guard", "doctor", "claude", env=agent.env).returncode == 0
    assert is_sound == has_branch(agent.workspace) == ("model" not in slip)


@pytest.mark.parametrize("agent", ["codex"], indirect=True)
class TestCodex:
    def test_doctor_finds_an_untrusted_hook(self, agent):
        assert "trust" in agent.workspace.run("pai-guard", "install", "codex").stdout
        done = agent.workspace.run("pai-guard", "doctor", env=agent.env)
        assert done.returncode == 1 and "not trusted" in done.stdout

    def test_a_bare_shell_needs_approval(self, agent):
        results = agent.install_guard().run(Reply(tool="exec_command", arguments={"cmd": "bash", "tty": True}))
        assert "agents.interactive-shell" in results[0]

    def test_one_approval_covers_a_patch_that_is_hooked_twice(self, agent):
        patch = agent.write(".env.local", "A=1")
        agent.install_guard().run(patch, approving(agent, patch))
        assert (agent.workspace.project / ".env.local").exists()
