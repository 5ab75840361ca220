import sys

import click

from pai_guard.cli.agents.targets import GIT, TARGETS, project_place, targets_argument
from pai_guard.printable import counted, printable


@click.command()
@targets_argument
def doctor(targets: tuple[str, ...]) -> None:
    """Check that the guard really protects you here.

    A harmful and a harmless probe go through each hook exactly as it is installed; neither is run. The exit status is
    1 if something is wrong, which includes a pause and observe mode.
    """
    from pai_guard.advisor.overview import diagnose as diagnose_advisor
    from pai_guard.agents import doctor as checks
    from pai_guard.agents.adapter import Check
    from pai_guard.agents.inside.doctor import check_additions
    from pai_guard.agents.registry import ADAPTERS
    from pai_guard.agents.setup import is_on_machine
    from pai_guard.api import context_at
    from pai_guard.cli.calling import own_caller
    from pai_guard.githooks import install as git_hooks

    place = project_place()
    sections = {"Guard": [*checks.check_rules(context_at()), *checks.check_state(place.home)]}
    missing = {}
    for target in targets or TARGETS:
        if target == GIT:
            title, found = "Git", [Check(*check) for check in git_hooks.diagnose(place.home, place.project)]
        else:
            title, found = ADAPTERS[target].TITLE, checks.check_agent(target, place) + check_additions(target, place)
        if found:
            sections[title] = found
        elif targets or (target != GIT and is_on_machine(target, place)):
            missing[title] = f"The guard is not installed. Run `pai-guard install {target}`."
    # Leaving one agent unguarded is the person's choice, unless they ask about it or have guarded nothing.
    if len(sections) == 1 or targets:
        sections |= {title: [Check(False, advice)] for title, advice in missing.items()}
        missing = {}
    if len(sections) == 1:
        sections["Guard"].append(Check(False, "The guard is installed nowhere. Run `pai-guard install`."))
    sections["Advisor"] = [Check(*check) for check in diagnose_advisor(own_caller())]
    for title, found in sections.items():
        click.secho(title, bold=True)
        for passed, text, is_note in found:
            mark = click.style("ok  ", fg="green") if passed else click.style("FAIL", fg="red")
            click.echo(f"  {click.style('note', fg='yellow') if is_note else mark}  {printable(text)}")
    for title, advice in missing.items():
        click.echo(f"{click.style(title, bold=True)}\n  {click.style('note', fg='yellow')}  {advice}")
    problems = sum(not check.passed for found in sections.values() for check in found)
    click.echo(f"{counted(problems, 'problem')}." if problems else "No problems.")
    sys.exit(1 if problems else 0)
