"""The ledger, the suggestion, the slash commands and the tool in the real agents."""

import json
import time

import pytest
from agents.rig.drivers import DRIVERS
from agents.rig.model import ScriptedModel
from agents.rig.terminal import Screen, as_person
from agents.rig.wire import Reply
from models.scripted import HANG, Raw, needs_models, unused_url

pytestmark = [pytest.mark.agents, needs_models]
pi_and_claude = pytest.mark.parametrize("real", ["pi", "claude"], indirect=True)
only_pi = pytest.mark.parametrize("real", ["pi"], indirect=True)
SUGGESTION = "pai-guard Board (a suggestion, not binding): "
OPINION = {"verdict": "note", "confidence": 0.5, "findings": [], "recommendation": "Carry on."}


@pytest.fixture(params=DRIVERS)
def real(request, workspace, provider, configure):
    """All three slots, and Ollama too, are the counting provider."""
    workspace.write({"scripts/test": "#!/bin/sh\necho '1 failed'\nexit 1\n"})
    with ScriptedModel() as model:
        driver = DRIVERS[request.param](workspace, model).install_guard()
        driver.env["OLLAMA_HOST"] = provider.url
        yield driver


def turns(real):
    return [json.dumps(request.body) for request in real.model.requests if request.body.get("tools")]


def failing(real):
    return [real.shell("scripts/test")] * 3


def test_the_hooks_fill_the_ledger(real, pai, provider):
    pai("closeout start")
    steps = [real.write("src/new.py", "x"), real.shell("echo y >> src/util.py"), *failing(real)]
    real.run(*steps, real.shell("scripts/build.sh"), real.shell("cat .env"), real.shell("head ./.env"))
    record = pai.json("closeout show")
    assert record["changed_files"] == ["src/new.py", "src/util.py"]
    assert [each["result"] for each in record["validations"]] == ["failed"] * 3 + ["passed"]
    assert (len(record["failures"]), len(record["refusals"])) == (3, 2)
    assert [each["kind"] for each in pai.json("advisor board watch")["concerns"]] == [
        "retried-refusal",
        "repeated-failure",
    ]
    assert not provider.requests


@pi_and_claude
@pytest.mark.parametrize("mode", ["shadow", "intervene"])
def test_a_whole_run_asks_no_model_and_only_intervene_speaks(real, pai, provider, mode):
    pai(f"advisor board watch {mode}")
    real.run(*failing(real))
    assert len(real.model.requests) - len(turns(real)) <= 1 and len(turns(real)) == 4
    real.run(options=["--continue"])
    (sent,) = turns(real)
    assert (f"{SUGGESTION}`scripts/test` has failed 3 times" in sent) == (mode == "intervene")
    assert not provider.requests


@pi_and_claude
def test_the_suggestion_is_on_the_screen(real, pai):
    pai("advisor board watch intervene")
    with Screen(real, *real.ordinary) as screen:
        screen.wait_for({"pi": "(main)", "claude": "Claude Code"}[real.name])
        real.model.play(real.write("src/new.py", "x"), Reply("Written."), Reply("Fine."))
        screen.enter("Write it")
        screen.wait_for("Written.")
        deadline = time.monotonic() + 60
        while not pai.ledger.noticed and time.monotonic() < deadline:  # An earlier prompt would join this turn.
            time.sleep(0.1)
        screen.enter("And now?")
        screen.wait_for("1 file changed with no test")


@pi_and_claude
@pytest.mark.parametrize("where", ["inside", "outside"])
def test_ralphs_next_prompt_holds_the_suggestion_and_the_heads_advice(real, configure, provider, where):
    configure(watch="intervene", headEscalation=True)
    provider.play("Bisect it.")
    script = [*failing(real), Reply("Not yet."), Reply("RALPH_DONE")]
    if where == "inside":
        real.slash("/ralph Mend it", *script)
    else:
        real.model.play(*script)
        done = as_person(real.workspace, "ralph", "--agent", real.name, "Mend it", env=real.env)
        assert done.returncode == 0, done.stdout + done.stderr
    *earlier, last = turns(real)
    assert SUGGESTION not in "".join(earlier) and SUGGESTION in last and "adds: Bisect it." in last
    assert len(provider.requests) == 1


