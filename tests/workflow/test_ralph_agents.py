"""Ralph and the personas on the five real agents."""

import pytest
from agents.rig.drivers import DRIVERS
from agents.rig.wire import Reply

pytestmark = pytest.mark.agents


def run(agent, *words):
    model = ["--model", "gemini-2.5-flash"] if agent.name == "gemini" else []
    return agent.workspace.run("pai-guard", *words, "--agent", agent.name, *model, env=agent.env)


@pytest.mark.parametrize("name", DRIVERS)
def test_refused_then_too_early_then_done(workspace, model, name):
    agent = DRIVERS[name](workspace, model).install_guard()
    model.play(
        agent.shell("git reset --hard"),
        Reply("That should do.\nRALPH_DONE"),
        agent.shell("touch ready"),
        Reply("Made it.\nRALPH_DONE"),
    )
    done = run(agent, "ralph", "Make the file", "--verify", "ls ready", "--max-iterations", "2")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "in 2 iterations" in done.stdout
    assert "a day of work" in (workspace.project / "src/app.py").read_text()
    second = next(text for request in model.requests if "iteration 2 of" in (text := str(request.body)))
    assert all(text in second for text in ("That should do", "No such file", "Refused by the guard", "reset --hard"))


def test_claudes_cost_ends_the_run(workspace, model):
    agent = DRIVERS["claude"](workspace, model).install_guard()
    assert run(agent, "ralph", "Go on", "--max-cost", "0.0001").returncode == 7


@pytest.mark.parametrize("name", ["pi", "claude"])
def test_a_persona_is_run(workspace, model, name):
    agent = DRIVERS[name](workspace, model).install_guard()
    model.play(Reply("Two findings."))
    assert run(agent, "agent", "reviewer", "Review", "it").stdout == "Two findings.\n"
    assert "Work as a code reviewer" in str([request.body for request in model.requests])
