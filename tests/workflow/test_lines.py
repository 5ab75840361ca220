"""Commands as they are typed: in a slash command, and in a terminal."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from pai_guard.cli.line import run_line

SESSION = """\
mission Build a profitable trading system
goal Deploy live stat-arb strategy
goal Watch the drawdown
challenge Overfitting risk on historical data
loop Deploy live strategy    # Start: OBSERVE
isc Strategy achieves Sharpe >1.5 on 5-year backtest
next Observed: spread mean-reverts at 3.2 std
next Plan: backtest 2020-2025, then paper trade 2 weeks
next Decision: go with mean-reversion, tight stops
next Executed: deployed to paper trading
next Verified: 58% win rate, Sharpe 1.8
template trading    # Pre-built mission + goals + challenges
agent architect Design the auth system for a multi-tenant SaaS
agent pentester Review this API for security vulnerabilities
agent designer Create the onboarding flow for mobile
agent reviewer Review the feature branch against main
rate 9 Clean architecture, fast execution  # positive
rate 3 Missed edge cases, slow             # negative
rate 6                                     # neutral
trend              # Rating trend
evolve             # Self-evolution
plans              # List .pi/plans/ directory
learn <insight>    # Record a learning
done g0            # Complete a goal
block g1           # Block a goal
status             # Full status
""".splitlines()


@pytest.mark.parametrize("where", ["slash", "terminal"])
def test_a_whole_session(workspace, pai, where):
    before = workspace.git("status", "--porcelain")
    for line in SESSION:
        if where == "slash":
            assert pai(line)
        else:
            done = workspace.run("bash", "-c", "pai-guard " + line.replace(">", r"\>").replace("<", r"\<"))
            assert (done.returncode, done.stderr) == (0, ""), line
    state = pai.json("status")
    assert [goal["status"] for goal in state["goals"]] == ["done", "blocked", *["active"] * 4]
    assert state["trend"]["sentiments"] == {"positive": 1, "neutral": 1, "negative": 1}
    assert [each["insight"] for each in state["latest_learnings"]] == ["<insight>", "Missed edge cases, slow"]
    assert state["loop"] is None
    assert "Verified: 58% win rate, Sharpe 1.8" in pai("loop")
    assert "Sharpe >1.5 on" in pai("loop")
    assert workspace.git("status", "--porcelain", "--", ":!.pi/plans") == before


@pytest.mark.parametrize(
    "text",
    [
        "Don't break the users' data",
        "'tis the users' wish",
        'Say "no" to 5" floppies',
        "Prefer --force-with-lease to --force, and -h to --help",
        "Fix issue #12 and # 13; $(touch x) `y` *",
        "Two  spaces\n\n# A heading\n  - and a list",
        r"C:\temp\ is a path\\",
        "-5 degrees -- too cold",
    ],
)
def test_free_text_is_kept_as_typed(pai, text):
    pai(f"goal {text}")
    assert pai.json("goal")[0]["title"] == text


@pytest.mark.parametrize(
    "line",
    [
        'isc --check "pytest -q" It\'s green',
        "isc It's green --check 'pytest -q'",
        'isc --check="pytest -q" "It\'s green"',
        ["isc", "It's", "green", "--check", "pytest -q"],
    ],
)
def test_options_count_wherever_they_stand(pai, line):
    pai("loop Ship")
    pai(line)
    [criterion] = pai.json("isc")
    assert (criterion["id"], criterion["text"], criterion["check"]) == ("ISC-1", "It's green", "pytest -q")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rate 11", "from 1 to 10"),
        ("rate 0", "from 1 to 10"),
        ("rate -1", "from 1 to 10"),
        ("rate 7.5 fine", "from 1 to 10"),
        ("rate great", "from 1 to 10"),
        ("rate", "SCORE"),
        ("done g7", "no goal 'g7'"),
        ("next", "no open loop"),
        ("isc Fast", "no open loop"),
        ("isc Fast --chek pytest", "Did you mean --check?"),
        ("isc Fast --check", "needs a value"),
        ("effort huge", "comprehensive"),
        ("template tradng", "Did you mean 'trading'?"),
        ("learn", "Give the text"),
        ("goal --jsno", "no option"),
        ("staus", "Did you mean 'status'?"),
        ("agent wizard Do it", "no persona"),
        ("agent qa", "Give the text"),
        ("widget --watch", "for a terminal"),
        pytest.param("goal " + "x" * 20_001, "longer than", id="long"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(workspace, pai, line, cause):
    before = pai.json("status")
    assert cause in pai.error(line)
    assert pai.json("status") == before


@pytest.mark.parametrize("words", [["rate", "11"], ["rate"], ["effort", "huge"], ["next"], ["status", "--jsno"]])
def test_one_line_in_a_terminal_too(workspace, words):
    done = workspace.run("pai-guard", *words)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_help_is_returned_not_printed(pai, capsys):
    assert "Goals and the loop" in pai("help")
    assert "Usage: pai-guard isc" in pai("isc --help")
    assert pai("") == pai("status")
    assert capsys.readouterr().out == ""


def test_other_commands_run_in_the_callers_folder_and_only_for_a_person(pai, agent_pai):
    assert "API_TOKEN" in pai("keys .env")
    assert "for a person" in agent_pai.error("keys .env")


def test_a_persona_starts_a_turn_where_there_is_a_conversation(pai):
    turns = []
    run_line("agent QA Test the user's login", replace(pai.caller, start_turn=turns.append))
    assert turns == [pai("agent qa Test the user's login")]
    assert turns[0].endswith("Test the user's login")


def test_threads_lose_nothing_and_get_their_own_text(pai):
    with ThreadPoolExecutor(8) as pool:
        goals = list(pool.map(lambda number: pai(f"goal Number {number}"), range(24)))
        list(pool.map(lambda number: pai("rate 2 Slow"), range(24)))
    assert all(text.endswith(f": Number {number}") for number, text in enumerate(goals))
    state = pai.json("status")
    assert [goal["id"] for goal in state["goals"]] == [f"g{number}" for number in range(24)]
    assert (state["ratings"], state["learnings"]) == (24, 24)
