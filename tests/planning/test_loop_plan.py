"""A loop and its PRD."""

import json

import pytest
import yaml

from pai_guard.store.live import read_live


@pytest.fixture
def plan(workspace, pai):
    pai("loop Add login")
    pai("isc Login returns 200")
    pai("isc --check false The suite is green")
    return workspace.project / ".pi/plans/add-login.md"


def edit(plan, old, new):
    assert old in plan.read_text()
    plan.write_text(plan.read_text().replace(old, new))


def front_matter(plan):
    return yaml.safe_load(plan.read_text().split("---\n")[1])


def criteria(pai):
    return [(each["id"], each["text"], each["check"]) for each in pai.json("isc")]


def test_the_plan_follows_the_loop(pai, plan):
    pai("isc --anti No password is logged")
    pai("effort deep")
    assert "check-plan" in pai("next") and "check-plan" in pai("next")
    front = front_matter(plan)
    assert front.pop("started") <= front.pop("updated")
    names = {"task": "Add login", "slug": "add-login"}
    assert front == {**names, "effort": "deep", "phase": "decide", "progress": "0/3", "version": 1}
    listed = "- [ ] ISC-1: Login returns 200\n- [ ] ISC-2: The suite is green\n- [ ] ISC-A-1: No password is logged"
    assert f"## Criteria\n\n{listed}\n\n## Decisions" in plan.read_text()


def test_edits_count_and_survive(pai, plan):
    edit(plan, "## Context\n", "## Context\n\nOur *own* words.\n")
    edit(plan, "- [ ] ISC-1: Login returns 200", "* [x] ISC-1: Login returns 204\n  - see the RFC\n* [ ] Logout works")
    plan.write_bytes(b"\xef\xbb\xbf" + plan.read_bytes().replace(b"\n", b"\r\n"))
    assert [text for _, text, _ in criteria(pai)] == ["Login returns 204", "Logout works", "The suite is green"]
    assert pai("isc One more") == "ISC-4: One more"
    text = plan.read_bytes().decode()
    assert "Our *own* words.\r\n" in text and "\n" not in text.replace("\r\n", "")
    assert "* [x] ISC-1: Login returns 204\r\n  - see the RFC\r\n* [ ] ISC-3: Logout works\r\n" in text
    assert front_matter(plan)["progress"] == "1/4"


def test_a_criterion_is_dropped_in_either_place(pai, plan):
    edit(plan, "- [ ] ISC-1: Login returns 200\n", "")
    pai("isc --drop 2")
    assert criteria(pai) == []
    assert "ISC-" not in plan.read_text()


@pytest.mark.parametrize(
    "change",
    [
        lambda plan: edit(plan, "- [ ] ISC-2: The suite is green\n", ""),
        lambda plan: edit(plan, "- [ ] ISC-2: The suite is green", "- [x] ISC-2: Anything [check: true]"),
        lambda plan: edit(plan, "ISC-2", "ISC-1"),
        lambda plan: edit(plan, "## Criteria", "```"),
        lambda plan: edit(plan, "phase: observe", "phase: execute"),
        lambda plan: plan.write_text(""),
        lambda plan: plan.write_bytes(b"\xff\xfe"),
        lambda plan: plan.unlink(),
    ],
)
def test_no_edit_drops_a_check_or_moves_the_phase(workspace, agent_pai, plan, change):
    change(plan)
    agent_pai("effort deep")
    assert read_live(str(workspace.home))[str(workspace.project)].phase == "OBSERVE"
    assert [check for _, _, check in criteria(agent_pai) if check] == ["false"]
    for _ in range(4):
        agent_pai("next")
    assert "Still in VERIFY" in agent_pai("next", status=1)


def test_a_check_follows_its_words_when_the_plan_is_renumbered(pai, plan):
    edit(plan, "- [ ] ISC-2:", "- [ ] ISC-2: Logout works\n- [ ] ISC-3:")
    assert criteria(pai)[1:] == [("ISC-2", "Logout works", ""), ("ISC-3", "The suite is green", "false")]


def test_a_plan_that_has_gone_is_made_again(pai, plan):
    plan.unlink()
    pai("next")
    assert "ISC-1: Login returns 200\n- [ ] ISC-2: The suite is green" in plan.read_text()


def test_a_plan_that_cannot_be_read_is_left_alone(pai, plan):
    plan.write_bytes(b"caf\xe9")
    assert "is not UTF-8 text" in pai("next")
    assert plan.read_bytes() == b"caf\xe9"


def test_nothing_is_written_through_a_link(workspace, pai, plan):
    target = workspace.home / "notes.md"
    plan.rename(target)
    plan.symlink_to(target)
    before = target.read_text()
    assert "symbolic link" in pai("next")
    assert target.read_text() == before


def test_the_end_of_a_loop_is_recorded_and_its_plan_is_never_reused(pai, plan):
    pai("loop Add login")
    pai("isc --check true Green")
    for _ in range(5):
        pai("next")
    second = front_matter(plan.with_name("add-login-2.md"))
    assert (front_matter(plan)["phase"], second["phase"], second["progress"]) == ("abandoned", "complete", "1/1")


@pytest.mark.parametrize("text", ["yes", "a: b # c", "../../x", "Criteria", '日本語 "q"', "x\n---\n- [ ] ISC-9: y"])
def test_text_stays_text(workspace, pai, text):
    plan = workspace.project / json.loads(pai(["loop", text, "--json"]))["plan"]
    pai(["isc", text])
    assert plan.parent == workspace.project / ".pi/plans"
    assert front_matter(plan)["task"] == " ".join(text.split())
    assert criteria(pai) == [("ISC-1", text, "")]
