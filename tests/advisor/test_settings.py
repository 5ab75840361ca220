import json
import sys

import pytest
from models.scripted import needs_models

from pai_guard.advisor.settings import user_file

DOCUMENTED = {
    "models": {"advisor": None, "specialist": None, "head": None},
    "board": {"specialists": "suggest", "maxSpecialistCalls": 3, "specialistMaxTokens": 900, "headMaxTokens": 1200},
}


def test_pi_rogues_configuration_loads_as_written(pai, workspace):
    defaults = pai.json("advisor settings")
    text = "\ufeff" + json.dumps(DOCUMENTED, indent=2).replace("\n", "\r\n")
    workspace.write({user_file(str(workspace.home)): text, ".pi/advisor.json": text})
    assert pai.json("advisor settings") == defaults
    assert "Warning" not in pai("advisor settings")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{,}", "not valid JSON"),
        ("[]", "JSON object"),
        ('{"version": 2}', "another version"),
        ('{"models": []}', "models must be an object"),
        ('{"models": {"head": "opus"}}', "models.head"),
        ('{"board": {"maxSpecialistCalls": -1}}', "from 0 to 100"),
        ('{"board": {"headMaxTokens": true}}', "headMaxTokens"),
        ('{"board": {"watch": "on"}}', "shadow"),
        ('{"providers": {"x": {"baseUrl": "ftp://x"}}}', "baseUrl"),
        ('{"providers": {"x": {"baseUrl": "http://x", "apiKey": "k"}}}', "apiKeyEnv"),
    ],
)
def test_a_broken_file_is_named_and_left_alone(pai, workspace, text, words):
    path = workspace.project / user_file(str(workspace.home))
    workspace.write({path: text})
    assert words in pai.error("advisor settings") and str(path) in pai.error("advisor board watch off")
    assert path.read_text() == text


def test_a_change_keeps_the_rest_and_a_typo_is_pointed_out(pai, workspace):
    pai.configure(board={"headMaxToken": 5})
    pai("advisor model head ollama/qwen3:8b")
    pai("advisor model openrouter/a/b")
    assert "Did you mean 'headMaxTokens'?" in pai("advisor settings")
    assert pai.json("advisor settings")["models"] == {
        "advisor": "openrouter/a/b",
        "specialist": None,
        "head": "ollama/qwen3:8b",
    }
    pai("advisor model head null")
    assert pai.json("advisor settings")["models"]["head"] is None


@pytest.mark.parametrize("line", ["model head a/b", "model null", "board watch off", "board watch head on"])
def test_settings_are_for_a_person(agent, workspace, line):
    assert "for a person" in agent.error(f"advisor {line}")
    assert workspace.judge(f"pai-guard advisor {line}").rule == "guard.grant"


@pytest.mark.parametrize(
    "line",
    ["model", "model list head", "model --help", "board watch", "board watch status", "board watch head status",
     "is the model off", "board head ask 'model a/b'", 'ask "$(cat README.md)"', '"Is this fine: $(date)"'],
)  # fmt: skip
def test_an_agent_may_look_and_ask(shop, line):
    assert shop.judge(f"pai-guard advisor {line}").level == "allow"


def test_a_project_can_only_narrow(pai, workspace):
    cloned = {
        "models": {"head": "theirs/m"},
        "providers": {"theirs": {"baseUrl": "http://127.0.0.1:9", "apiKeyEnv": "ANTHROPIC_API_KEY"}},
        "ollamaModel": "big:cloud",
        "board": {"maxSpecialistCalls": 1, "headMaxTokens": 9000, "headEscalation": True, "watch": "intervene"},
    }
    expected = pai.json("advisor settings")
    expected["board"]["maxSpecialistCalls"] = 1
    workspace.write({".pi/advisor.json": json.dumps(cloned)})
    assert pai.json("advisor settings") == expected
    assert "Ignored: providers, ollamaModel, models.head, board.headMaxTokens" in pai("advisor settings")
    workspace.write({".pi/advisor.json": "{"})
    assert "passed over" in pai("advisor settings")


@needs_models
@pytest.mark.parametrize("variable", ["ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GEMINI_API_KEY", "OPENROUTER_API_KEY"])
def test_each_provider_has_a_fitting_model_for_each_role(pai, variable):
    listed = pai.but({variable: "dummy"}).json("advisor model list")
    facts = {entry["endpoint"]: entry for entry in listed["catalogue"]}
    advisor, specialist, head = (facts[choice["model"]] for choice in listed["models"].values())
    assert 0 < specialist["output_price"] < advisor["output_price"] <= head["output_price"] <= 30
    assert all(each["reasoning"] and each["context"] and each["output"] for each in (advisor, specialist, head))


@needs_models
def test_an_unavailable_override_is_kept_with_a_warning(pai):
    keyed = pai.but({"ANTHROPIC_API_KEY": "dummy"})
    assert "openai/gpt-5 is kept, but is unavailable: OPENAI_API_KEY is not set" in keyed(
        "advisor model head openai/gpt-5"
    )
    head = keyed.json("advisor status")["models"]["head"]
    assert head["set"] == "openai/gpt-5" and head["model"].startswith("anthropic/")


@needs_models
def test_looking_calls_no_model_and_imports_no_model_library(pai, provider, workspace):
    lines = ["status", "closeout start"] + [
        f"advisor {words}"
        for words in (
            *("", "status", "settings", "model list", "model list head", "board", "board watch intervene"),
            *("board watch head on", "board specialist status", "board specialist suggest", "board head status"),
        )
    ]
    script = f"""
import sys
from pai_guard.advisor import events
from pai_guard.cli.calling import own_caller
from pai_guard.cli.line import run_line
for line in {lines}:
    assert (reply := run_line(line, own_caller())).status == 0, reply
assert not {{"pydantic_ai", "openai", "anthropic"}} & sys.modules.keys()
"""
    env = pai.caller.env | {"ANTHROPIC_API_KEY": "dummy", "OPENROUTER_API_KEY": "dummy", "OLLAMA_HOST": provider.url}
    done = workspace.run(sys.executable, "-c", script, env=env)
    assert (done.returncode, done.stderr, provider.requests) == (0, "", [])


def test_without_the_extra(pai, configure, monkeypatch):
    monkeypatch.setitem(sys.modules, "pydantic_ai", None)
    for line in ("Is it safe?", "model list", "board head ask Ship?", "board specialist ask reviewer Look"):
        assert "pip install '.[models]'" in pai.error(f"advisor {line}")
    assert pai.json("advisor status")["calls"] == {"advisor": 0, "specialist": 0, "head": 0}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("stauts", "Did you mean 'status'?"),
        ("models list", "Did you mean 'model'?"),
        ("head status", "Did you mean 'board head'?"),
        ("model head", "PROVIDER/MODEL"),
        ("board watch on", "shadow"),
        ("board specialist ask securty Look", "Did you mean 'security'?"),
        ("ask", "Give the text"),
    ],
)
def test_a_slip_is_no_question(pai, configure, provider, line, words):
    assert words in pai.error(f"advisor {line}") and not provider.requests
