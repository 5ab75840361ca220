import json
from pathlib import Path

from pai_guard.advisor.facts import MOST_ENTRIES


def test_it_collects_only_between_start_and_record(agent, pai):
    agent.wrote("src/before.py")
    pai("closeout start Fix the cart's total")
    agent.ran("pytest", "1 failed", failed=True)
    agent.ran("pytest")
    agent.tried("cat .env")
    agent.wrote("src/app.py")
    pai("closeout add-evidence run 12, with token=abcdefghijkl")
    assert "1 open risk" in agent("closeout record partial")
    agent.wrote("src/after.py")
    record = pai.json("closeout show")
    assert (record["summary"], record["outcome"], record["recorded_by"]) == ("Fix the cart's total", "partial", "agent")
    assert record["changed_files"] == ["src/app.py"] and record["evidence"] == ["run 12, with token=***"]
    assert [each["result"] for each in record["validations"]] == ["failed", "passed"]
    assert record["failures"] == [{"command": "pytest", "gist": "1 failed", "superseded": True}]
    assert [each["command"] for each in record["refusals"]] == ["cat .env"]
    assert record["open_risks"] == ["1 file changed since the last test, lint or build: src/app.py."]
    assert "No closeout is open" in pai.error("closeout add-evidence more")


def test_success_is_never_inferred_and_a_new_start_keeps_the_record(agent, pai):
    assert "no closeout yet" in pai.error("closeout show")
    pai("advisor board watch off")
    pai("closeout start first")
    agent.ran("pytest")
    assert "closeout show 1" in pai("closeout start second")
    first = pai.json("closeout show 1")
    assert (first["summary"], first["outcome"], len(first["validations"])) == ("first", None, 1)
    assert "left without an outcome" in pai("closeout show 1") and "Other closeouts: 1" in pai("closeout")
    assert "not one of" in pai.error("closeout record great") and "no closeout 3" in pai.error("closeout show 3")


def test_a_recorded_success_does_not_hide_a_failing_check(agent, pai):
    pai("closeout start")
    agent.ran("pytest", failed=True)
    agent.ran("pytest tests/test_app.py")
    assert "`pytest` failed, and has not passed since." in pai("closeout record success")


def test_it_says_what_it_has_dropped(pai):
    pai("closeout start")
    said = [pai(f"closeout add-evidence note {number}") for number in range(MOST_ENTRIES + 2)]
    assert "dropped" not in said[MOST_ENTRIES - 1] and "dropped" in said[MOST_ENTRIES]
    assert "the oldest 2 of the evidence" in pai("closeout show")


def test_export(pai, workspace):
    before = workspace.git("status", "--porcelain")
    pai(["closeout", "start", "# a_b\n<script> [x](y) \x1b[2J"])
    markdown, data = (Path(path).read_text() for path in pai("closeout export").splitlines())
    assert "## Summary\n\n- \\# a_b\\\\n\\<script\\> \\[x\\](y) \\\\x1b\\[2J\n" in markdown
    assert json.loads(data) == pai.json("closeout show") == json.loads(pai("closeout export --format json"))
    assert workspace.git("status", "--porcelain") == before
