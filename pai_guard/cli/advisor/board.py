import click

from pai_guard.advisor.settings import WATCH_MODES, change_setting, read_settings
from pai_guard.cli.advisor.groups import DefaultingGroup
from pai_guard.cli.advisor.model import slot_report
from pai_guard.cli.advisor.replies import report_answer, report_opinion
from pai_guard.cli.calling import json_option, report, text_argument
from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.workflow.caller import Caller

_WATCH_WORDS = "status|off|shadow|intervene | head status|on|off"


@click.group(cls=DefaultingGroup, bare="watch")
def board() -> None:
    """The watcher, the specialists and the Head of the Board."""


@board.command()
@click.argument("words", nargs=-1, metavar=f"[{_WATCH_WORDS}]")
@json_option
@click.pass_obj
def watch(caller: Caller, words: tuple[str, ...], as_json: bool) -> None:
    """Show or set the watcher and its escalation. Setting is for a person only."""
    from pai_guard.advisor.overview import watch_data, watch_lines

    match words:
        case [] | ["status"] | ["head"] | ["head", "status"]:
            pass
        case [mode] if mode in WATCH_MODES:
            caller.require_person("Setting the watcher")
            change_setting(caller.project.home, "board", "watch", mode)
        case ["head", "on" | "off" as switch]:
            caller.require_person("Setting the Head's escalation")
            change_setting(caller.project.home, "board", "headEscalation", switch == "on")
        case _:
            raise GuardError(f"Write `advisor board watch {_WATCH_WORDS}`.")
    settings = read_settings(caller.project)
    data = watch_data(caller, settings)
    lines = watch_lines(data)
    current = {each["text"] for each in data["concerns"]}
    earlier = [each for each in data["noticed"] if each["text"] not in current][-5:]
    lines += [printable(f"  earlier, in turn {each['turn']}: {each['text']}") for each in earlier]
    if data["head_escalation"] and data["mode"] != "intervene":
        lines.append("The Head is only called in intervene mode.")
    report(caller, as_json, data, lines + [printable(f"Warning: {each}") for each in settings.warnings])


@board.group()
def specialist() -> None:
    """Specialists read and search the project, and report."""


@specialist.command("status")
@json_option
@click.pass_obj
def specialist_status(caller: Caller, as_json: bool) -> None:
    """Show the roles, their model and the calls that are left."""
    from pai_guard.advisor.specialists import SPECIALISTS

    _report_slot(caller, as_json, "specialist", [f"  {role:<17} {each.focus}" for role, each in SPECIALISTS.items()])


@specialist.command()
@text_argument("task", "[TASK]")
@json_option
@click.pass_obj
def suggest(caller: Caller, task: str, as_json: bool) -> None:
    """Rank the roles for the work so far. It calls no model."""
    from pai_guard.advisor.ledger import ledger_for
    from pai_guard.advisor.specialists import suggest as rank

    ranked = rank(ledger_for(caller), task)
    lines = [printable(f"{each.role:<17} {'; '.join(each.reasons) or 'nothing calls for it'}") for each in ranked]
    report(caller, as_json, [each._asdict() for each in ranked], lines)


@specialist.command("ask")
@click.argument("role")
@text_argument("task", "TASK")
@json_option
@click.pass_obj
def specialist_ask(caller: Caller, role: str, task: str, as_json: bool) -> None:
    """Ask reviewer, security, architecture, debugger or reliability-perf."""
    from pai_guard.advisor.roles import ask_specialist

    report_opinion(caller, as_json, ask_specialist(caller, role, task))


@board.group()
def head() -> None:
    """The Head decides a question from the ledger alone."""


@head.command("status")
@json_option
@click.pass_obj
def head_status(caller: Caller, as_json: bool) -> None:
    """Show the Head's model, the calls that are left and the ledger that it would get."""
    from pai_guard.advisor.ledger import compact, ledger_for

    ledger = [f"  {printable(line)}" for line in compact(ledger_for(caller)).splitlines()]
    _report_slot(caller, as_json, "head", ["Ledger:", *ledger])


@head.command("ask")
@text_argument("question", "QUESTION")
@json_option
@click.pass_obj
def head_ask(caller: Caller, question: str, as_json: bool) -> None:
    """Put a decision to the Head."""
    from pai_guard.advisor.roles import ask_head

    report_answer(caller, as_json, ask_head(caller, question))


def _report_slot(caller: Caller, as_json: bool, slot: str, more: list[str]) -> None:
    from pai_guard.advisor.calls import calls_made
    from pai_guard.advisor.choice import Offer
    from pai_guard.advisor.overview import calls_line

    settings = read_settings(caller.project)
    data, lines = slot_report(caller, settings, Offer(caller, settings), [slot])
    limit, tokens = settings.board[f"max{slot.title()}Calls"], settings.board[f"{slot}MaxTokens"]
    if slot == "specialist" and settings.board["specialists"] == "off":
        limit = 0
    lines.append(
        f"{calls_line(caller, slot, limit)}, each within {tokens:,} tokens and {settings.board['timeoutSeconds']} s"
    )
    report(caller, as_json, data | {"calls": calls_made(caller, slot), "limit": limit, "tokens": tokens}, lines + more)
