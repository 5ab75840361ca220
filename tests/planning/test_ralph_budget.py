"""Ralph under the budget."""

import json
import sys

import pytest
from agents.rig.drivers import DRIVERS
from agents.rig.model import ScriptedModel
from agents.rig.wire import Reply

from pai_guard.workflow import usage
from pai_guard.workflow.caller import Caller

# Each iteration, Claude Code reports a new figure from another conversation.
WORKER = """\
import os, sys
from pai_guard.workflow import usage
from pai_guard.workflow.caller import Caller
with open("prompts", "a+") as prompts:
    prompts.write(sys.stdin.read())
    prompts.seek(0)
    turn = prompts.read().count("This is iteration")
usage.record_percent(Caller(".", os.environ, "agent", "claude", "other"), [81, 85, 93, 10][turn - 1])
print("RALPH_DONE" if turn == 4 else "More to do.")
"""


def test_it_warns_once_pauses_at_critical_and_resumes(workspace, pai):
    workspace.write({"worker.py": WORKER})
    done = workspace.run("pai-guard", "ralph", "Go on", "--command", f"{sys.executable} worker.py")
    assert done.returncode == 10, done.stdout + done.stderr
    assert done.stdout.count("% WARN") == (workspace.project / "prompts").read_text().count("% WARN") == 1
    assert "93% CRITICAL" in done.stdout
    assert workspace.run("pai-guard", "ralph", "resume").returncode == 10
    assert pai.json("ralph status")["iteration"] == 3
    pai("profile set quality")
    assert workspace.run("pai-guard", "ralph", "resume").returncode == 0


def test_claudes_own_percentage_pauses_the_run(workspace, pai):
    limit = {"status": "allowed_warning", "rateLimitType": "five_hour", "utilization": 0.93}
    event = json.dumps({"type": "rate_limit_event", "rate_limit_info": limit})
    workspace.write({workspace.home / "bin/claude": f"#!/bin/sh\necho '{event}'\n"})
    env = {"PATH": f"{workspace.home}/bin:{workspace.env['PATH']}"}
    assert workspace.run("pai-guard", "install", "claude", env=env).returncode == 0
    done = workspace.run("pai-guard", "ralph", "Go on", "--agent", "claude", env=env)
    assert (done.returncode, pai.json("profile")["percent"]) == (10, 93), done.stdout + done.stderr


def test_what_ralph_starts_is_not_counted_twice(workspace, pai):
    caller = Caller(str(workspace.project), workspace.env | {"PAI_GUARD_RALPH": "run"}, "agent", "pi", "one")
    usage.record_spent(caller, 100)
    usage.record_total(caller, 100)
    assert pai.json("profile")["tokens"] == 0


@pytest.mark.agents
@pytest.mark.parametrize("name", DRIVERS)
def test_a_real_agents_tokens_count_once_and_pause_the_run(workspace, pai, name):
    pai("profile limit --tokens 1000")
    with ScriptedModel() as model:
        agent = DRIVERS[name](workspace, model).install_guard()
        model.play(agent.shell("touch one"), Reply("More to do.", input_tokens=900, output_tokens=50))
        options = ["--model", "gemini-2.5-flash"] if name == "gemini" else []
        done = workspace.run("pai-guard", "ralph", "Go on", "--agent", name, *options, env=agent.env)
    assert done.returncode == 10, done.stdout + done.stderr
    assert 965 <= pai.json("profile")["tokens"] <= 1000
