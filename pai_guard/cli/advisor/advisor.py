import json

import click

from pai_guard.cli.advisor.board import board
from pai_guard.cli.advisor.groups import DefaultingGroup
from pai_guard.cli.advisor.model import model, slot_report
from pai_guard.cli.advisor.replies import report_answer
from pai_guard.cli.calling import json_option, report, text_argument
from pai_guard.errors import GuardError
from pai_guard.policy.suggest import did_you_mean
from pai_guard.printable import printable
from pai_guard.workflow.caller import Caller


@click.group(cls=DefaultingGroup, otherwise="ask", commands=[model, board], subcommand_metavar="QUESTION | COMMAND")
def advisor() -> None:
    """Ask a model for a second opinion, or manage the Board. No model is called unless you ask."""


@advisor.command()
@text_argument("question", "QUESTION")
@json_option
@click.pass_obj
def ask(caller: Caller, question: str, as_json: bool) -> None:
    """Ask one question. The word `ask` may be left out."""
    from pai_guard.advisor.roles import ask_advisor

    if len(words := question.split()) <= 3 and words and (hint := _mistyped(words[0])):
        raise GuardError(f"`advisor` has no command '{printable(words[0], 40)}'.", hint)
    report_answer(caller, as_json, ask_advisor(caller, question))


@advisor.command()
@json_option
@click.pass_obj
def status(caller: Caller, as_json: bool) -> None:
    """Show the three models, the calls that are left and the watcher."""
    from pai_guard.advisor import overview
    from pai_guard.advisor.calls import calls_made
    from pai_guard.advisor.choice import Offer
    from pai_guard.advisor.settings import SLOTS, read_settings

    current = read_settings(caller.project)
    data, lines = slot_report(caller, current, Offer(caller, current), SLOTS)
    watch = overview.watch_data(caller, current)
    lines.append(overview.calls_line(caller, "specialist", current.board["maxSpecialistCalls"]))
    lines.append(overview.calls_line(caller, "head", current.board["maxHeadCalls"]))
    data |= {"calls": {slot: calls_made(caller, slot) for slot in SLOTS}, "watch": watch}
    report(caller, as_json, data, lines + overview.watch_lines(watch))


@advisor.command()
@json_option
@click.pass_obj
def settings(caller: Caller, as_json: bool) -> None:
    """Show the configuration that is in force, and where to change it."""
    from pai_guard.advisor.settings import read_settings, user_file
    from pai_guard.enforce.masking import masked

    current = read_settings(caller.project)
    providers = {name: each | {"baseUrl": masked(each["baseUrl"])} for name, each in current.providers.items()}
    data = {
        "models": current.models,
        "board": current.board,
        "providers": providers,
        "ollamaModel": current.ollama_model,
    }
    notes = [f"Your file: {user_file(caller.project.home)}", *(f"Warning: {each}" for each in current.warnings)]
    report(caller, as_json, data, [json.dumps(data, indent=2), *map(printable, notes)])


def _mistyped(word: str) -> str:
    """A slip of the finger must not become a paid question."""
    if word in ("specialist", "head", "watch"):
        return f"Did you mean 'board {word}'?"
    names = [name for name in advisor.commands if name != "ask" and sorted(name[:3]) == sorted(word[:3].lower())]
    return "" if word in names else did_you_mean(word, names)
