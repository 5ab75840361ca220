"""Running each agent for one turn with nobody there: its command line, and how to read its stream of events.

Each may edit files and run commands without asking, with the guard in front. Its own sandbox stays on.
"""

import json
import shlex
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from pai_guard.actions import Context
from pai_guard.agents.adapter import Json, Place
from pai_guard.agents.doctor import check_agent, check_rules, check_state
from pai_guard.agents.registry import ADAPTERS
from pai_guard.api import check
from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.workflow.ralph.turns import Program, Transcript


def _subject(arguments: Json) -> str:
    named = (arguments[key] for key in ("command", "path", "file_path", "filePath") if key in arguments)
    return str(next(named, None) or json.dumps(arguments))


def _sum(counts: Json, *names: str) -> int:
    return sum(counts.get(name) or 0 for name in names)


def _blocks(transcript: Transcript, content: list[Json]) -> None:
    if text := "\n".join(block["text"] for block in content if block["type"] == "text"):
        transcript.says(text)
    for block in content:
        if block["type"] in ("toolCall", "tool_use"):
            transcript.calls(block["name"], _subject(block.get("arguments") or block.get("input") or {}))


def _pi(transcript: Transcript, event: Json) -> None:
    """It exits with 0 after an error too."""
    if event["type"] == "message_end" and (message := event["message"])["role"] == "assistant":
        transcript.answer.clear()
        _blocks(transcript, message["content"])
        has_failed = message["stopReason"] in ("error", "aborted")
        transcript.error = message.get("errorMessage", message["stopReason"]) if has_failed else ""
        transcript.cost += message["usage"]["cost"]["total"]
        transcript.tokens += _sum(message["usage"], "input", "output", "cacheWrite")


def _claude(transcript: Transcript, event: Json) -> None:
    if event["type"] == "assistant" and not event.get("parent_tool_use_id"):
        _blocks(transcript, event["message"]["content"])
    elif event["type"] == "rate_limit_event" and (limit := event["rate_limit_info"])["rateLimitType"] == "five_hour":
        transcript.five_hours = round(100 * limit["utilization"], 2), limit.get("resetsAt")
    elif event["type"] == "result":
        transcript.cost = event.get("total_cost_usd") or 0
        transcript.error = str(event.get("result") or event["subtype"]) if event.get("is_error") else ""
        transcript.answer.clear()
        transcript.answer.append(event.get("result") or "")
        names = ("inputTokens", "outputTokens", "cacheCreationInputTokens")
        transcript.tokens = sum(_sum(used, *names) for used in event["modelUsage"].values())


def _codex(transcript: Transcript, event: Json) -> None:
    item = event.get("item", {})
    if event["type"] == "turn.failed":
        transcript.error = event["error"]["message"]
    elif event["type"] == "turn.completed":
        used = event["usage"]
        transcript.tokens = _sum(used, "input_tokens", "output_tokens") - _sum(used, "cached_input_tokens")
    elif event["type"] == "item.started" and item["type"] == "command_execution":
        transcript.calls("shell", item["command"])
    elif event["type"] == "item.completed" and item["type"] == "file_change":
        transcript.calls("edit", ", ".join(change["path"] for change in item["changes"]))
    elif event["type"] == "item.completed" and item["type"] == "agent_message":
        transcript.says(item["text"])


def _gemini(transcript: Transcript, event: Json) -> None:
    """A message comes in pieces."""
    if event["type"] == "message" and event["role"] == "assistant":
        transcript.answer.append(event["content"])
    elif event["type"] in ("tool_use", "result"):
        transcript.says("".join(transcript.answer))
        if event["type"] == "tool_use":
            transcript.calls(event["tool_name"], _subject(event["parameters"]))
        elif event["status"] != "success":
            transcript.error = event.get("error", {}).get("message") or event["status"]
        if used := event.get("stats"):
            transcript.tokens = _sum(used, "total_tokens") - _sum(used, "cached")


def _opencode(transcript: Transcript, event: Json) -> None:
    if event["type"] == "text":
        transcript.says(event["part"]["text"])
    elif event["type"] == "tool_use":
        transcript.calls(event["part"]["tool"], _subject(event["part"]["state"]["input"]))
    elif event["type"] == "step_finish":
        transcript.cost += event["part"]["cost"]
        used = event["part"]["tokens"]
        transcript.tokens += _sum(used, "input", "output", "reasoning") + _sum(used["cache"], "write")
    elif event["type"] == "error":
        data = event["error"].get("data", {})
        transcript.error = f"{data.get('statusCode', '')} {data.get('message') or event['error']['name']}".strip()


class _Headless(NamedTuple):
    options: str
    read: Callable[[Transcript, Json], None]
    reports_cost: bool
    budget_option: str = ""


_AGENTS = {
    "pi": _Headless("-p --mode json", _pi, True),
    "claude": _Headless(
        "-p --output-format stream-json --verbose --permission-mode acceptEdits --allowedTools=Bash,mcp__pai-guard",
        _claude,
        True,
        "--max-budget-usd",
    ),
    "codex": _Headless("exec --json --skip-git-repo-check -c sandbox_mode=workspace-write", _codex, False),
    "gemini": _Headless("-o stream-json --approval-mode auto_edit --allowed-tools run_shell_command", _gemini, False),
    "opencode": _Headless("run --format json", _opencode, True),
}


def default_agent(place: Place) -> str:
    """The first that is on the PATH and has the guard."""
    for agent, adapter in ADAPTERS.items():
        installed = (adapter.installation(each).installed_command() for each in (place, place._replace(project="")))
        if shutil.which(agent, path=place.env.get("PATH")) and any(installed):
            return agent
    raise GuardError("No agent here has the guard.", "Run `pai-guard install`, or give --command.")


def lapses(place: Place) -> list[str]:
    """What a person has chosen that a probe does not show, such as a pause or observe mode."""
    checks = (*check_rules(Context(place.project, place.env)), *check_state(place.home))
    return [each.text for each in checks if not each.passed]


def guarded_program(agent: str, arguments: Sequence[str], place: Place) -> Program:
    """Raises GuardError unless the guard, as it is installed in the agent, answers a probe."""
    headless, title = _AGENTS[agent], ADAPTERS[agent].TITLE
    if not shutil.which(agent, path=place.env.get("PATH")):
        raise GuardError(f"{title} is not installed: there is no `{agent}` on the PATH.")
    if not (checks := check_agent(agent, place)):
        raise GuardError(f"{title} would run without the guard.", f"Run `pai-guard install {agent}`.")
    if fault := next((each.text for each in checks if not each.passed), None):
        raise GuardError(f"{title} would run without a working guard.", fault)
    argv = [agent, *headless.options.split(), *arguments]
    for finding in check(shlex.join(argv), cwd=place.project, env=place.env).findings:
        if finding.is_tampering:
            raise GuardError(f"{title} would run without the guard with `{printable(shlex.join(arguments), 200)}`.")

    def with_budget(budget: float | None) -> list[str]:
        return [*argv, headless.budget_option, f"{budget:.6f}"] if budget and headless.budget_option else argv

    def read(transcript: Transcript, line: str) -> None:
        with suppress(AttributeError, KeyError, TypeError, ValueError):  # Not every line is an event that we know.
            headless.read(transcript, json.loads(line))

    return Program(with_budget, read, headless.reports_cost)
