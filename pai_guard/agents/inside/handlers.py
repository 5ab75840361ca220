"""What is done at each event."""

from collections.abc import Callable
from dataclasses import replace

from pai_guard.agents.inside import board, ralph, spending
from pai_guard.agents.inside.commands import TOOLS, read_slash
from pai_guard.agents.inside.event import Advice, Event, Kind, NeedsOwnProcess
from pai_guard.agents.inside.typist import typist
from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.workflow import budget
from pai_guard.workflow.banner import banner
from pai_guard.workflow.status import widget_lines

Handler = Callable[[Event, Advice], None]


def _banner(event: Event, advice: Advice) -> None:
    if text := banner(event.caller):
        advice.context.append(text)


def _warn_person(event: Event, advice: Advice) -> None:
    if warning := budget.take_warning(event.caller, "person"):
        advice.notices.append(warning)


def _warn_agent(event: Event, advice: Advice) -> None:
    is_subagent = bool(event.text("agent_id"))
    if not is_subagent and (warning := budget.take_warning(event.caller, "agent")):
        advice.context.append(warning)


def _command(event: Event, advice: Advice) -> None:
    run_line, prompts = event.own_process(), list[str]()
    _, line = read_slash(event.text("prompt")) or ("", "help")
    # With no way to start a turn, `ralph` says to use a terminal.
    can_start = event.caller.agent in ralph.AGENTS or line.split()[:1] != ["ralph"]
    caller = replace(event.caller, actor=typist(event.caller.env), start_turn=prompts.append if can_start else None)
    advice.output, status = run_line(line, caller)
    advice.prompt, advice.has_failed = "\n\n".join(prompts), status != 0


def _tool(event: Event, advice: Advice) -> None:
    run_line, name = event.own_process(), event.text("tool_name")
    if name not in TOOLS:
        raise GuardError(f"There is no tool '{printable(name, 60)}'.")
    caller = board.in_conversation(event.caller) if name == "advisor" else event.caller
    advice.output, status = run_line(TOOLS[name].words(event.payload.get("tool_input") or {}), caller)
    advice.has_failed = status != 0


def _widget(event: Event, advice: Advice) -> None:
    advice.output = "\n".join(widget_lines(event.caller))


HANDLERS: dict[Kind, list[Handler]] = {
    Kind.START: [spending.skip_the_past, _banner],
    Kind.PROMPT: [board.claim_process, ralph.notice_escape, _warn_person, _warn_agent, board.start_turn],
    Kind.COMMAND: [ralph.notice_escape, _command, ralph.start_counting, board.start_commands_turn],
    Kind.TOOL: [_tool],
    Kind.AFTER_TOOL: [spending.follow_if_limited, ralph.hold_to_limits, _warn_person, _warn_agent, board.record_call],
    Kind.AFTER_SUBAGENT: [spending.follow, board.record_subagent],
    Kind.USAGE: [spending.record_message],
    Kind.STOP: [ralph.claim_process, spending.follow, ralph.go_on, _warn_person, board.end_turn],
    Kind.BREAK: [ralph.interrupt],
    Kind.END: [ralph.interrupt, spending.follow, board.end_conversation],
    Kind.WIDGET: [spending.record_status, _widget],
}


def advise(event: Event) -> Advice:
    """A handler that fails holds up neither the others nor the agent. It is named only where that does not nag."""
    advice = Advice()
    for handler in HANDLERS[event.kind]:
        try:
            handler(event, advice)
        except NeedsOwnProcess:
            raise
        except Exception as error:
            fault = f"pai-guard: {printable(str(error) if isinstance(error, GuardError) else repr(error), 500)}"
            if handler in (_command, _tool, _widget):
                advice.output, advice.has_failed = fault, True
            elif event.kind is Kind.START or handler is ralph.go_on:
                advice.notices.append(fault)
    return advice
