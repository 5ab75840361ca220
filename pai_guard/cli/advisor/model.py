from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from pai_guard.advisor.settings import SLOTS, Settings, change_setting, is_model_name, read_settings
from pai_guard.cli.advisor.groups import DefaultingGroup
from pai_guard.cli.calling import json_option, report
from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.workflow.caller import Caller

if TYPE_CHECKING:
    from pai_guard.advisor.choice import Offer
    from pai_guard.models.catalogue import Entry

_SHOWN_A_PROVIDER = 15


@click.group(cls=DefaultingGroup, bare="list", otherwise="set")
def model() -> None:
    """List the models, or choose one for a role."""


@model.command("set")
@click.argument("words", nargs=-1, metavar="[advisor|specialist|head] PROVIDER/MODEL|null")
@click.pass_obj
def set_model(caller: Caller, words: tuple[str, ...]) -> None:
    """Choose a slot's model; null leaves it to the catalogue. The word `set` may be left out. For a person only."""
    from pai_guard.advisor.choice import Offer

    slot, name = ("advisor", *words)[-2:] if len(words) in (1, 2) else ("", "")
    if slot not in SLOTS or not (name == "null" or is_model_name(name)):
        hint = "A question that starts with this word goes after `advisor ask`."
        raise GuardError("Write `advisor model [advisor|specialist|head] PROVIDER/MODEL|null`.", hint)
    caller.require_person("Choosing a model")
    change_setting(caller.project.home, "models", slot, None if name == "null" else name)
    settings = read_settings(caller.project)
    caller.say("\n".join(slot_report(caller, settings, Offer(caller, settings), [slot])[1]))


@model.command("list")
@click.argument("slot", type=click.Choice(SLOTS), required=False)
@click.option("--all", "everything", is_flag=True, help=f"Show more than {_SHOWN_A_PROVIDER} models of a provider.")
@json_option
@click.pass_obj
def list_models(caller: Caller, slot: str | None, everything: bool, as_json: bool) -> None:
    """Show the models that you can use, and the choice for each role. It calls none."""
    from pai_guard.advisor.choice import Offer
    from pai_guard.models.errors import require_extra

    settings, slots = read_settings(caller.project), [slot] if slot else SLOTS
    if not (offer := Offer(caller, settings)).pi:
        require_extra()
    data, lines = slot_report(caller, settings, offer, slots)
    chosen = [offer.entry_for(endpoint) for each in slots if (endpoint := offer.choose(each).endpoint)]
    for each in slots:
        if settings.models[each] and (better := offer.recommend(each)).endpoint:
            lines.append(printable(f"Recommended for {each}: {better.endpoint} ({better.why})"))
    entries = list(dict.fromkeys([*chosen, *offer.entries]))
    lines += _table(entries, None if everything else _SHOWN_A_PROVIDER)
    if missing := [each.key_variable for each in offer.providers.values() if not each.is_ready]:
        lines.append(f"More providers need a key: {', '.join(missing)}.")
    data["catalogue"] = [entry._asdict() | {"endpoint": str(entry.endpoint)} for entry in entries]
    report(caller, as_json, data, lines)


def slot_report(
    caller: Caller, settings: Settings, offer: "Offer", slots: Sequence[str]
) -> tuple[dict[str, Any], list[str]]:
    from pai_guard.advisor.route import Route
    from pai_guard.models.errors import has_extra

    choices = {slot: Route(caller, offer, slot).first for slot in slots}
    warnings = [*settings.warnings, *(choice.warning for choice in choices.values() if choice.warning)]
    if not has_extra():
        warnings.append(
            "The extra `models` is not installed. Run `pip install '.[models]'` in a checkout of pai-guard."
        )
    lines = [f"Pi's active model: {offer.pi.active} (never changed from here)"] if offer.pi else []
    lines += [f"{slot.title() + ':':<12}{choice.endpoint or 'none'} ({choice.why})" for slot, choice in choices.items()]
    models = {
        slot: {"set": settings.models[slot], "model": choice.endpoint and str(choice.endpoint), "why": choice.why}
        for slot, choice in choices.items()
    }
    data = {"pi_active_model": offer.pi and offer.pi.active, "models": models, "warnings": warnings}
    return data, [printable(line) for line in (*lines, *(f"Warning: {each}" for each in warnings))]


def _table(entries: list["Entry"], most: int | None) -> list[str]:
    by_provider: dict[str, list[Entry]] = {}
    for entry in entries:
        by_provider.setdefault(entry.endpoint.provider.name, []).append(entry)
    rows = [_row(entry) for own in by_provider.values() for entry in own[:most]]
    width = max((len(row[0]) for row in rows), default=0)
    header = ("Model", "Reasoning", "Context", "Output", "$/M in", "$/M out")
    lines = [name.ljust(width) + "".join(cell.rjust(11) for cell in cells) for name, *cells in (header, *rows)]
    if hidden := len(entries) - len(rows):
        lines.append(f"And {hidden} more, which --all shows.")
    return ["", *lines] if rows else []


def _row(entry: "Entry") -> tuple[str, ...]:
    reasoning = {True: "yes", False: "no", None: "?"}[entry.reasoning]
    sizes = (f"{size:,}" if size else "?" for size in (entry.context, entry.output))
    prices = ("?" if price is None else f"{price:.2f}" for price in (entry.input_price, entry.output_price))
    return printable(str(entry.endpoint)), reasoning, *sizes, *prices
