import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from agents.rig.wire import Reply
from models.fixtures import OLLAMA_MODEL
from models.scripted import HANG, Cut, Raw, ScriptedProvider, needs_models

from pai_guard.advisor import events
from pai_guard.advisor.reading import Reader
from pai_guard.errors import GuardError
from pai_guard.workflow import usage

pytestmark = needs_models
FINDING = {"path": "src/app.py", "evidence": "line 1", "risk": "It prints."}
OPINION = {"verdict": "blocker", "confidence": 0.8, "findings": [FINDING], "recommendation": "Mend it."}
REVIEW = "advisor board specialist ask reviewer Look at the app"
KEYED = {"ANTHROPIC_API_KEY": "dummy"}


@pytest.fixture
def ollama():
    with ScriptedProvider() as server:
        yield server


def test_a_question_goes_alone_and_the_answer_stays_text(agent, configure, provider):
    agent.wrote("src/app.py")
    provider.play(Cut("Use a queue.\n\x1b[2JIt's simpler."))
    assert agent("advisor Queue or lock? It's --fast either way").splitlines() == [
        *("Use a queue.", "\\x1b[2JIt's simpler.", "", "(mock/m)", "The answer was cut off at 600 tokens.")
    ]
    [request] = provider.requests
    assert request.body["messages"][-1]["content"] == "Queue or lock? It's --fast either way"
    assert request.body["max_tokens"] == 600 and "tools" not in request.body


def test_the_head_gets_the_ledger_and_no_tools(agent, pai, configure, provider):
    agent.wrote("src/app.py")
    agent.ran("pytest", "1 failed", failed=True)
    configure(maxHeadCalls=1)
    provider.play("Not yet.")
    assert pai.json("advisor board head ask Ship it?")["answer"] == "Not yet."
    [request] = provider.requests
    assert request.body["max_tokens"] == 1200 and "tools" not in request.body
    assert all(words in request.text for words in ("src/app.py", "failed: pytest", "Ship it?"))
    assert "a day of work" not in request.text
    assert "limit of 1 head call today" in pai.error("advisor board head ask Now?")


def test_a_specialist_reads_and_searches(pai, configure, provider):
    calls = Reply(tool="search", arguments={"pattern": "todo"}), Reply(tool="read", arguments={"path": "src/app.py"})
    provider.play(*calls, OPINION)
    assert pai.json(REVIEW) == OPINION | {"model": "mock/m", "notes": []}
    first, *_, last = provider.requests
    assert first.body["max_tokens"] == 900
    assert [tool["function"]["name"] for tool in first.body["tools"]] == ["read", "search"]
    assert last.results == ["src/util.py:1: # TODO: tidy", "1: print('a day of work')"]


@pytest.mark.parametrize(
    "path",
    [".env", "settings.txt", "certs/server.pem", "src/../.env", "papers/thesis.md", "../../.bashrc", ".git/config"],
)
@pytest.mark.parametrize("tool", ["read", "search"])
def test_a_specialist_is_refused_secrets_and_the_outside(pai, configure, provider, tool, path):
    provider.play(Reply(tool=tool, arguments={"path": path, "pattern": "."}), OPINION)
    assert f"The specialist was refused {path}." in pai(REVIEW)
    assert provider.requests[1].results[0].startswith("Refused: ")


@pytest.mark.parametrize(
    ("pattern", "result"),
    [
        ("x = {}", "a.py:1: x = {}"),
        ("o{3}", "a.py:2: y = fooo("),
        ("fooo(", "a.py:2: y = fooo("),
        ("((a{999}){999}){999}", "The pattern's repeat counts are too large."),
    ],
)
def test_patterns_as_models_write_them(pai, workspace, pattern, result):
    workspace.write({"a.py": "x = {}\ny = fooo(\n"})
    try:
        assert Reader(pai.caller).search({"pattern": pattern}) == result
    except GuardError as error:
        assert str(error) == result


@pytest.mark.parametrize("has_git", [True, False])
def test_a_search_confirms_no_guess_at_a_secret(pai, configure, provider, workspace, has_git):
    workspace.write({"src/.env": "A=hunter2\n", "src/keys.py": 'api_key = "hunter2"\n', ".gitignore": ""})
    if not has_git:
        (workspace.project / ".git").rename(workspace.home / "git")
    provider.play(
        *(Reply(tool="search", arguments={"pattern": each}) for each in ("hunter", "=dummy", "^draft")), OPINION
    )
    pai(REVIEW)
    assert provider.requests[-1].results == ["No match."] * 3


@pytest.mark.parametrize(
    "answer",
    [
        "Looks fine.",
        OPINION | {"verdict": "fine"},
        OPINION | {"confidence": 80},
        OPINION | {"findings": [FINDING] * 9},
        OPINION | {"findings": [{"path": "a"}]},
        OPINION | {"recommendation": ""},
    ],
)
def test_a_specialists_answer_is_validated(pai, configure, provider, answer):
    provider.play(answer)
    assert "mock/m gave a malformed answer" in pai.error(REVIEW)


def test_three_calls_in_a_conversation_closeout_or_day_and_failures_count(agent, pai, configure, provider):
    def spend(desk, scope):
        provider.play(Raw(500), "nonsense", OPINION, OPINION)
        desk.error(REVIEW), desk.error(REVIEW), desk(REVIEW)
        assert f"limit of 3 specialist calls {scope}" in desk.error(REVIEW) and len(provider.requests) == 3

    spend(agent, "in this conversation")
    assert "limit" in agent.but(session="").error(REVIEW)
    spend(agent.but(session="two"), "in this conversation")
    spend(pai, "today")
    pai("closeout start")
    spend(pai, "in this closeout")
    record = pai.json("closeout show")
    assert record["calls"]["specialist"] == 3 and "blocker: Mend it." in record["open_risks"][0]


