from dataclasses import asdict

import click

from pai_guard.cli.calling import command, json_option, report, text_argument
from pai_guard.printable import printable
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.goals import editing_goals, read_goals, set_mission, set_status
from pai_guard.workflow.status import challenge_lines, goal_lines


@command()
@text_argument()
def mission(caller: Caller, text: str) -> None:
    """Set the project's mission, or show it."""
    if text:
        caller.say(_mission_lines(text, set_mission(caller.project, text)))
    else:
        current = read_goals(caller.project).mission
        caller.say(_mission_lines(current, "") if current else "No mission yet: `pai-guard mission TEXT` sets one.")


@command()
@text_argument()
@click.option("--reopen", metavar="ID", help="Make a done or blocked goal active again.")
@json_option
def goal(caller: Caller, text: str, reopen: str | None, as_json: bool) -> None:
    """Add a goal, or list them."""
    if reopen is not None:
        if text:
            raise click.UsageError("--reopen takes only the id of a goal.")
        found = set_status(caller.project, reopen, "active")
    elif text:
        with editing_goals(caller.project) as goals:
            found = goals.add_goal(text)
    else:
        goals = read_goals(caller.project)
        report(caller, as_json, list(map(asdict, goals.goals)), goal_lines(goals) or ["No goals yet."])
        return
    report(caller, as_json, asdict(found), [f"⚡ Goal {found.id}: {printable(found.title)}"])


@command()
@text_argument()
@json_option
def challenge(caller: Caller, text: str, as_json: bool) -> None:
    """Note what stands in the way, or list what does."""
    if text:
        with editing_goals(caller.project) as goals:
            added = goals.add_challenge(text)
        report(caller, as_json, asdict(added), [f"Challenge {added.id}: {printable(added.title)}"])
    else:
        goals = read_goals(caller.project)
        report(caller, as_json, list(map(asdict, goals.challenges)), challenge_lines(goals) or ["No challenges yet."])


@command()
@click.argument("goal_id", metavar="ID")
@text_argument("note", "[NOTE]")
def done(caller: Caller, goal_id: str, note: str) -> None:
    """Complete a goal."""
    found = set_status(caller.project, goal_id, "done", note)
    caller.say(printable(f"✓ Goal {found.id} is done: {found.title}"))


@command()
@click.argument("goal_id", metavar="ID")
@text_argument("reason", "[REASON]")
def block(caller: Caller, goal_id: str, reason: str) -> None:
    """Mark a goal as blocked."""
    found = set_status(caller.project, goal_id, "blocked", reason)
    caller.say(printable(f"🚫 Goal {found.id} is blocked: {found.title}"))


@command()
@click.argument("name", required=False)
@json_option
def template(caller: Caller, name: str | None, as_json: bool) -> None:
    """Take a mission, goals and challenges from a template, or list the templates.

    NAME is trading, saas, devops, research, agent, one of your own in ~/.pi/pai-templates/ or .pi/pai-templates/, or
    the path of a YAML file.
    """
    from pai_guard.workflow import templates

    if name is None:
        files = templates.available(caller.project)
        report(caller, as_json, files, list(map(printable, files)))
        return
    applied = templates.apply(caller.project, templates.load(caller, name))
    lines = [_mission_lines(applied.mission, applied.former_mission)] if applied.mission else []
    lines += [printable(f"⚡ Goal {each.id}: {each.title}") for each in applied.goals]
    lines += [printable(f"Challenge {each.id}: {each.title}") for each in applied.challenges]
    added = {"goals": list(map(asdict, applied.goals)), "challenges": list(map(asdict, applied.challenges))}
    report(caller, as_json, {"mission": applied.mission, **added}, lines or ["Nothing new."])


def _mission_lines(new: str, former: str) -> str:
    return f"🎯 {printable(new)}" + (f"\nIt replaces: {printable(former)}" if former and former != new else "")
