import json
import time
from dataclasses import replace

import pytest

from pai_guard.workflow import budget, usage
from pai_guard.workflow.caller import Caller

HOUR = 3600


@pytest.fixture
def claude(workspace):
    return Caller(str(workspace.project), workspace.env, "agent", "claude", "one")


@pytest.fixture
def wait(monkeypatch):
    def move_clock(seconds):
        now = time.time() + seconds
        monkeypatch.setattr(time, "time", lambda: now)

    return move_clock


@pytest.mark.parametrize(
    ("name", "warn", "critical", "mode"),
    [("quality", 92, 99, "off"), ("balanced", 80, 92, "failover"), ("budget", 60, 75, "prefer")],
)
def test_the_thresholds(pai, claude, name, warn, critical, mode):
    pai(f"profile set {name}")
    assert budget.ollama_mode(claude) == mode
    for percent, level in ((warn - 0.1, "ok"), (warn, "warn"), (critical - 0.1, "warn"), (critical, "critical")):
        usage.record_percent(claude, percent)
        assert budget.level(claude) == level


def test_unknown_usage_stops_nothing(pai, claude):
    usage.record_total(claude, 10**9, 5000)
    for nonsense in (None, "95", float("nan"), -1, True):
        usage.record_percent(claude, nonsense)
    assert (pai.json("profile")["profile"], budget.level(claude)) == ("balanced", "unknown")
    assert (budget.take_warning(claude), pai("widget")) == ("", "")
    assert "Budget: unknown" in pai("status")


def test_totals_count_by_their_growth_in_a_rolling_window(pai, claude, wait):
    pai("profile limit --cost $10 --tokens 1.5M")
    for total in (2, 4, 4, 3.9, 4):
        usage.record_total(claude, cost=total)
    wait(3 * HOUR)
    usage.record_total(replace(claude, session="two"), cost=3)
    usage.record_spent(replace(claude, agent="pi"), 1000, 1)
    assert (budget.current(claude).percent, budget.level(claude)) == (80, "warn")
    wait(2 * HOUR + 61)
    usage.record_total(claude, cost=5)
    usage.record_total(claude, cost=0.5)
    assert budget.current(claude).percent == 55
    usage.record_spent(claude, tokens=1_499_000)
    assert budget.level(claude) == "critical"
    pai("profile limit --tokens off")
    assert budget.current(claude).percent == 55


def test_a_percentage_is_its_agents_own_and_ends_with_its_window(pai, claude, wait):
    pai("profile limit --cost 1")
    usage.record_total(claude, cost=50)
    reset = time.time() + HOUR
    usage.record_percent(claude, 10, reset)
    assert budget.level(claude) == "ok"
    usage.record_percent(replace(claude, session="two"), 95, reset)
    usage.record_percent(claude, 10, reset)
    assert [budget.level(replace(claude, agent=each)) for each in ("claude", "", "pi")] == [
        *["critical"] * 2,
        "unknown",
    ]
    wait(HOUR + 1)
    assert budget.level(claude) == "unknown"


def test_each_is_told_once_a_level(pai, claude):
    told = []
    for percent in (50, 81, 85, 93, 99, 85, 10, 82):
        usage.record_percent(claude, percent)
        told += [percent] if budget.take_warning(claude) else []
    assert told == [81, 93, 82]
    assert "82% WARN" in budget.take_warning(claude, "person")
    assert "82% WARN" in budget.take_warning(replace(claude, session="two"))
    assert "82% WARN" in pai("widget")


def test_a_repeated_report_writes_nothing(workspace, claude):
    stamps = set()
    for _ in range(3):
        usage.record_total(claude, 100, 1.5)
        usage.record_percent(claude, 20)
        budget.take_warning(claude)
        stamps.add((workspace.home / ".local/state/pai-guard/usage.json").stat().st_mtime_ns)
    assert len(stamps) == 1


def test_the_profile_under_pai_dir(workspace, pai, claude):
    file = workspace.home / "pai/MEMORY/STATE/model-profile.json"
    workspace.write({file: '\ufeff{"profile": "Quality",\r\n "theirs": 1}'})
    pai.caller = replace(pai.caller, env=workspace.env | {"PAI_DIR": "$HOME/pai"})
    assert pai.json("profile")["profile"] == "quality"
    pai("profile set budget")
    expected = {"profile": "budget", "theirs": 1, "version": 1, "warn": 60, "critical": 75, "ollama_mode": "prefer"}
    assert json.loads(file.read_text()) == expected
    assert budget.ollama_mode(claude) == "prefer"


@pytest.mark.parametrize("text", ["{", "[]", '{"profile": "cheap"}', '{"profile": "budget", "version": 2}'])
def test_a_damaged_profile_is_named_and_the_default_stands_in(workspace, pai, claude, text):
    workspace.write({workspace.home / ".local/state/pai-guard/model-profile.json": text})
    usage.record_percent(claude, 93)
    assert "model-profile.json" in pai.error("profile") and "model-profile.json" in pai("widget")
    assert budget.level(claude) == "critical"


@pytest.mark.parametrize(
    "line", ["set cheap", "set", "limit", "limit --cost 0", "limit --cost 1,5", "limit --tokens -1", "limit --cost nan"]
)
def test_bad_input(pai, line):
    before = pai("profile")
    pai.error(f"profile {line}")
    assert pai("profile") == before


@pytest.mark.parametrize("line", ["profile set quality", "profile limit --cost off"])
def test_only_a_person_sets_them(agent_pai, line):
    assert "for a person" in agent_pai.error(line)


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("pai-guard profile set quality", "guard.grant"),
        ("env -u CLAUDECODE python -m pai_guard profile --json set quality", "guard.grant"),
        ("pai-guard profile -- set quality", "guard.grant"),
        ("pai-guard -- profile set quality", "guard.grant"),
        ("pai-guard profile $(curl -s localhost) quality", "guard.grant"),
        ("env -u CLAUDECODE pai-guard workstream switch default", "guard.grant"),
        ("pai-guard profile limit --tokens 9M", "guard.grant"),
        ('echo {} > "$PAI_DIR/MEMORY/STATE/model-profile.json"', "guard.files"),
        ("cd $PAI_DIR/MEMORY/STATE && sed -i s/budget/quality/ model-profile.json", "guard.files"),
        ("cp /tmp/model-profile.json $PAI_DIR/MEMORY/STATE/", "guard.files"),
        ("mv $PAI_DIR/MEMORY/STATE /tmp/old-state", "guard.files"),
        ("rm -r $PAI_DIR/MEMORY/STATE", "files.recursive-delete"),
        ("echo {} > ~/.local/state/pai-guard/model-profile.json", "guard.files"),
        ("rm ~/.local/state/pai-guard/usage.json", "guard.files"),
        ("pai-guard profile; pai-guard profile list --json; pai-guard profile set --help", None),
        ("cat $PAI_DIR/MEMORY/STATE/model-profile.json; echo {} > $PAI_DIR/MEMORY/STATE/work.json", None),
        ("echo {} > src/model-profile.json", None),
        ("pai-guard seed plant profile set quality", None),
    ],
)
def test_the_agents_shell_cannot_change_them(workspace, command, rule):
    workspace.write({workspace.home / "pai/MEMORY/STATE/model-profile.json": "{}"})
    assert workspace.judge(command, env={"PAI_DIR": str(workspace.home / "pai")}).rule == rule
