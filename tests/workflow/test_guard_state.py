"""The guard knows the loop's phase and the Ralph run."""

import re
import time
from dataclasses import replace

import pytest

from pai_guard.actions import Command, Context, FileAccess
from pai_guard.cli.line import run_line
from pai_guard.enforce import approvals, journal
from pai_guard.enforce.decide import decide
from pai_guard.enforce.request import Request
from pai_guard.workflow.ralph import steps
from pai_guard.workflow.ralph.runs import read_run

DROP = "git branch -D feature"


@pytest.fixture
def call(workspace):
    def call(action, session="one", cwd=None):
        context = Context(str(cwd or workspace.project), workspace.env | {"CLAUDECODE": "1"}, agent="claude")
        action = Command(action) if isinstance(action, str) else action
        return decide(Request((action,), context, "hook", can_ask=True, session=session))

    return call


@pytest.fixture
def in_conversation(pai):
    caller = replace(pai.caller, agent="claude", session="one", start_turn=lambda prompt: None)
    assert run_line("ralph Tidy the branches", caller).status == 0
    return caller


@pytest.fixture
def gated(workspace, pai):
    workspace.write({".pi/damage-control-rules.yaml": "phaseGate: true\n"})
    pai("loop Go")


def approve(workspace, decision):
    with approvals.opened(str(workspace.home)) as book:
        book.approve(book.find(re.search(r"approve (\w+)", decision.message)[1]))


def test_a_confirmation_queues_and_its_approval_lasts_for_the_run(workspace, pai, call, in_conversation, monkeypatch):
    assert call(DROP, session="another").outcome == "asked"
    refused = call(DROP)
    assert refused.outcome == "refused"
    run, _ = steps.finish_iteration(in_conversation, read_run(in_conversation.project), steps.Turn("Stuck"))
    run, prompt = steps.start_iteration(in_conversation, run)
    assert DROP in prompt.partition("## Refused")[2]
    approve(workspace, refused)
    assert "for the rest of this run" in steps.start_iteration(in_conversation, run)[1]
    later = time.time() + 2 * approvals.APPROVAL_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    assert call(DROP, session="another").outcome == "asked"
    assert [call(DROP).outcome for _ in range(3)] == ["approved"] * 3
    pai("ralph stop")
    assert call(DROP).outcome == "asked"


def test_what_was_blocked_passes_only_once(workspace, call, in_conversation):
    approve(workspace, call("git reset --hard"))
    assert [call("git reset --hard").outcome for _ in range(2)] == ["approved", "refused"]


def test_the_outside_loop_shows_what_waits_and_what_was_refused(workspace):
    script = f"cat > ~/prompt; pai-guard exec -c '{DROP}'; true"
    done = workspace.run("pai-guard", "ralph", "Tidy up", "--command", script, "--max-iterations", "2")
    assert "waits for `pai-guard approve" in done.stdout
    assert DROP in (workspace.home / "prompt").read_text().partition("## Refused")[2]


def test_the_journal_has_the_phase_and_iteration(workspace, pai, call, in_conversation):
    pai("loop Go")
    pai("next")
    call("ls", cwd=workspace.project / "src")
    call("ls", session="another", cwd=workspace.home)
    elsewhere, here = journal.newest_first(str(workspace.home))
    assert [(each["phase"], each["iteration"]) for each in (here, elsewhere)] == [("PLAN", 1), (None, None)]


@pytest.mark.parametrize(
    "action",
    [
        FileAccess("write", "src/new.py"),
        FileAccess("write", ".pi/plans/../../src/new.py"),
        "echo x >> README.md",
        "sed -i s/a/b/ src/util.py",
        "rm docs/guide.md",
        "python3 -c \"open('a.txt', 'w').write('x')\"",
    ],
)
def test_the_gate_opens_at_execute(workspace, agent_pai, call, gated, action):
    workspace.write({".pi/plans/go.md": "---\nphase: execute\n---\n"})
    for _ in range(3):
        assert call(action).verdict.rule == "workflow.phase-gate"
        agent_pai("next")
    assert call(action).goes_ahead


@pytest.mark.parametrize(
    "action",
    [
        FileAccess("write", ".pi/plans/go.md"),
        "mkdir -p .pi/plans && echo x > .pi/plans/go.md",
        "cat README.md > /tmp/copy; git log > /dev/null",
        "pytest -q > build/report.txt",
        "pai-guard next Seen it",
    ],
)
def test_the_gate_leaves_plans_and_looking_alone(call, gated, action):
    assert call(action).goes_ahead


def test_the_gate_is_opt_in(pai, call):
    pai("loop Go")
    assert call(FileAccess("write", "src/new.py")).goes_ahead


def test_damaged_state_keeps_the_gate_shut(workspace, call, gated):
    workspace.write({workspace.home / ".local/state/pai-guard/live.json": "{"})
    assert not call(FileAccess("write", "src/new.py")).goes_ahead
    assert call("ls").goes_ahead


@pytest.mark.parametrize(
    "action",
    [
        FileAccess("write", ".pi/pai/ratings.jsonl"),
        "rm -r .pi/pai",
        "sed -i s/OBSERVE/EXECUTE/ ~/.local/state/pai-guard/live.json",
        "pai-guard reset -y",
        "pai-guard ralph stop",
        "python3 -m pai_guard ralph resume --max-iterations 500",
        "env -u CLAUDECODE pai-guard rate 10",
        "CLAUDECODE= pai-guard isc --drop 1",
        "unset GEMINI_CLI; pai-guard rate 10",
        "env -i pai-guard loop Another",
    ],
)
def test_an_agent_changes_state_only_as_itself_and_through_the_commands(pai, call, action):
    pai("rate 3 Slow")
    assert any(finding.is_tampering for finding in call(action).verdict.findings)


@pytest.mark.parametrize(
    "command",
    [
        "cat .pi/pai/goals.json",
        "pai-guard rate 8 Kept .env out of it",
        "cd src && pai-guard isc --check 'pytest -q' Tests pass",
        "pai-guard learn Never run reset",
        "pai-guard ralph --help",
        "find . -type f -empty -delete",
        "unset DEBUG; pai-guard loop Find the cause",
    ],
)
def test_the_commands_themselves_pass(pai, call, command):
    pai("rate 3 Slow")
    assert call(command).outcome == "allowed"