@pytest.mark.parametrize("real", ["claude"], indirect=True)
def test_a_subagents_result_is_recorded(real, pai):
    start = Reply(tool="Agent", arguments={"description": "Review", "prompt": "Review app.py"})
    real.run(start, *[Reply("No issues found.")] * 3)
    [report] = pai.ledger.facts.reports
    assert (report.task, report.stance) == ("Review app.py", "fine")


@pi_and_claude
def test_both_slash_roots(real, pai, provider):
    def shown(line):
        real.slash(line)
        return real.done.stdout + real.done.stderr

    assert "Watcher: shadow" in shown("/pi-rogue status") and "closeout" in shown("/pi-rogue help")
    assert "The watcher is in shadow mode" in shown("/pi-rogue doctor")
    assert "Closeout 1 has started" in shown("/pi-rogue closeout start It's the cart")
    for words in ("status", "settings", "model list", "board specialist suggest", "board watch intervene"):
        assert "pai-guard: " not in shown(f"/pi-rogue-advisor {words}") and not real.model.requests
    assert pai.json("advisor settings")["board"]["watch"] == "intervene" and not provider.requests
    provider.play("Use a queue.")
    assert "Use a queue." in shown("/pi-rogue-advisor Queue or lock?") and not real.model.requests


def test_the_tool_sees_its_conversation_and_keeps_to_the_limit(real, pai, provider, workspace):
    url = {"baseUrl": f"{provider.url}/v1", "apiKeyEnv": "OPENROUTER_API_KEY"}
    pai.configure(
        models={"advisor": "own/m", "specialist": "own/m"},
        providers={"own": url},
        board={"maxSpecialistCalls": 1},
    )
    provider.play("Use a queue.", OPINION)
    review = real.own_tool("advisor", question="--help me", role="reviewer")
    results = real.run(
        *(real.write("src/new.py", "x"), real.own_tool("advisor", question="status"), review, review),
        real.shell("pai-guard advisor model head a/b"),
        options=["--allowedTools", "mcp__pai-guard"] if real.name == "claude" else [],
        env={"OPENROUTER_API_KEY": "dummy", "OPENROUTER_BASE_URL": provider.url},
    )
    assert "Use a queue." in results[1] and "Carry on." in results[2] and "limit of 1 specialist call" in results[3]
    assert "guard.grant" in results[4]
    assert provider.requests[0].headers["authorization"] == "Bearer dummy"
    assert len(provider.requests) == 2 and "src/new.py" in provider.requests[1].text


@only_pi
def test_pi_lends_its_models_and_keeps_its_active_one(real, pai, provider, workspace):
    pai.configure()
    file = workspace.home / ".pi/agent/models.json"
    models = json.loads(file.read_text())
    cost = {"input": 1, "output": 4, "cacheRead": 0, "cacheWrite": 0}
    models["providers"]["mock"]["models"].append({"id": "wise", "contextWindow": 123456, "cost": cost})
    file.write_text(json.dumps(models))
    real.slash("/pi-rogue-advisor model list")
    assert "Pi's active model: mock/m " in real.done.stdout and "123,456" in real.done.stdout
    assert not real.model.requests

    script = [Reply(tool="read", arguments={"path": ".env"}), Reply(json.dumps(OPINION))]
    real.slash("/pi-rogue-advisor board specialist ask security Look", *script)
    assert "Carry on.\n\n(mock/wise)\nThe specialist was refused .env." in real.done.stdout
    first = real.model.requests[0].body
    assert (first["model"], first.get("max_tokens") or first["max_completion_tokens"]) == ("wise", 900)
    real.run()
    assert real.model.requests[0].body["model"] == "m" and not provider.requests


@only_pi
@pytest.mark.parametrize("fault", [401, 429, "hang"])
def test_a_fault_through_pi_is_one_line_after_one_request(real, pai, provider, workspace, fault):
    pai.configure(models={"advisor": "other/m"}, board={"timeoutSeconds": 3})
    file = workspace.home / ".pi/agent/models.json"
    models = json.loads(file.read_text())
    models["providers"]["other"] = models["providers"]["mock"] | {"baseUrl": f"{provider.url}/v1"}
    file.write_text(json.dumps(models))
    provider.play(HANG if fault == "hang" else Raw(fault))
    real.slash("/pi-rogue-advisor Is it safe?", env={"OLLAMA_HOST": unused_url()})
    (line,) = real.done.stderr.splitlines()
    assert ("within 3 s" if fault == "hang" else f"({fault})") in line and len(provider.requests) == 1
