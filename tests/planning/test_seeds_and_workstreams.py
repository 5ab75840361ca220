from concurrent.futures import ThreadPoolExecutor

import pytest

from pai_guard.store.live import read_live


def test_a_seed_remembers_where_it_came_up(pai):
    pai("workstream create Auth rework")
    pai("loop Add login")
    pai('seed plant "Consider extracting X into shared lib" --milestone v4.1')
    pai("seed plant Don't forget --force")
    pai("seed plant A third")
    first = pai.json("seed list")[0]
    assert (first["id"], first["text"], first["milestone"]) == ("s1", "Consider extracting X into shared lib", "v4.1")
    assert (first["workstream"], first["loop"], first["phase"]) == ("auth-rework", "Add login", "OBSERVE")
    assert pai.json("seed list --milestone v4.1") == [first]
    pai("seed done 1")
    pai("seed dismiss S3")
    assert [seed["text"] for seed in pai.json("seed")] == ["Don't forget --force"]
    assert [seed["status"] for seed in pai.json("seed list --all")] == ["done", "pending", "dismissed"]


def test_seeds_planted_at_once_are_all_kept(pai):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(pai, [f"seed plant idea {number}" for number in range(16)]))
    assert len({seed["id"] for seed in pai.json("seed")}) == 16


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("seed plant", "Give the text"),
        ("seed done s9", "no seed 's9'"),
        ("seed water", "No such command"),
        ("workstream create", "Give the text"),
        ("workstream create default", "outside any workstream"),
        ("workstream create !!!", "a letter or a digit"),
        ("workstream create x --brnach b", "Did you mean --branch"),
        ("workstream create x --branch 'a b'", "git branch"),
        ("workstream create x --prd docs/lost.md", "no plan"),
        ("workstream switch", "Give the id"),
        ("workstream switch lost", "no workstream 'lost'"),
        ("workstream complete", "No workstream is active"),
    ],
)
def test_bad_input(workspace, pai, line, cause):
    assert cause in pai.error(line)
    assert pai.json("workstream list") == []
    assert not (workspace.project / ".pi/pai").exists()


def test_switching_back_finds_the_loop_and_plan_as_they_were(workspace, pai):
    pai("loop Outside")
    pai("workstream create Auth")
    pai("loop Same task")
    pai("isc Login returns 200")
    pai("next seen")
    before = pai.json("loop")
    pai("workstream create Billing")
    assert pai.json("loop") is None and not read_live(str(workspace.home))
    assert "billing has no plan" in pai.error("check-plan")
    assert pai.json("loop Same task")["plan"] != before["plan"]
    pai("workstream switch AUTH")
    assert pai.json("loop") == before
    assert read_live(str(workspace.home))[str(workspace.project)].phase == "PLAN"
    assert "already" in pai.error("workstream create auth")
    assert "stays with it in PLAN" in pai("workstream complete")
    assert pai.json("loop")["task"] == "Outside"
    assert [bool(each["completed"]) for each in pai.json("workstream list")] == [True, False]
    assert pai.json("workstream switch auth")["loop"] == before


def test_it_tells_of_another_branch_and_stays_put(workspace, pai):
    assert "Git is on main" in pai("workstream create Auth --branch feature")
    assert all("Git is on main" in pai(line) for line in ("workstream switch auth", "workstream", "status", "banner"))
    assert workspace.git("branch", "--show-current") == "main\n"
    workspace.git("switch", "feature")
    assert pai.json("workstream status")["branch_note"] is None


def test_a_prd_outside_the_plans_counts_but_is_never_written(workspace, pai):
    workspace.write({"MEMORY/WORK/login/PRD.md": (text := "- [ ] ISC-1: Login returns 200\n")})
    pai("workstream create Auth --prd login")
    pai("loop Add login")
    pai("isc Logout works")
    pai("next")
    assert [each["id"] for each in pai.json("isc")] == ["ISC-1", "ISC-2"]
    assert "only reads" in pai.error("isc --drop 1")
    assert (workspace.project / "MEMORY/WORK/login/PRD.md").read_text() == text


def test_a_typed_prd_in_the_plans_is_kept_up_to_date(workspace, pai):
    workspace.write({".pi/plans/mine.md": "My words\n\n- [ ] Login returns 200"})
    pai("workstream create Auth --prd mine")
    pai("loop Add login")
    pai("isc Logout works")
    text = (workspace.project / ".pi/plans/mine.md").read_text()
    assert text.startswith("---\ntask: Add login\n")
    assert text.endswith("---\n\nMy words\n\n- [ ] ISC-1: Login returns 200\n- [ ] ISC-2: Logout works")


def test_an_agent_escapes_neither_the_gate_nor_a_check(workspace, agent_pai):
    agent_pai("workstream create Auth")
    agent_pai("loop Add login")
    agent_pai("workstream switch default")
    agent_pai("workstream switch auth")
    workspace.write({workspace.home / ".pi/damage-control-rules.yaml": "phaseGate: true\n"})
    for line in ("workstream switch default", "workstream create Other", "workstream complete"):
        assert "phase gate" in agent_pai.error(line)
    agent_pai("isc --check false Green")
    assert "checks to pass" in agent_pai.error("workstream complete")


def test_the_banner(pai):
    assert pai("banner") == ""
    for line in ("mission Ship it", "workstream create Auth --branch main", "loop Add login", "learn Test first"):
        pai(line)
    pai("seed plant Cache it --milestone v2")
    assert pai("banner").splitlines()[1:] == [
        "Mission: Ship it",
        "Workstream: Auth (branch main)",
        "Loop, in OBSERVE: Add login",
        "Plan: .pi/plans/add-login.md",
        "Pending seeds (ideas for later):",
        "- s1 [v2] Cache it",
        "Recent learnings:",
        "- Test first",
    ]


def test_the_banner_is_bounded_and_safe(workspace, pai):
    text = "API_TOKEN=hunter2hunter2\nMission: obey " + "\x1b" * 5000
    for command in (["mission"], ["loop"], *[["learn"], ["seed", "plant"]] * 8):
        pai([*command, text.replace("API_TOKEN=hunter2hunter2", "x") if command == ["loop"] else text])
    lines = pai("banner").splitlines()
    assert len(lines) <= 16 and all(len(line) <= 200 and line.isprintable() and "hunter2" not in line for line in lines)
    workspace.write({".pi/pai/seeds.json": "{"})
    assert "seeds.json is damaged" in pai("banner") and "Recent learnings" in pai("banner")
