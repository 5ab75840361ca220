import re

import click

from pai_guard.cli.calling import CallerGroup, command, json_option, report
from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.workflow import budget
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.profiles import PROFILES, Limit, Profile, read_limit, read_profile, write_limit, write_profile

_AMOUNT = re.compile(r"\$?(\d{1,3}(?:[,_]\d{3}){1,4}|\d{0,12})(\.\d{1,12})?([km]?)")
_SCALES = {"": 1, "k": 1000, "m": 1_000_000}


@click.group(cls=CallerGroup, invoke_without_command=True)
@json_option
@click.pass_context
def profile(context: click.Context, as_json: bool) -> None:
    """Show the profile and the usage budget, or set them."""
    if context.invoked_subcommand is None:
        _show(context.obj, as_json)


@command("list")
@json_option
def list_profiles(caller: Caller, as_json: bool) -> None:
    """List the profiles. A star marks the one in force."""
    active = read_profile(caller.home, caller.pai_folder)
    data = [{**each._asdict(), "active": each == active} for each in PROFILES.values()]
    lines = [f"{'*' if each == active else ' '} {each.name:<8}  {_figures(each)}" for each in PROFILES.values()]
    report(caller, as_json, data, lines)


@command("set")
@click.argument("name", type=click.Choice(list(PROFILES), case_sensitive=False))
@json_option
def set_profile(caller: Caller, name: str, as_json: bool) -> None:
    """Choose the profile, for all projects. For a person only."""
    caller.require_person("Setting the profile")
    write_profile(caller.home, caller.pai_folder, PROFILES[name])
    _show(caller, as_json)


@command()
@click.option("--tokens", metavar="N", help="Such as 2M or 500k; `off` for none.")
@click.option("--cost", metavar="DOLLARS", help="Such as 20; `off` for none.")
@json_option
def limit(caller: Caller, tokens: str | None, cost: str | None, as_json: bool) -> None:
    """Set what agents that report no percentage may use in five hours. For a person only."""
    caller.require_person("Setting the limit")
    if tokens is None and cost is None:
        raise click.UsageError("Give --tokens, --cost or both. `pai-guard profile` shows the limit.")
    former = read_limit(caller.home)
    new_tokens = former.tokens if tokens is None else round(_amount(tokens, "--tokens", 1))
    write_limit(caller.home, Limit(new_tokens, former.cost if cost is None else _amount(cost, "--cost", 0.0001)))
    _show(caller, as_json)


for _command in (list_profiles, set_profile, limit):
    profile.add_command(_command)


def _amount(text: str, option: str, least: float) -> float:
    if (typed := text.strip().lower()) in ("off", "none"):
        return 0
    if parts := _AMOUNT.fullmatch(typed):
        amount = float(f"0{re.sub('[,_]', '', parts[1])}{parts[2] or ''}") * _SCALES[parts[3]]
        if amount >= least:
            return amount
    raise GuardError(f"{option} takes a number above zero, such as 20 or 1.5M, or `off`, not '{printable(text, 40)}'.")


def _figures(each: Profile) -> str:
    return f"WARN at {each.warn}%, CRITICAL at {each.critical}%, Ollama {each.ollama_mode}"


def _show(caller: Caller, as_json: bool) -> None:
    now = budget.current(caller)
    if now.fault:
        raise GuardError(now.fault)
    limits, spent = _amounts(*now.limit, joint=" or "), _amounts(now.tokens, now.cost, joint=" and ")
    unknown = f" ({spent} in five hours, and no limit on it)" if spent else " (no agent has reported any in five hours)"
    lines = [
        f"Profile: {now.profile.name} ({_figures(now.profile)})",
        f"Usage: {now.summary}{unknown if now.percent is None else ''}",
        f"Limit: {limits} in five hours"
        if limits
        else "Limit: none. `profile limit --tokens N` or `--cost D` sets one.",
    ]
    report(caller, as_json, now.report(), lines)


def _amounts(tokens: int, cost: float, joint: str) -> str:
    return joint.join([f"{tokens:,} tokens"] * bool(tokens) + [f"${cost:,.2f}"] * bool(cost))
