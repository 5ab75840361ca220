"""Prompts that give an agent a role."""

from pai_guard.errors import GuardError
from pai_guard.locations import PACKAGE
from pai_guard.policy.suggest import did_you_mean
from pai_guard.printable import printable
from pai_guard.store.user_files import read_text
from pai_guard.workflow.goals import read_goals
from pai_guard.workflow.project import Project, checked_text

PERSONAS = {
    "architect": "structure, interfaces, growth and failure",
    "engineer": "working code, with errors handled and tests",
    "pentester": "weaknesses that an attacker could use",
    "designer": "flows, states and accessibility",
    "reviewer": "defects in a change, ranked P1 to P3",
    "researcher": "answers backed by cited evidence",
    "qa": "test plans and the cases that break things",
}


def persona_prompt(project: Project, persona: str, task: str) -> str:
    if (name := persona.lower()) not in PERSONAS:
        hint = did_you_mean(persona, PERSONAS) or f"There are {', '.join(PERSONAS)}."
        raise GuardError(f"There is no persona '{printable(persona, 40)}'.", hint)
    task, mission = checked_text(task, "task"), read_goals(project).mission
    role = read_text(f"{PACKAGE}/workflow/data/personas/{name}.md").strip()
    return "\n\n".join([role, *([f"The project's mission: {mission}"] if mission else []), f"Your task:\n{task}"])
