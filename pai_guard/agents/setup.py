"""Putting the guard into an agent, and taking it out."""

import os
import shutil

from pai_guard.agents.adapter import Part, Place
from pai_guard.agents.inside.parts import parts, remarks
from pai_guard.agents.registry import ADAPTERS
from pai_guard.errors import GuardError


def is_on_machine(agent: str, place: Place) -> bool:
    """Its program is on PATH, or it has a folder of settings, as when only an editor starts it."""
    settings = os.path.dirname(ADAPTERS[agent].installation(place._replace(project="")).path)
    folder = settings.removesuffix("/extensions").removesuffix("/plugins")
    return bool(shutil.which(agent, path=place.env.get("PATH"))) or os.path.isdir(folder)


def install(agent: str, place: Place, dry_run: bool = False) -> list[str]:
    """Returns what to tell the person, as does `uninstall`. The guard goes in even if an addition cannot."""
    adapter = ADAPTERS[agent]
    installation = adapter.installation(place)
    has_changed = installation.install(dry_run)
    lines = []
    for title, part in parts(agent, place).items():
        try:
            lines += [f"{title}: {part.path}"] if part.install(dry_run) else []
        except GuardError as error:
            lines.append(f"{title}: left out. {error}")
    if place.project and has_changed:
        lines.append("What was written names this machine's Python, so keep it out of commits.")
    done = ("would install" if dry_run else "installed") if has_changed else "already installed"
    return [
        f"{adapter.TITLE}: {done} in {installation.path}",
        *lines,
        *remarks(agent, place),
        *adapter.next_steps(place),
    ]


def uninstall(agent: str, place: Place, dry_run: bool = False) -> list[str]:
    adapter = ADAPTERS[agent]
    everything: list[Part] = [adapter.installation(place), *parts(agent, place).values()]
    paths, faults = [], []
    for part in everything:
        try:
            paths += [part.path] if part.uninstall(dry_run) else []
        except GuardError as error:
            faults.append(error)
    if faults:
        raise faults[0]
    done = "would remove" if dry_run else "removed"
    return [f"{adapter.TITLE}: {done} from {', '.join(dict.fromkeys(paths))}"] if paths else []
