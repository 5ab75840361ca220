"""What the hooks tell the advisor. It fails open, and only an escalation to the Head touches a model library."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from pai_guard.actions import Action, Command, Context
from pai_guard.advisor import closeout, observe
from pai_guard.advisor.facts import MOST_ENTRIES, Change, Fact, Facts, Validation
from pai_guard.advisor.ledger import Ledger, conversation_of, editing_ledger, read_ledger
from pai_guard.advisor.settings import read_settings
from pai_guard.advisor.watcher import SERIOUS, Concern
from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.verdict import Verdict
from pai_guard.workflow.caller import Caller

COOLDOWN_TURNS = 3
MOST_SUGGESTIONS = 4
_LONGEST_CALL_SECONDS = 600
_ESCALATION_SECONDS = 20


def tool_finished(caller: Caller, actions: Sequence[Action], result: observe.ToolResult, folder: str) -> None:
    """`folder` is where the call ran."""
    if not any(isinstance(action, Command) or action.operation != "read" for action in actions):
        return
    with suppress(GuardError):
        if not _is_recording(caller):
            return
        ledger, context = read_ledger(caller.project, conversation_of(caller)), _context(caller)._replace(cwd=folder)
        # Calls may run side by side, so the last entry can be younger than this call's changes.
        since = ledger.turn_began or time.time() - _LONGEST_CALL_SECONDS
        facts = observe.facts_of_call(actions, result, context, caller.project.root, since)
        commands = [observe.brief(each.text, context) for each in actions if isinstance(each, Command)]
        still_open = {each.command for each in ledger.facts.failures if not (each.is_mended or each.checks)}
        worked = still_open.intersection(commands) if result.failed is False else set()
        if facts or worked:
            _record(caller, facts, sorted(worked))


def subagent_finished(caller: Caller, task: str, answer: str) -> None:
    _record_one(caller, lambda context: observe.report_of(task, answer, context))


def refused(caller: Caller, subject: str, verdict: Verdict) -> None:
    _record_one(caller, lambda context: observe.refusal_of(subject, verdict, context))


def turn_started(caller: Caller) -> str:
    """Returns the Board's suggestion for this turn, which is safe to print, or nothing."""
    try:
        board = read_settings(caller.project).board
        with editing_ledger(caller.project, conversation_of(caller)) as ledger:
            if board["watch"] != "off":
                _close_turn(ledger)
            ledger.turn, ledger.turn_began, ledger.has_ended = ledger.turn + 1, time.time(), False
            concern = _to_suggest(ledger) if board["watch"] == "intervene" else None
            if concern is None:
                return ""
            ledger.suggested.append([ledger.turn, concern.key])
            escalates = board["headEscalation"] and concern.kind in SERIOUS and not ledger.has_escalated
            ledger.has_escalated |= escalates
    except GuardError:
        return ""
    suggestion = f"pai-guard Board (a suggestion, not binding): {printable(concern.text)}"
    return suggestion + (_heads_advice(caller, concern) if escalates else "")


def may_escalate(caller: Caller) -> bool:
    """Whether `turn_started` might call a model now."""
    with suppress(GuardError):
        board = read_settings(caller.project).board
        if board["headEscalation"] and board["watch"] == "intervene":
            return not read_ledger(caller.project, conversation_of(caller)).has_escalated
    return False


def turn_ended(caller: Caller) -> None:
    with suppress(GuardError):
        if read_settings(caller.project).board["watch"] != "off":
            with editing_ledger(caller.project, conversation_of(caller)) as ledger:
                _close_turn(ledger)


def conversation_ended(caller: Caller) -> None:
    with suppress(GuardError):
        if read_ledger(caller.project, conversation := conversation_of(caller)).turn:
            with editing_ledger(caller.project, conversation) as ledger:
                ledger.has_ended = True


def _heads_advice(caller: Caller, concern: Concern) -> str:
    from pai_guard.advisor.roles import ask_head

    try:
        answer = ask_head(caller, f"{concern.text} What should the agent do next?", _ESCALATION_SECONDS).value
    except Exception:  # Nobody asked for it, so any fault only means no advice.
        return ""
    return f"\nThe Head of the Board adds: {printable(' '.join(answer.text.split()))}"


def _close_turn(ledger: Ledger) -> None:
    """It may be called twice for a turn, since an interrupted one has no end."""
    ledger.idle_turns = ledger.turn - ledger.progress_turn
    known = {key for _, key, _ in ledger.noticed}
    ledger.noticed += [[ledger.turn, each.key, each.text] for each in ledger.concerns if each.key not in known]
    del ledger.noticed[:-MOST_ENTRIES]


def _to_suggest(ledger: Ledger) -> Concern | None:
    if ledger.suggested and ledger.turn - ledger.suggested[-1][0] <= COOLDOWN_TURNS:
        return None
    said = {key for _, key in ledger.suggested}
    fresh = (each for each in ledger.concerns if not each.is_note and each.key not in said)
    return next(fresh, None) if len(said) < MOST_SUGGESTIONS else None


def _context(caller: Caller) -> Context:
    return Context(caller.folder, caller.env, agent=caller.agent)


def _is_recording(caller: Caller) -> bool:
    return read_settings(caller.project).board["watch"] != "off" or closeout.is_open(caller.project)


def _record_one(caller: Caller, make: Callable[[Context], Fact]) -> None:
    with suppress(GuardError):
        if _is_recording(caller):
            _record(caller, [make(_context(caller))], [])


def _record(caller: Caller, facts: Sequence[Fact], worked: Sequence[str]) -> None:
    def add_to(known: Facts) -> None:
        for fact in facts:
            known.add(replace(fact))
        for command in worked:
            known.mend(command)

    with suppress(GuardError), editing_ledger(caller.project, conversation_of(caller)) as ledger:
        if any(_is_progress(fact, ledger.facts) for fact in facts):
            ledger.progress_turn, ledger.idle_turns = ledger.turn, 0
        add_to(ledger.facts)
    closeout.collect(caller.project, lambda record: add_to(record.facts))


def _is_progress(fact: Fact, known: Facts) -> bool:
    if isinstance(fact, Validation) and fact.result == "passed":
        earlier = [each.result for each in known.validations if each.checks == fact.checks]
        return earlier[-1:] != ["passed"]
    return isinstance(fact, Change)