def test_the_limit_holds_across_processes(pai, configure, provider, workspace):
    configure(maxSpecialistCalls=1)
    provider.play(*[OPINION] * 4)
    with ThreadPoolExecutor() as pool:
        runs = pool.map(lambda _: workspace.run("pai-guard", *REVIEW.split(), env=pai.caller.env), range(4))
        assert sorted(run.returncode for run in runs) == [0, 2, 2, 2]
    assert len(provider.requests) == 1


def test_specialists_can_be_switched_off(pai, configure):
    configure(specialists="off")
    assert "switched off" in pai.error(REVIEW)


@pytest.mark.parametrize(
    ("entry", "words"), [(Raw(401), "(401)"), (Raw(429), "(429)"), (HANG, "within 1 s"), (Raw(200, "?"), "malformed")]
)
def test_a_fault_is_one_line(pai, configure, provider, entry, words):
    configure(timeoutSeconds=1)
    provider.play(entry)
    assert words in pai.error("advisor Is it safe?") and len(provider.requests) == 1


def test_one_fallback_and_no_more(pai, provider):
    pai = pai.but(KEYED)
    pai("advisor model anthropic/retired")
    provider.play(Raw(404), "Yes.")
    answer = pai.json("advisor Is it safe?")
    assert answer["model"].startswith("anthropic/claude") and "has no model retired" in answer["notes"][0]
    provider.play(Raw(429), Raw(401), "Yes.")
    assert "(429). Try again later. The fallback failed too" in pai.error("advisor Is it safe?")
    assert len(provider.requests) == 2


def test_an_unavailable_override_uses_up_the_fallback(pai, provider, ollama):
    pai = pai.but(KEYED | {"OLLAMA_HOST": ollama.url})
    pai("advisor model openai/gpt-5")
    provider.play(Raw(500))
    assert "OPENAI_API_KEY is not set" in pai.error("advisor Is it safe?")
    assert (len(provider.requests), len(ollama.requests)) == (1, 0)


@pytest.mark.parametrize("name", ["ollama/m", "mock/m"])
def test_a_model_of_ones_own_never_falls_back_to_a_hosted_one(pai, provider, ollama, name):
    pai.configure(models={"advisor": name}, providers={"mock": {"baseUrl": ollama.url}})
    pai.but(KEYED).error("advisor Is it safe?")
    assert not provider.requests


@pytest.mark.parametrize(
    ("profile", "percent", "hosted", "local", "asked"),
    [
        ("quality", 100, Raw(500), "Local.", (1, 0)),
        ("balanced", 85, "Hosted.", "Local.", (1, 0)),
        ("balanced", 85, Raw(429), "Local.", (1, 1)),
        ("balanced", 95, "Hosted.", "Local.", (0, 1)),
        ("budget", 0, "Hosted.", "Local.", (0, 1)),
        ("budget", 0, "Hosted.", Raw(404), (1, 1)),
    ],
)
def test_the_profile_routes_to_ollama(pai, agent, provider, ollama, profile, percent, hosted, local, asked):
    pai(f"profile set {profile}")
    usage.record_percent(agent.caller, percent)
    provider.play(hosted)
    ollama.play(local)
    agent.but(KEYED | {"OLLAMA_HOST": ollama.url})("advisor Is it safe?", status=2 * (profile == "quality"))
    assert (len(provider.requests), len(ollama.requests)) == asked


def test_with_no_model_at_all(pai):
    assert "ANTHROPIC_API_KEY" in pai.error("advisor Is it safe?")


@pytest.mark.parametrize(("entry", "advice"), [("Bisect.", "\nThe Head of the Board adds: Bisect."), (Raw(401), "")])
def test_escalation_is_one_call_and_a_fault_is_no_advice(agent, configure, provider, entry, advice):
    configure(watch="intervene", headEscalation=True)
    provider.play(entry, "Again.")
    for program in ("pytest", "mypy") * 3:
        agent.ran(program, "1 error", failed=True)
    first, second = filter(None, (agent.next_turn() for _ in range(9)))
    assert first.endswith(f"Find the cause first.{advice}") and "Head" not in second
    assert len(provider.requests) == 1 and "failed 3 times" in provider.requests[0].text


@pytest.mark.parametrize("board", [{"watch": "intervene"}, {"headEscalation": True}])
def test_no_escalation_without_both_switches(agent, configure, provider, board):
    configure(**board)
    for _ in range(3):
        agent.ran("pytest", "1 failed", failed=True)
    events.turn_started(agent.caller)
    assert not provider.requests


def test_suggest_ranks_by_the_ledger_and_the_task(agent):
    def best(task=""):
        return json.loads(agent(f"advisor board specialist suggest --json {task}"))[0]["role"]

    assert best() == "reviewer"
    agent.wrote("src/oauth_login.py")
    assert best() == "security"
    for _ in range(3):
        agent.ran("pytest", "1 failed", failed=True)
    assert best() == "debugger"
    assert best("it is slow, with a timeout and a deadlock") == "reliability-perf"


@pytest.mark.ollama
def test_a_real_ollama_answers(pai, workspace, ollama_url):
    pai.configure(models={"advisor": f"ollama/{OLLAMA_MODEL}"}, board={"advisorMaxTokens": 40, "timeoutSeconds": 240})
    env = pai.caller.env | {"OLLAMA_HOST": ollama_url}
    done = workspace.run("pai-guard", "advisor", "What is the capital of France?", env=env)
    assert done.returncode == 0, done.stderr
    answer, _, source = done.stdout.rpartition("\n\n")
    assert answer.strip() and source.startswith(f"(ollama/{OLLAMA_MODEL})")
