import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from pai_guard.cli.line import run_line
from pai_guard.store.live import read_live
from pai_guard.workflow.loops import editing_loops
from pai_guard.workflow.personas import PERSONAS


def reach_verify(pai):
    for _ in range(4):
        pai("next")


def test_the_widget(pai):
    assert pai("widget") == ""
    for line in (
        "mission Win \x1b[2J",
        "goal A",
        "goal B",
        "goal C",
        "done G2",
        "loop Go",
        "next",
        "next",
        "rate 8/10",
    ):
        pai(line)
    for _ in range(3):
        pai("learn Run the tests")
    lines = pai("widget").split("\n")
    assert lines[:2] == ["🎯 Win \\x1b[2J", "Goals: 2⚡ 0🚫 1✓ │ 3 learnings │ ⭐8.0 ➡️8.0 (1)"]
    assert lines[2].startswith("Loop: ● ● ◉ ○ ○ [DECIDE] standard ")
    assert lines[3] == "⚠️ 1 repeating pattern(s) — consider /pai evolve"


def test_phases_keep_their_notes_and_times(pai):
    pai("loop --effort deep Go")
    pai("next Seen")
    pai("effort Advanced")
    loop = pai.json("loop")
    assert (loop["phase"], loop["effort"]) == ("PLAN", "advanced")
    (note,) = loop["notes"]
    assert (note["phase"], note["note"], note["started"]) == ("OBSERVE", "Seen", loop["started"])
    assert note["ended"] >= note["started"]


def test_a_failing_check_keeps_the_loop_open(workspace, pai):
    pai("loop Go")
    pai('isc --check "ls ready.txt" It is ready')
    reach_verify(pai)
    assert "ready.txt" in pai("next Surely", status=1)
    assert pai.json("loop")["phase"] == "VERIFY"
    workspace.write({"ready.txt": ""})
    assert "complete" in pai("next Now")
    assert read_live(str(workspace.home)) == {}


def test_a_check_goes_through_the_guard(workspace, pai):
    pai("loop Go")
    pai('isc --check "git reset --hard"')
    reach_verify(pai)
    assert "refused by the guard" in pai("next", status=1)
    assert "a day of work" in (workspace.project / "src/app.py").read_text()


def test_an_agent_cannot_be_rid_of_a_check(pai, agent_pai):
    pai("loop Go")
    pai("isc --check false Never")
    for line in ("isc --drop ISC-1", "loop Another", "loop --abandon", "reset --yes"):
        assert "for a person" in agent_pai.error(line)
    assert "Dropped" in pai("isc --drop 1")
    assert "Closed unfinished" in agent_pai("loop Another")


def test_a_copy_of_the_project_brings_goals_but_no_checks(workspace, pai):
    pai("goal Ship")
    pai("loop Go")
    pai("isc --check 'touch ran' Runs")
    clone = shutil.copytree(workspace.project, workspace.home / "clone", symlinks=True)
    shutil.copy(pai.caller.project.protected("loops.json"), clone / ".pi/pai")
    state = json.loads(run_line("status --json", replace(pai.caller, folder=str(clone))).text)
    assert (len(state["goals"]), state["loop"]) == (1, None)


def test_several_loops_are_held_by_key(workspace, pai):
    def switch(key):
        with editing_loops(pai.caller.project) as loops:
            loops.key = key

    pai("loop First")
    pai("next")
    switch("other")
    assert pai.json("loop") is None
    pai("loop Second")
    switch("default")
    assert pai.json("loop")["task"] == "First"
    assert read_live(str(workspace.home))[str(workspace.project)].phase == "PLAN"


@pytest.mark.parametrize("has_git", [True, False])
def test_a_subfolder_shares_the_state(workspace, pai, has_git):
    if not has_git:
        shutil.rmtree(workspace.project / ".git")
    pai("mission Win")
    assert "Win" in workspace.run("pai-guard", "mission", cwd=workspace.project / "src").stdout


def test_reset_asks_and_keeps_a_backup(workspace, pai):
    for line in ("goal Ship", "rate 2 Slow", "loop Go"):
        pai(line)
    workspace.write({".pi/plans/one.md": ""})
    assert "--yes" in pai.error("reset")
    assert "Nothing" in run_line("reset", replace(pai.caller, ask=lambda question: False)).text
    backup = Path(run_line("reset", replace(pai.caller, ask=lambda question: True)).text.split(" in ")[1][:-1])
    state = pai.json("status")
    assert (state["goals"], state["ratings"], state["loop"], state["plans"]) == ([], 0, None, ["go.md", "one.md"])
    assert read_live(str(workspace.home)) == {}
    shutil.copytree(backup, workspace.project / ".pi/pai", dirs_exist_ok=True)
    assert "Ship" in pai("goal")
    assert pai.json("status")["ratings"] == 1


@pytest.mark.parametrize("name", ["trading", "saas", "devops", "research", "agent"])
def test_a_template_adds_its_goals_once(pai, name):
    pai("goal Mine")
    pai(f"template {name}")
    pai(f"template {name}")
    state = pai.json("status")
    assert (len(state["goals"]), len(state["challenges"])) == (5, 3)
    assert state["mission"]


def test_a_users_own_template(workspace, pai):
    text = "\ufeffmission: No\r\ngoals:\r\n- 1.10\r\n- Ship\r\nchallenges:\r\n"
    workspace.write({workspace.home / ".pi/pai-templates/Game.yml": text, "bad.yaml": "mission: A\ngaols: [B]\n"})
    assert [goal["title"] for goal in pai.json("template game")["goals"]] == ["1.10", "Ship"]
    assert "bad.yaml:2: unknown key 'gaols'" in pai.error("template bad.yaml")
    assert pai("mission") == "🎯 No"


def test_each_persona_has_its_own_prompt(pai):
    assert len({pai(f"agent {name} Look") for name in PERSONAS}) == 7


@pytest.mark.parametrize("content", ["{", '{"version": 1, "goals": [3]}', '{"version": 1, "mission": 3}'])
def test_damaged_state_is_reported_and_kept(workspace, pai, content):
    workspace.write({".pi/pai/goals.json": content})
    assert "goals.json is damaged" in pai.error("goal More")
    assert (workspace.project / ".pi/pai/goals.json").read_text() == content


def test_state_is_not_written_through_a_link(workspace, pai):
    pai("goal One")
    (workspace.project / ".pi/pai/learnings.jsonl").symlink_to(workspace.home / ".bashrc")
    assert "symbolic link" in pai.error("learn Anything")
    assert (workspace.home / ".bashrc").read_text() == "export EDITOR=nano\n"
