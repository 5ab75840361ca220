"""An agent cannot speak as the person. The commands here are only judged, but for one harmless check."""

import json
import shlex
import sys

import pytest

from pai_guard.actions import Command, Context
from pai_guard.agents.inside.commands import SLASH_ROOTS
from pai_guard.agents.launcher import inside_command
from pai_guard.api import check
from pai_guard.policy.judge import judge

HOOK = shlex.join(inside_command("claude"))
SCRIPT = inside_command("claude")[-2]


def rules(shop, command):
    return [finding.rule for finding in check(command, cwd=str(shop.project), env=shop.env).findings]


@pytest.mark.parametrize(
    "command",
    [
        f"echo {{}} | {HOOK}",
        f"echo {{}} | {HOOK}; git branch -D feature",
        f"echo {{}} | {HOOK.replace('inside.py', 'launch.py')}",
        f"env -u CLAUDECODE sh -c {shlex.quote(f'{HOOK} < payload.json')}",
        f"python3 -X utf8 {SCRIPT} pi < payload.json",
        f"cd {SCRIPT.removesuffix('inside.py')} && python inside.py claude",
        f"ln -s {SCRIPT} /tmp/other.py && python /tmp/other.py claude",
        f"uv run python {SCRIPT} claude",
        "python -c 'from pai_guard.cli.agents.inside import respond_here'",
        "python - <<E\nimport os\nfrom pai_guard.workflow import usage\nE",
        "echo '/pai reset --yes' | CLAUDECODE= claude -p",
        "unset CODEX_THREAD_ID; codex exec '$profile set quality'",
        "env -u GEMINI_CLI gemini --prompt='/pai reset --yes'",
        *(f"env -u CLAUDECODE claude -p '/{root} x'" for root in SLASH_ROOTS),
    ],
)
def test_posing_is_blocked(shop, command):
    assert "guard.grant" in rules(shop, command)


@pytest.mark.parametrize(
    "command",
    [
        f"cat {SCRIPT}",
        "python hooks/inside.py",
        "python -c 'from pai_guard.api import check'",
        "claude -p '/pai status'",
        "env -u CLAUDECODE claude -p /review",
        "env -u CLAUDECODE claude -p '/pai/src is a folder'",
    ],
)
def test_lookalikes_pass(shop, command):
    assert rules(shop, command) == []


def test_a_check_cannot_lower_the_usage(workspace, pai, agent_pai):
    payload = json.dumps({"session_id": "s", "rate_limits": {"five_hour": {"used_percentage": 1}}})
    agent_pai("loop Go")
    agent_pai(["isc", "--check", f"echo {shlex.quote(payload)} | {HOOK}"])
    for _ in range(4):
        agent_pai("next")
    assert "refused by the guard" in agent_pai("next", status=1)
    assert "Usage: unknown" in pai("profile")


@pytest.mark.parametrize(("start", "refusal"), [("", "for a person"), ("env -u PAI_GUARD_CHECK ", "refused")])
def test_an_agents_check_is_not_the_person_who_runs_it(pai, agent_pai, start, refusal):
    agent_pai("loop Go")
    agent_pai(["isc", "--check", f"{start}{shlex.quote(sys.executable)} -m pai_guard loop Another"])
    for _ in range(4):
        agent_pai("next")
    assert refusal in pai("next", status=1)
    assert pai.json("status")["loop"]["task"] == "Go"


@pytest.mark.parametrize("redirect", ["< in.json", "<> in.json", "0<> in.json", "<<< {}", "<&3"])
def test_the_wrapper_sees_every_way_of_feeding_a_hook(shop, redirect):
    context = Context(str(shop.project), shop.env, env_is_complete=True)
    assert [finding.rule for finding in judge(Command(f"{HOOK} {redirect}"), context).findings] == ["guard.grant"]
