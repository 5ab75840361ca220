"""Putting the guard into an agent, and taking it out."""

import os
import shutil

from pai_guard.agents.adapter import Place
from pai_guard.agents.registry import ADAPTERS


def is_on_machine(agent: str, place: Place) -> bool:
    """Its program is on PATH, or it has a folder of settings, as when only an editor starts it."""
    settings = os.path.dirname(ADAPTERS[agent].installation(place._replace(project="")).path)
    folder = settings.removesuffix("/extensions").removesuffix("/plugins")
    return bool(shutil.which(agent, path=place.env.get("PATH"))) or os.path.isdir(folder)


def install(agent: str, place: Place, dry_run: bool = False) -> list[str]:
    """Returns what to tell the person, as does `uninstall`."""
    adapter = ADAPTERS[agent]
    installation = adapter.installation(place)
    if not installation.install(dry_run):
        return [f"{adapter.TITLE}: already installed in {installation.path}", *adapter.next_steps(place)]
    notes = ["That file now names this machine's Python, so keep it out of commits."] if place.project else []
    done = "would install" if dry_run else "installed"
    return [f"{adapter.TITLE}: {done} in {installation.path}", *notes, *adapter.next_steps(place)]


def uninstall(agent: str, place: Place, dry_run: bool = False) -> list[str]:
    adapter = ADAPTERS[agent]
    installation = adapter.installation(place)
    if not installation.uninstall(dry_run):
        return []
    return [f"{adapter.TITLE}: {'would remove' if dry_run else 'removed'} from {installation.path}"]
