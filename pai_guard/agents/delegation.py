"""Tool calls with which an agent hands on work: to a subagent, or as a prompt to its own conversation."""

from pai_guard.actions import Command
from pai_guard.agents.adapter import Json
from pai_guard.effects.model import Run
from pai_guard.enforce import journal, messages
from pai_guard.enforce.decide import _weigh
from pai_guard.enforce.person import AGENTS
from pai_guard.enforce.request import Decision, Outcome, Request
from pai_guard.printable import printable
from pai_guard.verdict import Finding, Level, Verdict

SUBAGENT_TOOLS = {"Agent", "Task", "Workflow", "subagent", "spawn_agent", "invoke_agent", "task"}
_PROMPTING_TOOLS = {"ScheduleWakeup", "CronCreate"}


def review(payload: Json, request: Request, allowed: Decision) -> Decision:
    """For a call that the rules have no objection to."""
    tool, given = payload["tool_name"], payload["tool_input"]
    if tool in _PROMPTING_TOOLS and (finding := _posing(str(given.get("prompt")))):
        return Decision(Outcome.REFUSED, Verdict((finding,)), messages.refusal(Verdict((finding,))))
    if tool in SUBAGENT_TOOLS:
        task = (given.get("description") or given.get("task") or "") if isinstance(given, dict) else ""
        part = printable(f"{tool} {task}".strip(), 100)
        return _within_budget(request._replace(actions=(Command(part),)), part) or allowed
    for step in allowed.verdict.steps:
        if isinstance(run := step.effect, Run) and run.program in AGENTS and not run.inert:
            return _within_budget(request, step.part) or allowed
    return allowed


def _posing(prompt: str) -> Finding | None:
    from pai_guard.agents.inside.commands import read_slash

    harm = "would come back as if the person had typed it"
    return Finding(Level.BLOCK, "guard.grant", printable(prompt, 100), harm) if read_slash(prompt) else None


def _within_budget(request: Request, part: str) -> Decision | None:
    """The budget is advice, so a fault in it stops nothing."""
    decision, context = None, request.context
    try:
        from pai_guard.workflow import budget
        from pai_guard.workflow.caller import Caller

        if budget.level(Caller(context.cwd, context.env, "agent", context.agent)) is budget.Level.CRITICAL:
            # With no figure in it, since an approval holds only for the same finding.
            harm, instead = "starts a subagent while the usage budget is CRITICAL", "finish the step and save the work"
            decision = _weigh(request, Verdict((Finding(Level.CONFIRM, "budget.subagent", part, harm, instead),)))
            journal.record(request, decision)
    except Exception:
        return decision
    return decision
