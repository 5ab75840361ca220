"""What the agent is told at the start of an iteration."""

from collections.abc import Mapping, Sequence

from pai_guard.printable import printable
from pai_guard.workflow.loops import Loop
from pai_guard.workflow.ralph.marker import MARKER, defused
from pai_guard.workflow.ralph.runs import Run

_ENTRY_CHARACTERS = 1000
_RULES = f"""\
Nobody is here to answer questions. See how far the work has come, do the most useful next part and test it.
End your answer with brief notes for the next iteration: what is done, what is left, what did not work.
Only if the whole task is finished and verified, also write {MARKER} on a line of its own, outside any code block."""


def build_prompt(run: Run, loop: Loop | None, checks: Sequence[str], sections: Mapping[str, Sequence[str]]) -> str:
    lists = {
        "The open loop": _about(loop) if loop else [],
        "Checks that must pass before the task counts as done": [f"`{check}`" for check in checks],
        **sections,
    }
    parts = {
        "Task": run.task,
        "Progress notes": "\n\n".join(run.notes),
        "What went wrong in the last iteration": run.setback,
        **{title: "\n".join(f"- {printable(each, _ENTRY_CHARACTERS)}" for each in lists[title]) for title in lists},
        "How to work": _RULES,
    }
    heading = f"This is iteration {run.iteration} of at most {run.limits.iterations} on one task."
    return defused("\n\n".join([heading, *(f"## {title}\n{text}" for title, text in parts.items() if text)])) + "\n"


def _about(loop: Loop) -> list[str]:
    phase = f"'{loop.task}' is in its {loop.phase} phase. `pai-guard next NOTE` ends a phase."
    return [phase, *(f"{criterion.id}: {criterion.text}" for criterion in loop.criteria)]
