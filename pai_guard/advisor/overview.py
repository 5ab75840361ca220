"""How the advisor stands, for `status` and `doctor`. No model is called, and no model library imported."""

from typing import Any

from pai_guard.advisor import closeout
from pai_guard.advisor.calls import calls_made, scope_of
from pai_guard.advisor.events import MOST_SUGGESTIONS
from pai_guard.advisor.export import headline
from pai_guard.advisor.ledger import ledger_for
from pai_guard.advisor.settings import SLOTS, Settings, read_settings
from pai_guard.errors import GuardError
from pai_guard.printable import counted, printable
from pai_guard.workflow.caller import Caller


def watch_data(caller: Caller, settings: Settings) -> dict[str, Any]:
    ledger = ledger_for(caller)
    return {
        "mode": settings.board["watch"],
        "head_escalation": settings.board["headEscalation"],
        "turns": ledger.turn,
        "suggestions": len(ledger.suggested),
        "concerns": [{"kind": each.kind, "text": each.text, "note": each.is_note} for each in ledger.concerns],
        "noticed": [{"turn": turn, "text": text} for turn, _, text in ledger.noticed],
    }


def watch_lines(data: dict[str, Any]) -> list[str]:
    counts = f"{counted(data['turns'], 'turn')}, {data['suggestions']} of {MOST_SUGGESTIONS} suggestions made"
    lines = [f"Watcher: {data['mode']} ({counts}); Head escalation {'on' if data['head_escalation'] else 'off'}"]
    return lines + [f"  {each['kind']}: {printable(each['text'])}" for each in data["concerns"]]


def calls_line(caller: Caller, slot: str, limit: int) -> str:
    return f"{slot.title()} calls {scope_of(caller).name}: {calls_made(caller, slot)} of {limit}"


def summary(caller: Caller) -> tuple[dict[str, Any], list[str]]:
    """The advisor's part of `pai-guard status`, as data and as lines."""
    try:
        settings, record = read_settings(caller.project), closeout.latest(caller.project)
        watch = watch_data(caller, settings)
    except GuardError as error:
        return {"error": str(error)}, [f"Advisor: {printable(str(error))}"]
    models = ", ".join(f"{slot} {settings.models[slot] or 'automatic'}" for slot in SLOTS)
    lines = [f"Advisor: {models}", *watch_lines(watch), *([headline(record)] if record else [])]
    return {"models": settings.models, "watch": watch, "closeout": record and headline(record)}, lines


def diagnose(caller: Caller) -> list[tuple[bool, str]]:
    """Only a broken file is a fault. The guard protects without the extra, and without a model."""
    from pai_guard.advisor.choice import Offer
    from pai_guard.models.errors import has_extra

    try:
        settings = read_settings(caller.project)
        ledger_for(caller)
        offer = Offer(caller, settings)
    except GuardError as error:
        return [(False, str(error))]
    found = [f"The watcher is in {settings.board['watch']} mode.", *settings.warnings]
    if not has_extra():
        found.append(
            "The extra `models` is not installed, so only the advisor and the Head can be asked, and only in Pi."
        )
    found += [offer.choose(slot).warning for slot in SLOTS if settings.models[slot]]
    return [(True, text) for text in found if text]
