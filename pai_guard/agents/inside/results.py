"""How a tool call ended, as each agent tells it."""

import json
import os
import re
from contextlib import suppress

from pai_guard.advisor.observe import ToolResult
from pai_guard.agents.inside.event import Event

_TAIL_BYTES = 200_000


def tool_result(event: Event) -> ToolResult:
    response = event.payload.get("tool_response")
    if "is_error" in event.payload:
        return ToolResult(bool(event.payload["is_error"]), event.text("tool_response"))
    if event.caller.agent == "codex":
        return ToolResult(_has_failed_in_codex(event), event.text("tool_response"))
    if not isinstance(response, dict):
        return ToolResult(None if event.payload.get("is_interrupt") else "error" in event.payload, event.text("error"))
    if event.caller.agent == "gemini":
        text, shown = str(response.get("llmContent")), response.get("returnDisplay")
        failed = bool(response.get("error") or re.search(r"(?m)^(Exit Code: [1-9]|Signal: )", text[-300:]))
        is_running = event.payload["tool_input"].get("is_background")
        return ToolResult(None if is_running else failed, shown if isinstance(shown, str) else text)
    is_unfinished = response.get("backgroundTaskId") or response.get("interrupted")
    return ToolResult(None if is_unfinished else False, f"{response.get('stdout', '')}\n{response.get('stderr', '')}")


def subagent_task(event: Event) -> str:
    """Claude Code has it only in the subagent's transcript."""
    with suppress(OSError, ValueError, LookupError), open(event.text("agent_transcript_path"), "rb") as transcript:
        return str(json.loads(transcript.readline(_TAIL_BYTES))["message"]["content"])
    return ""


def _has_failed_in_codex(event: Event) -> bool | None:
    """The exit status is only in the transcript, if that has been written by now."""
    with suppress(OSError), open(event.text("transcript_path"), "rb") as transcript:
        transcript.seek(max(0, os.fstat(transcript.fileno()).st_size - _TAIL_BYTES))
        call = f'"CommandExecution","id":"{event.text("tool_use_id")}"'.encode()
        if status := re.search(rb'"exit_code":(-?\d+)', transcript.read().partition(call)[2].partition(b"\n")[0]):
            return int(status[1]) != 0
    return None
