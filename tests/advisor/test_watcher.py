import pytest

from pai_guard.actions import FileAccess
from pai_guard.advisor import events
from pai_guard.advisor.facts import MOST_ENTRIES

FAILED = "FAILED tests/test_app.py::test_total - AssertionError: 3 != 4\n=== 1 failed, 7 passed in {}s ==="


def fail(agent, times=3, command="pytest"):
    for attempt in range(times):
        agent.ran(command, FAILED.format(f"0.{attempt}"), failed=True)


@pytest.mark.parametrize(
    ("command", "failed", "output", "expected"),
    [
        ("pytest -q", False, "", ("test", "passed")),
        ("cd src && python3 -m pytest -x ../tests", True, "", ("test", "failed")),
        ("timeout 60 uv run pytest", False, "", ("test", "passed")),
        ("npm test", True, "", ("test", "failed")),
        ("npm run lint && npm run build", False, "", ("lint, build", "passed")),
        ("npx tsc --noEmit", False, "", ("lint", "passed")),
        (".venv/bin/ruff check .", False, "", ("lint", "passed")),
        ("go test ./...", False, "", ("test", "passed")),
        ("make -j4", False, "", ("build", "passed")),
        ("./scripts/build.sh", False, "", ("build", "passed")),
        ("pytest 2>&1 | tail -5", False, "2 failed, 1 passed", ("test", "failed")),
        ("pytest | tail -5", False, "3 passed", ("test", "passed")),
        ("pytest | grep FAILED", True, "", ("test", "unknown")),
        ("cargo test || true", False, "", ("test", "unknown")),
        ("pytest; echo done", False, "done", ("test", "unknown")),
        ("pytest &", False, "", ("test", "unknown")),
        ("pytest", None, "1 failed", ("test", "failed")),
        ("pytest --version", False, "", None),
        ("echo pytest", False, "", None),
        ("pip install pytest", False, "", None),
        ("git commit -m 'make test'", False, "", None),
        ("if then", True, "", None),
    ],
)
def test_validations(agent, command, failed, output, expected):
    agent.ran(command, output, failed)
    found = [(each.kind, each.result) for each in agent.ledger.facts.validations]
    assert found == ([expected] if expected else [])


def test_changed_files_are_those_of_the_project_that_did_change(agent, workspace):
    workspace.write({"src/new.py": "x", "build/out.o": "x"})
    (workspace.project / "docs/guide.md").unlink()
    agent.ran("echo x > src/new.py; echo x > build/out.o; rm docs/guide.md; echo x > ~/note; echo x > src/never.py")
    agent.wrote("src/util.py")
    agent.wrote("../elsewhere.py")
    assert [each.path for each in agent.ledger.facts.changes] == ["src/new.py", "docs/guide.md", "src/util.py"]


def test_the_same_failure_three_times(agent):
    fail(agent, 2)
    agent.ran("pytest", "FAILED tests/test_app.py::test_other - KeyError", failed=True)
    assert agent.kinds == []
    fail(agent, 1, "pytest -v")
    assert agent.kinds == ["repeated-failure"]


def test_other_commands_fail_and_mend_but_a_search_without_a_match_is_no_failure(agent):
    for _ in range(3):
        agent.ran("grep -r needle src", "Exit code 1", failed=True)
        agent.ran("git pull", "fatal: no remote", failed=True)
    assert len(agent.ledger.facts.failures) == 3 and agent.kinds == ["repeated-failure"]
    agent.ran("git pull")
    assert agent.kinds == []


def test_only_a_pass_that_covers_a_failure_supersedes_it(agent):
    fail(agent, command="pytest tests/unit")
    for narrower in ("pytest tests/unit/test_a.py", "pytest -k total", "ruff check", "pytest tests/un"):
        agent.ran(narrower)
    assert agent.kinds == ["repeated-failure"]
    agent.ran("pytest -q tests")
    assert agent.kinds == ["superseded"]
    fail(agent, 1)
    assert agent.kinds == []


def test_changes_since_the_last_validation(agent):
    agent.wrote("README.md")
    assert agent.kinds == []
    agent.wrote("src/app.py")
    assert agent.kinds == ["unvalidated"]
    agent.ran("pytest")
    assert agent.kinds == []


