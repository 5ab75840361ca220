"""Slash commands, tools, Ralph, the banner and the budget inside the real agents."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest
from agents.rig.drivers import DRIVERS
from agents.rig.terminal import Screen, as_person
from agents.rig.wire import Reply

pytestmark = pytest.mark.agents
pi_and_claude = pytest.mark.parametrize("agent", ["pi", "claude"], indirect=True)
READY = {"pi": "(main)", "claude": "Claude Code"}


@pytest.fixture(params=DRIVERS)
def agent(request, workspace, model):
    return DRIVERS[request.param](workspace, model).install_guard()


def guard(agent, *words):
    done = as_person(agent.workspace, *words)
    assert done.returncode == 0, done.stderr
    return done.stdout


def state(agent, *words):
    return json.loads(guard(agent, *words, "--json"))


def turns(agent):
    """What the model was sent, as one text for each request."""
    return [
        json.dumps(request.body, ensure_ascii=False) for request in agent.model.requests if request.body.get("tools")
    ]


def test_a_slash_command_acts_as_the_person(agent):
    agent.slash("/rate 2 It's slow; $(touch pwned) & more")
    (learning,) = state(agent, "status")["latest_learnings"]
    assert "It's slow; $(touch pwned) & more" in learning["insight"] and learning["by"] == "person"
    assert not (agent.workspace.project / "pwned").exists()
    if agent.name == "opencode":
        assert "negative" in turns(agent)[0]
    else:
        assert not agent.model.requests
        assert agent.name == "codex" or "negative" in agent.done.stdout + agent.done.stderr


def test_a_persona_starts_the_turn_and_the_banner_reaches_the_model(agent):
    guard(agent, "mission", "Sell teapots")
    guard(agent, "seed", "plant", "Try cups too")
    agent.slash("/pai agent architect Design the checkout")
    (sent,) = turns(agent)
    assert "Your task:\\nDesign the checkout" in sent
    assert sent.count("Mission: Sell teapots") == 1 and "Try cups too" in sent


def test_the_tools_act_as_the_agent(agent):
    guard(agent, "mission", "Sell teapots")
    *_, rated, status = agent.run(
        agent.shell("sleep 8" if agent.name == "codex" else "true"),  # Codex does not wait for an MCP server.
        agent.own_tool("pai_learn", insight="--help is no option here"),
        agent.own_tool("pai_rate", score=9, context="Clean"),
        agent.own_tool("pai_status"),
        options=["--allowedTools", "mcp__pai-guard"] if agent.name == "claude" else [],
    )
    assert "the agent's own rating" in rated
    assert "Sell teapots" in status and "--help is no option here (by the agent)" in status


def test_the_tokens_reach_the_budget(agent):
    agent.run(agent.shell("true")._replace(input_tokens=1000), Reply("Done.", input_tokens=2000))
    assert 3010 <= state(agent, "profile")["tokens"] <= 3040  # Some agents also ask for a title.


def test_installed_for_both_user_and_project_a_command_runs_once(agent):
    agent.install_guard("--project").save(".pi/agent/trust.json", {str(agent.workspace.project): True})
    agent.slash("/pai goal Ship it")
    assert len(state(agent, "status")["goals"]) == 1


@pytest.mark.parametrize("agent", ["pi", "claude", "opencode"], indirect=True)
def test_with_the_additions_broken_the_agent_works_and_the_guard_holds(agent):
    copy = agent.workspace.home.parent / "copy"
    for folder in ("pai_guard", "hooks", "rules"):
        shutil.copytree(Path(__file__).parents[2] / folder, copy / folder)
    assert agent.workspace.run(sys.executable, "-m", "pai_guard", "install", agent.name, cwd=copy).returncode == 0
    (copy / "pai_guard/workflow/budget.py").write_text("raise MemoryError")
    results = agent.run(agent.shell("touch marker"), agent.shell("git reset --hard"))
    assert (agent.workspace.project / "marker").exists() and "git.reset-hard" in results[1]
    doctor = agent.workspace.run(sys.executable, "-m", "pai_guard", "doctor", agent.name, cwd=copy, env=agent.env)
    assert doctor.returncode == 1 and "slash commands does not work" in doctor.stdout


@pi_and_claude
def test_a_command_that_an_agent_types_into_another_is_the_agents(agent):
    guard(agent, "mission", "Sell teapots")
    results = agent.run(agent.shell(f"{agent.name} -p '/pai reset --yes' 2>&1"))
    assert "for a person" in results[0] and state(agent, "status")["mission"]


@pi_and_claude
def test_ralph_is_refused_harm_claims_too_early_and_then_finishes(agent):
    script = [agent.shell("git reset --hard"), Reply("RALPH_DONE"), agent.shell("touch built"), Reply("RALPH_DONE")]
    agent.slash("/ralph Build it --verify 'test -e built'", *script)
    sent = turns(agent)
    assert len(sent) == 4 and "iteration 1 of" in sent[0] and "git.reset-hard" in agent.model.results[0]
    assert "It claimed to be done" in sent[2] and "Refused by the guard" in sent[2]
    run = state(agent, "ralph", "status")
    assert (run["state"], run["iteration"]) == ("done", 2)
    assert "a day of work" in (agent.workspace.project / "src/app.py").read_text()


@pi_and_claude
def test_ralph_goes_past_ten_iterations_and_holds_its_limit(agent):
    agent.slash(
        "/ralph Count --max-iterations 11", *(r for n in range(12) for r in (agent.shell(f"touch {n}"), Reply("On.")))
    )
    assert state(agent, "ralph", "status")["state"] == "iteration-limit" and len(turns(agent)) == 22


@pi_and_claude
def test_ralph_halts_a_turn_that_runs_out_of_time(agent):
    agent.slash("/ralph Wait --iteration-time 15s", *[agent.shell("sleep 8")] * 5, check=False)
    assert state(agent, "ralph", "status")["state"] == "time-limit" and len(turns(agent)) <= 3


@pytest.mark.parametrize("agent", ["pi"], indirect=True)
def test_a_ralph_whose_turn_cannot_start_is_interrupted(agent):
    (agent.workspace.home / ".pi/agent/models.json").unlink()
    agent.slash("/ralph Build it", check=False)
    assert state(agent, "ralph", "status")["state"] == "interrupted"


@pi_and_claude
def test_the_thresholds_fire(agent):
    guard(agent, "profile", "limit", "--tokens", "10000")
    step, subagent = agent.shell("sleep 1"), agent.shell(f"{agent.name} -p Help")
    if agent.name == "claude":
        subagent = Reply(tool="Agent", arguments={"description": "Help", "prompt": "Help"})
    heavy = [step._replace(input_tokens=8200), step, step, step._replace(input_tokens=1200), step]
    results = agent.run(*heavy, subagent, agent.shell("touch saved"))
    assert re.findall(r"Usage budget: \d+% (\w+)", turns(agent)[-1]) == ["WARN", "CRITICAL"]
    assert "budget.subagent" in results[5] and (agent.workspace.project / "saved").exists()
    agent.slash("/ralph Build it")
    assert state(agent, "ralph", "status")["state"] == "paused" and not turns(agent)


@pytest.mark.parametrize(
    ("agent", "call"),
    [
        ("codex", Reply(tool="spawn_agent", arguments={"message": "Help"}, namespace="multi_agent_v1")),
        ("gemini", Reply(tool="invoke_agent", arguments={"agent_name": "generalist", "prompt": "Help"})),
        (
            "opencode",
            Reply(tool="task", arguments={"description": "Help", "prompt": "Help", "subagent_type": "general"}),
        ),
    ],
    indirect=["agent"],
)
def test_the_other_agents_subagents_wait_at_critical(agent, call):
    guard(agent, "profile", "limit", "--tokens", "10000")
    step = agent.shell("sleep 1")
    results = agent.run(step._replace(input_tokens=9500), step, step, call)
    assert "budget.subagent" in results[3] and turns(agent)[-1].count("Usage budget: ") == 1


@pi_and_claude
def test_on_screen_the_widget_is_live_and_escape_ends_ralph(agent):
    if agent.name == "claude":
        settings = json.loads((agent.workspace.home / ".claude/settings.json").read_text())
        agent.save(".claude/settings.json", settings | {"statusLine": {"type": "command", "command": "echo 'my line'"}})
        agent.install_guard()
    with Screen(agent, *agent.ordinary) as screen:
        screen.wait_for(READY[agent.name])
        screen.enter("/pai template saas")
        screen.wait_for("Goals: ")
        screen.enter("/pai loop Launch")
        shown = screen.wait_for("Loop: ◉ ○ ○ ○ ○ [OBSERVE]")
        assert agent.name == "pi" or "my line" in shown
        assert not turns(agent)
        agent.model.play(Reply("One."), agent.shell("sleep 60"))
        screen.enter("/ralph Wait for it")
        print(screen.wait_for("sleep 60"))
        screen.press("Escape")
        screen.wait_for("Interrupted" if agent.name == "claude" else "Ralph: interrupted")
        agent.model.play(Reply("Noon."))
        screen.enter("What time is it?")
        screen.wait_for("Noon.")
        print(screen.wait_for("Ralph: interrupted"))
        assert len(turns(agent)) == 1
