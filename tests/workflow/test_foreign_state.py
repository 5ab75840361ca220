"""State that a clone brings along, or that someone has edited."""

import json
from dataclasses import replace

import pytest
from slash import Slash

from pai_guard.workflow.ralph import control, steps
from pai_guard.workflow.ralph.runs import Limits, Worker


@pytest.mark.parametrize("line", ["goal One", "rate 5", "loop Go", "seed plant It", "reset --yes"])
@pytest.mark.parametrize("theirs", [[], ["pai", "pai/notes.md"]])
def test_a_linked_pi_folder_leads_nowhere(workspace, pai, line, theirs):
    other, clone = workspace.home / "other", workspace.home / "clone"
    other.mkdir()
    workspace.write({other / name: "Mine" for name in theirs[1:]})
    workspace.run("git", "init", "-q", str(clone))
    (clone / ".pi").symlink_to(other)
    assert "symbolic link" in Slash(replace(pai.caller, folder=str(clone))).error(line)
    assert sorted(str(path.relative_to(other)) for path in other.rglob("*")) == theirs


def test_ids_stay_unique_after_an_entry_is_taken_out(workspace, pai):
    kept = {"version": 1, "goals": [{"id": "g1", "title": "Old"}], "challenges": [{"id": "c1", "title": "Old"}]}
    workspace.write({".pi/pai/goals.json": json.dumps(kept)})
    assert "g2" in pai("goal New")
    assert "c2" in pai("challenge New")


@pytest.mark.parametrize("score", [0, 99, -3, True, 5.5, "5"])
def test_a_stored_score_out_of_range_is_damage(workspace, pai, score):
    rating = {"version": 1, "score": score, "context": "", "sentiment": "neutral", "time": 1, "by": "person"}
    workspace.write({".pi/pai/ratings.jsonl": json.dumps(rating) + "\n"})
    assert "ratings.jsonl is damaged" in pai.error("trend")


def test_a_damaged_learning_is_named_and_does_not_end_ralph(workspace, pai):
    pai("learn One")
    with open(workspace.project / ".pi/pai/learnings.jsonl", "a") as log:
        log.write("<<<<<<< HEAD\n")
    assert "learnings.jsonl:2 is damaged" in pai.error("status")
    said = []
    caller = replace(pai.caller, say=said.append)
    run = control.begin(caller, "Build it", Worker("claude", session="one"), Limits(), [])
    assert "Build it" in steps.start_iteration(caller, run)[1]
    assert "no learnings" in said[0]