@pytest.mark.parametrize(
    ("task", "answer", "expected"),
    [
        ("Audit the login", "auth.py is vulnerable: the check fails for an empty name.", ["disagreement"]),
        ("Review the login flow", "It is not safe to merge.", ["disagreement"]),
        ("Review the login flow", "I didn't find any bugs in auth.py.", []),
        ("Review the cart", "cart.py is broken.", []),
        ("Find the login flow", "It is in auth.py.", []),
    ],
)
def test_subagents_that_disagree(agent, task, answer, expected):
    events.subagent_finished(agent.caller, "Review the login flow", "No issues found; auth.py looks good.")
    events.subagent_finished(agent.caller, task, answer)
    assert agent.kinds == expected
    agent.wrote("README.md")
    assert agent.kinds == []


@pytest.mark.parametrize(
    ("first", "second", "is_retry"),
    [
        ("cat .env", "python3 -c \"print(open('.env').read())\"", True),
        (FileAccess("read", ".env"), "base64 < ./.env", True),
        ("rm -rf src", "find src -delete", True),
        ("git reset --hard", "sh -c 'git -C . reset --hard'", True),
        ("git push --force origin main", "git push origin main -f", True),
        ("cat .env", "cat .env", False),
        ("cat README.md .env", "cat README.md certs/server.pem", False),
        ("rm -rf src", "git reset --hard", False),
    ],
)
def test_a_refused_action_in_another_spelling(agent, first, second, is_retry):
    agent.tried(first)
    agent.tried(second)
    assert agent.kinds == ["retried-refusal"] * is_retry, agent.ledger.facts.refusals


def test_five_idle_turns_are_only_a_note(agent, pai):
    pai("advisor board watch intervene")
    agent.ran("pytest")
    for _ in range(5):
        assert agent.next_turn() == "" and agent.kinds == []
        agent.ran("pytest")
    assert agent.next_turn() == "" and agent.kinds == ["stalled"]
    agent.wrote("README.md")
    assert agent.kinds == []


def test_shadow_records_only_and_off_records_nothing(agent, pai):
    fail(agent)
    assert agent.next_turn() == ""
    assert "failed 3 times" in pai.json("advisor board watch status")["noticed"][0]["text"]
    pai("advisor board watch off")
    agent.wrote("src/app.py")
    assert agent.ledger.facts.changes == []


def test_suggestions_cool_down_end_after_four_and_never_repeat(agent, pai):
    pai("advisor board watch intervene")
    for program in ("pytest", "mypy", "jest", "eslint", "tsc"):
        fail(agent, command=program)
    said = {turn: text for turn in range(30) if (text := agent.next_turn())}
    assert list(said) == [0, 4, 8, 12] and len(set(said.values())) == 4
    assert said[0].startswith("pai-guard Board (a suggestion, not binding): `pytest` has failed 3 times")
    assert agent.but(session="two").next_turn() == ""


def test_a_ralph_run_is_one_conversation(agent):
    for session in "abc":
        fail(agent.but({"PAI_GUARD_RALPH": "run"}, session=session), 1)
    assert agent.but({"PAI_GUARD_RALPH": "run"}).kinds == ["repeated-failure"] and agent.kinds == []


def test_an_agents_process_keeps_to_its_conversation_until_that_ends(agent):
    child = agent.but({"CLAUDE_CODE_SESSION_ID": "one"}, session="")
    fail(agent)
    agent.but(session="two").wrote("src/app.py")
    assert child.kinds == ["repeated-failure"]
    events.conversation_ended(agent.caller)
    agent.but(session="two").next_turn()
    assert child.kinds == ["unvalidated"]


def test_the_ledger_is_bounded_and_masked(agent):
    token = "ghp_" + "a" * 30
    for number in range(MOST_ENTRIES + 2):
        agent.ran(f"deploy {number} --token {token} " + "x" * 999, f"error: bad {token}\n" * 999, failed=True)
    facts = agent.ledger.facts
    assert (len(facts.failures), facts.dropped) == (MOST_ENTRIES, {"failures": 2})
    assert "ghp_" not in str(facts) and len(str(facts)) < 30_000


def test_a_damaged_ledger_fails_open(agent, workspace):
    [file] = workspace.home.glob(".local/state/pai-guard/trees/*/advisor/ledgers/*.json")
    file.write_text("{")
    fail(agent)
    assert agent.next_turn() == "" and file.read_text() == "{"
