"""The whole state at a glance: as data, as a report and as the widget's lines."""

import time
from dataclasses import asdict
from itertools import islice
from typing import Any, NamedTuple

from pai_guard.printable import counted, printable
from pai_guard.workflow import budget, feedback
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.criteria import Criterion
from pai_guard.workflow.goals import STATUSES, Goals, read_goals
from pai_guard.workflow.loops import PHASES, Loop, Workstream, read_loops
from pai_guard.workflow.personas import PERSONAS
from pai_guard.workflow.plans import plan_names
from pai_guard.workflow.project import Project
from pai_guard.workflow.ralph.runs import Run, read_run
from pai_guard.workflow.seeds import pending_seeds
from pai_guard.workflow.trend import trend_of
from pai_guard.workflow.wording import duration
from pai_guard.workflow.workstreams import branch_note

GOAL_MARKS = {"active": "⚡", "blocked": "🚫", "done": "✓"}
_SHOWN_LEARNINGS = 5
_SHOWN_CHARACTERS = 300


class State(NamedTuple):
    project: Project
    goals: Goals
    loop: Loop | None
    summary: feedback.Summary
    run: Run | None
    workstream: Workstream | None
    usage: budget.Budget


def read_state(caller: Caller) -> State:
    project, loops = caller.project, read_loops(caller.project)
    goals, summary, run = read_goals(project), feedback.summary(project), read_run(project)
    return State(project, goals, loops.current, summary, run, loops.workstream, budget.current(caller))


def widget_lines(caller: Caller) -> list[str]:
    """Safe to print. Empty when there is nothing to show."""
    project, goals, loop, summary, run, workstream, usage = read_state(caller)
    lines = [f"🎯 {printable(goals.mission, 100)}"] if goals.mission else []
    if goals.goals or summary.learnings or summary.ratings:
        parts = ["Goals: " + " ".join(f"{goals.count(status)}{GOAL_MARKS[status]}" for status in STATUSES)]
        parts.append(counted(summary.learnings, "learning"))
        if trend := trend_of(summary):
            parts.append(f"{trend.brief} ({trend.ratings:,})")
        lines.append(" │ ".join(parts))
    if workstream:
        elsewhere = " │ ⚠️ git is not on it" if branch_note(project, workstream) else ""
        lines.append(f"Workstream: {printable(workstream.title, 100)}{elsewhere}")
    if loop:
        lines.append(loop_line(loop))
    if run and run.is_unfinished:
        lines.append(run.headline)
    if summary.patterns:
        lines.append(_patterns_line(summary.patterns))
    if usage.warning or usage.fault or (lines and usage.percent is not None):
        lines.append(_budget_line(usage))
    return lines


def loop_line(loop: Loop) -> str:
    at = len(loop.notes)
    dots = " ".join("●" if place < at else "◉" if place == at else "○" for place in range(len(PHASES)))
    ended = loop.phase_started if loop.is_finished else time.time()
    return printable(f"Loop: {dots} [{loop.phase}] {loop.effort} {duration(ended - loop.started)}")


def loop_lines(loop: Loop) -> list[str]:
    notes = (f"{each.phase:<8} {duration(each.ended - each.started):>6}  {each.note}".rstrip() for each in loop.notes)
    details = [loop.task, *notes, *map(criterion_line, loop.criteria), *plan_lines(loop)]
    return [loop_line(loop), *(f"  {printable(line)}" for line in details)]


def plan_lines(loop: Loop) -> list[str]:
    return [printable(line) for line in (loop.plan and f"Plan: {loop.plan}", loop.plan_fault) if line]


def criterion_line(criterion: Criterion) -> str:
    check = f"  [check: {criterion.check}]" if criterion.check else ""
    return printable(f"{criterion.id}: {criterion.text}{check}{' ✓' * criterion.is_done}")


def workstream_lines(project: Project, workstream: Workstream) -> list[str]:
    note = branch_note(project, workstream)
    return [
        printable(line) for line in (f"Workstream {workstream.id}: {workstream.title}", note and f"⚠️ {note}") if line
    ]


def goal_lines(goals: Goals) -> list[str]:
    return [
        printable(f"{goal.id} {GOAL_MARKS[goal.status]} {goal.status:<7} {goal.title}{goal.note and f' ({goal.note})'}")
        for goal in goals.goals
    ]


def challenge_lines(goals: Goals) -> list[str]:
    return [printable(f"{challenge.id} {challenge.title}") for challenge in goals.challenges]


def learning_line(learning: feedback.Learning) -> str:
    return f"{printable(learning.insight, _SHOWN_CHARACTERS)}{' (by the agent)' if learning.by == 'agent' else ''}"


def status_lines(state: State) -> list[str]:
    project, goals, loop, summary, run, workstream, usage = state
    lines = [
        f"🎯 {printable(goals.mission)}" if goals.mission else "No mission yet: `pai-guard mission TEXT` sets one."
    ]
    lines += _section("Goals", goal_lines(goals)) + _section("Challenges", challenge_lines(goals))
    lines += workstream_lines(project, workstream) if workstream else []
    lines += loop_lines(loop) if loop else [f"Loop: none open ({' → '.join(PHASES)})"]
    lines += [run.headline] if run else []
    lines += _section("Ratings", trend.lines()) if (trend := trend_of(summary)) else []
    lines += _section(f"Learnings ({summary.learnings:,})", [learning_line(each) for each in _latest(project)])
    lines += [_patterns_line(summary.patterns)] if summary.patterns else []
    lines += [f"Plans: {printable(', '.join(plans), _SHOWN_CHARACTERS)}"] if (plans := plan_names(project)) else []
    lines += [f"Seeds: {len(seeds):,} pending"] if (seeds := pending_seeds(project)) else []
    return [*lines, _budget_line(usage), f"Personas: {', '.join(PERSONAS)}"]


def status_data(state: State) -> dict[str, Any]:
    project, goals, loop, summary, run, workstream, usage = state
    trend = trend_of(summary)
    return {
        "project": project.root,
        "mission": goals.mission or None,
        "goals": [asdict(goal) for goal in goals.goals],
        "challenges": [asdict(challenge) for challenge in goals.challenges],
        "loop": loop and loop_data(loop),
        "ralph": run and run.report(project),
        "ratings": summary.ratings,
        "trend": trend and trend._asdict(),
        "learnings": summary.learnings,
        "latest_learnings": [learning._asdict() for learning in _latest(project)],
        "patterns": summary.patterns,
        "plans": plan_names(project),
        "workstream": workstream and asdict(workstream),
        "pending_seeds": len(pending_seeds(project)),
        "budget": usage.report(),
        "personas": list(PERSONAS),
    }


def loop_data(loop: Loop) -> dict[str, Any]:
    return {"phase": loop.phase, **asdict(loop)}


def _latest(project: Project) -> list[feedback.Learning]:
    return list(islice(feedback.learnings(project), _SHOWN_LEARNINGS))


def _budget_line(usage: budget.Budget) -> str:
    mark = {budget.Level.WARN: "⚠️ ", budget.Level.CRITICAL: "🛑 "}.get(usage.level, "")
    fault = usage.fault and f" │ {printable(usage.fault, _SHOWN_CHARACTERS)}"
    return f"{mark}Budget: {usage.summary} │ {usage.profile.name}{fault}"


def _patterns_line(count: int) -> str:
    return f"⚠️ {count} repeating pattern(s) — consider /pai evolve"


def _section(title: str, lines: list[str]) -> list[str]:
    return [f"{title}:", *(f"  {line}" for line in lines)] if lines else []
