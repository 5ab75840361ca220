from dataclasses import asdict

import click

from pai_guard.cli.calling import command, json_option, report, text_argument
from pai_guard.cli.line import PROCESS_SECONDS, run_apart
from pai_guard.cli.main import ERROR_STATUS
from pai_guard.errors import GuardError
from pai_guard.models.errors import ModelError
from pai_guard.models.providers import ollama
from pai_guard.printable import counted, printable
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.plan_flaws import Flaw, find_flaws
from pai_guard.workflow.plan_review import Review, review
from pai_guard.workflow.plans import Plan, find_plan

_START_SECONDS = 8
_SHOWN_CHARACTERS = 300


@command("check-plan", strict_options=True)
@text_argument("name", "[PLAN]")
@click.option("--model", default="llama3.2:3b", show_default=True, help="The Ollama model to ask.")
@click.option(
    "--timeout",
    type=click.IntRange(1, 86400),
    default=120,
    show_default=True,
    metavar="SECONDS",
    help="How long to wait for its answer.",
)
@json_option
def check_plan(caller: Caller, name: str, model: str, timeout: int, as_json: bool) -> None:
    """Have a local model score a plan's criteria, and find compound, vague and overlapping ones.

    PLAN is a path, a name in .pi/plans/ or the slug of a PAI plan; by default, the current plan. OLLAMA_HOST says where
    Ollama is. The exit status is 0 for a pass, 1 to revise and 2 if it was not checked. It never stops the loop.
    """
    plan = find_plan(caller, name)
    if not caller.has_own_process:  # The model's libraries are too heavy for a process that serves hooks.
        options = [f"--model={model}", f"--timeout={min(timeout, PROCESS_SECONDS - _START_SECONDS)}"]
        raise click.exceptions.Exit(run_apart(["check-plan", *options, *["--json"] * as_json, "--", name], caller))
    flaws = find_flaws(plan.criteria)
    data = {"plan": plan.name, "criteria": len(plan.criteria), "model": model, "flaws": [f._asdict() for f in flaws]}
    try:
        answer = review(plan, ollama(model, caller.env), caller.env, timeout)
    except GuardError as error:
        cause = error.cause if isinstance(error, ModelError) else "settings"
        data |= {"score": None, "pass": None, "gaps": [], "verdict": "not checked", "cause": cause, "error": str(error)}
        verdict = f"VERDICT: NOT CHECKED ({cause}). {printable(str(error))} The loop can go on."
        report(caller, as_json, data, [*_findings(plan, flaws), verdict])
        raise click.exceptions.Exit(ERROR_STATUS) from None
    data |= {**asdict(answer), "pass": not answer.objections, "verdict": "revise" if answer.objections else "pass"}
    report(caller, as_json, data, [*_findings(plan, flaws), *_opinion(answer)])
    if answer.objections:
        raise click.exceptions.Exit(1)


def _findings(plan: Plan, flaws: list[Flaw]) -> list[str]:
    count = "1 criterion" if len(plan.criteria) == 1 else f"{len(plan.criteria)} criteria"
    lines = [f"PLAN: {printable(plan.name)} ({count})", f"WORDING: {counted(len(flaws), 'flaw')}"]
    return lines + [f"  {' and '.join(flaw.criteria)} {flaw.kind}: {printable(flaw.advice)}" for flaw in flaws]


def _opinion(answer: Review) -> list[str]:
    objections = " and ".join(answer.objections)
    return [
        f"SCORE: {answer.score:g}/10",
        *([f"  {printable(answer.summary, _SHOWN_CHARACTERS)}"] if answer.summary else []),
        f"PASS: {'no' if objections else 'yes'}",
        f"GAPS: {len(answer.gaps) or 'none'}",
        *(f"  {printable(f'{gap.severity}: {gap.description}', _SHOWN_CHARACTERS)}" for gap in answer.gaps),
        f"VERDICT: REVISE the criteria before EXECUTE: {objections}." if objections else "VERDICT: PROCEED",
    ]
