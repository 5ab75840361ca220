import json
import os
from dataclasses import replace

import pytest
from models.fixtures import OLLAMA_MODEL
from models.scripted import HANG, Raw, needs_models, unused_url

from pai_guard.workflow.plans import find_plan

PLAN = "# Add login\n\n* [ ] ISC-1: Login returns 200\n* [ ] ISC-2: Errors are handled properly\n"
CRITICAL = {"severity": "CRITICAL", "description": "Nothing covers a wrong password"}


@pytest.fixture
def served(workspace, pai, provider):
    """Commands run in this process, so that the model's libraries load once."""
    workspace.write({".pi/plans/login.md": PLAN})
    pai.caller = replace(pai.caller, env=workspace.env | {"OLLAMA_HOST": provider.url}, has_own_process=True)
    return pai


def answer(score, *gaps):
    return {"score": score, "gaps": list(gaps), "summary": "So it is.", "pass": score < 7}


@needs_models
@pytest.mark.parametrize(
    ("reply", "status", "expected"),
    [
        (answer(7), 0, ["SCORE: 7/10", "PASS: yes", "GAPS: none", "VERDICT: PROCEED"]),
        (answer(9, {"severity": "MAJOR", "description": "not critical\x1b[2J"}), 0, [r"MAJOR: not critical\x1b[2J"]),
        (answer(6), 1, ["SCORE: 6/10", "PASS: no", "VERDICT: REVISE", "below 7"]),
        (answer(10, CRITICAL), 1, ["SCORE: 10/10", "PASS: no", "CRITICAL: Nothing covers", "VERDICT: REVISE"]),
        (answer(10, CRITICAL | {"severity": "critical"}), 1, ["PASS: no"]),
        ("Looks fine to me!", 2, ["NOT CHECKED (malformed answer)"]),
        (answer(85), 2, ["NOT CHECKED (malformed answer)"]),
        ({"score": 9}, 2, ["NOT CHECKED (malformed answer)"]),
        (Raw(404), 2, ["ollama pull llama3.2:3b"]),
    ],
)
def test_the_verdict_is_ours(served, provider, reply, status, expected):
    provider.play(reply)
    text = served("check-plan", status)
    assert [part for part in [*expected, "ISC-2 vague"] if part not in text] == []
    [request] = provider.requests
    assert request.body["model"] == "llama3.2:3b"
    assert "ISC-1: Login returns 200" in request.text and "Task: Add login" in request.text
    assert "CRITICAL" in json.dumps(request.body["response_format"])


@needs_models
def test_a_hang(served, provider):
    provider.play(HANG)
    assert json.loads(served("check-plan --timeout 1 --json", 2))["cause"] == "timeout"


@needs_models
def test_no_server_from_a_slash_command(workspace, pai):
    pai.caller = replace(pai.caller, env=workspace.env | {"OLLAMA_HOST": unused_url()})
    pai("loop Add login")
    pai("isc It works")
    text = pai("check-plan", 2)
    assert "NOT CHECKED (unreachable)" in text and "ISC-1 vague" in text
    assert "[PLAN]" in pai("next")


def test_without_the_extra(served, monkeypatch):
    monkeypatch.setattr("pai_guard.models.errors.find_spec", lambda name: None)
    text = served("check-plan", 2)
    assert "pip install" in text and "ISC-2 vague" in text


@needs_models
def test_a_long_plan_goes_in_parts(workspace, served, provider):
    lines = [f"- [ ] ISC-{at}: Request number {at} of the nightly import returns 200" for at in range(1, 151)]
    workspace.write({"long.md": "\n".join(lines)})
    provider.play(answer(9), answer(5))
    assert "SCORE: 5/10" in served("check-plan long.md --model other", 1)
    assert [sum(f"{line[6:]}" in request.text for request in provider.requests) for line in lines] == [1] * 150


def test_which_plan(workspace, pai):
    caller = replace(pai.caller, env=workspace.env | {"PAI_DIR": "~/pai"})
    pai_plan = workspace.home / "pai/MEMORY/WORK/20260101-login/PRD.md"
    assert "no plan to check" in pai.error("check-plan")
    workspace.write({pai_plan: PLAN})
    assert find_plan(caller).name == str(pai_plan)
    workspace.write({".pi/plans/old.md": PLAN, ".pi/plans/my plan.md": PLAN})
    os.utime(workspace.project / ".pi/plans/old.md", (0, 0))
    assert find_plan(caller).name == ".pi/plans/my plan.md"
    pai("loop Ship")
    assert "no criteria in .pi/plans/ship.md" in pai.error("check-plan")
    assert find_plan(caller, "old").name == ".pi/plans/old.md"
    assert find_plan(caller, "20260101-login").name == str(pai_plan)
    assert "no plan 'lost'" in pai.error("check-plan lost")


@pytest.mark.parametrize("line", ["check-plan .env", "check-plan settings.txt", "workstream create x --prd .env"])
def test_an_agent_gets_no_secret_file_read(agent_pai, line):
    assert "secret" in agent_pai.error(line)


@needs_models
@pytest.mark.ollama
def test_a_real_ollama(workspace, ollama_url):
    """It proves the wiring. So small a model gives no advice worth asserting."""
    workspace.write({"plan.md": PLAN})
    argv, env = ("pai-guard", "check-plan", "plan.md", "--json"), {"OLLAMA_HOST": ollama_url}
    done = workspace.run(*argv, "--model", OLLAMA_MODEL, env=env)
    report = json.loads(done.stdout)
    assert done.returncode in (0, 1), report
    passes = report["score"] >= 7 and all(gap["severity"] != "CRITICAL" for gap in report["gaps"])
    assert (report["pass"], done.returncode) == (passes, 0 if passes else 1)
    missing = workspace.run(*argv, env=env)
    assert (missing.returncode, json.loads(missing.stdout)["cause"]) == (2, "no such model")
