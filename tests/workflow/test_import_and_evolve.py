import json

import pytest

from pai_guard.actions import Command, Context
from pai_guard.enforce import approvals
from pai_guard.enforce.decide import decide
from pai_guard.enforce.request import Request


def entry(kind, second, **data):
    data["ts"] = f"2025-03-01T10:00:{second:02}.000Z"
    return json.dumps({"type": "custom", "customType": f"pai-{kind}", "data": data}) + "\n"


LOG = "".join(
    [
        '{"type": "session", "version": 3}\n',
        entry("goal", 0, id="g0", title="Before the reset", status="active"),
        entry("reset", 1),
        entry("mission", 2, mission="Trade"),
        entry("goal", 3, id="g0", title="Backtest", status="active"),
        entry("goal", 4, id="g1", title="Go live", status="active"),
        entry("goal-done", 5, goalId="g0"),
        entry("challenge", 6, id="c0", title="Overfitting"),
        entry("learning", 7, insight="Fees matter", category="domain"),
        entry("rating", 8, score=2, context="Slow"),
        entry("rating", 8, score=2, context="Slow"),
        entry("rating", 9, score=5, context="", sentiment="positive"),
        entry("loop", 10, phase="THINK"),
    ]
)


def test_a_log_carries_over_once(workspace, pai):
    pai("goal Mine")
    pai("rate 10")
    workspace.write({"my log.jsonl": "\ufeff" + LOG.replace("\n", "\r\n\r\n"), "longer.jsonl": LOG})
    assert "Imported the mission, 2 goals" in pai("import my log.jsonl")
    state = pai.json("status")
    assert [(goal["title"], goal["status"]) for goal in state["goals"]] == [
        ("Mine", "active"),
        ("Backtest", "done"),
        ("Go live", "active"),
    ]
    assert (state["mission"], state["learnings"], state["loop"]) == ("Trade", 1, None)
    assert state["trend"]["sentiments"] == {"positive": 2, "neutral": 0, "negative": 2}
    assert state["trend"]["sparkline"] == "▂▂▄█"
    assert "Nothing new" in pai("import longer.jsonl")
    assert pai.json("status") == state
    pai("goal --reopen g1")
    workspace.write({"longer.jsonl": LOG + entry("goal-blocked", 11, goalId="g1")})
    assert "Imported 1 status change." in pai("import longer.jsonl")
    assert [goal["status"] for goal in pai.json("goal")] == ["active", "active", "blocked"]


@pytest.mark.parametrize(
    "line",
    [
        "{oops\n",
        "[]\n",
        entry("rating", 20, score=11),
        entry("goal", 20, id="g5"),
        entry("learning", 20, insight=["a"]),
        entry("rating", 20, score=5).replace("2025-03-01", "someday"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_imported(workspace, pai, line):
    workspace.write({"log.jsonl": LOG + line})
    before = pai.json("status")
    assert "log.jsonl:14: " in pai.error("import log.jsonl")
    assert pai.json("status") == before


def test_evolve_offers_lines_that_work_and_changes_nothing(workspace, pai):
    def attempt(command):
        return decide(Request((Command(command),), Context(str(workspace.project), workspace.env, agent="pi"), "hook"))

    assert "Nothing has recurred" in pai("evolve")
    for line in ("rate 2 Forgot to run the tests", "learn Always run the tests", "rate 3 never ran tests"):
        pai(line)
    for _ in range(3):
        attempt("git reset --hard")
        attempt("git branch -D feature")
        with approvals.opened(str(workspace.home)) as book:
            book.approve(book.tickets[-1])
        assert attempt("git branch -D feature").goes_ahead
    learning, refused, approved = pai.json("evolve")
    assert (learning["times"], learning["agents_md"]) == (3, "- Always run the tests")
    assert "git reset --hard" in refused["agents_md"]
    assert "For AGENTS.md" in pai("evolve")
    assert workspace.judge("git branch -D feature").findings
    workspace.write({workspace.home / ".pi/damage-control-rules.yaml": approved["rule"]})
    assert not workspace.judge("git branch -D feature").findings
