"""From a call's effects to the paths, as they are now, whose content it would destroy."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pai_guard.effects.model import BulkDelete, Change, Delete, Discard, Run, Step, Write
from pai_guard.machine.facts import lineage

_DESTROYING = (Change.REPLACE, Change.EDIT, Change.EMPTY)
_SAVE_FOR_THEMSELVES = (["undo"], ["trash"])


class Target(NamedTuple):
    step: Step
    path: str
    """Empty for a Discard, whose files are costly to list."""
    whole: bool = False
    """If it is a folder, all that it holds goes too."""


def targets_of(steps: Iterable[Step]) -> list[Target]:
    return [
        target
        for target in _candidates(_without_own_commands(steps))
        if not target.path or os.path.lexists(target.path)
    ]


def _without_own_commands(steps: Iterable[Step]) -> Iterator[Step]:
    own: Step | None = None
    for step in steps:
        effect = step.effect
        if isinstance(effect, Run):
            is_own = effect.program == "pai-guard" and effect.args.command in _SAVE_FOR_THEMSELVES
            own = step if is_own else None
        elif own is None or step.part != own.part:
            yield step


def _candidates(steps: Iterable[Step]) -> Iterator[Target]:
    origins: dict[str, str] = {}
    moving, arrival = None, ""
    for step in steps:
        match effect := step.effect:
            case Delete(moved=True):
                moving, arrival = (step.part, _origin(effect.path, origins)), ""
            case Write() if moving and moving[0] == step.part:
                # A folder arrives after its files.
                origins.pop(arrival, None)
                origins[arrival := effect.path] = moving[1]
                if effect.change in _DESTROYING and os.path.lexists(effect.path):
                    # Putting back only what was overwritten would take away the file that has replaced it.
                    yield from (Target(step, effect.path), Target(step, moving[1]))
            case Write() if effect.change in _DESTROYING:
                yield from (Target(step, path) for path in {effect.path, _origin(effect.path, origins)})
            case Delete(remote=False):
                yield Target(step, effect.path, effect.recursive)
            case BulkDelete():
                yield from (Target(step, _origin(path, origins)) for path in effect.paths)
            case Discard():
                yield Target(step, "")


def _origin(path: str, origins: dict[str, str]) -> str:
    """Where the file lies before the call has moved anything."""
    moved = next((each for each in lineage(path) if each in origins), None) if origins else None
    return origins[moved] + path[len(moved) :] if moved else path
