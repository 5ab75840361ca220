"""Where a sandboxed command may write."""

import glob
import os
import re
import shutil
from contextlib import suppress

from pai_guard.machine.facts import Machine, is_within
from pai_guard.policy.ruleset import RuleSet

_HOME = re.compile(r"(~|\$HOME|\$\{HOME\})(?=/|$)")


def writable_places(machine: Machine, rules: RuleSet) -> dict[str, bool]:
    """Each folder or file at which the answer changes, outermost first. Everything else is read-only."""
    _make_caches(machine)
    project, home = machine.project, machine.home
    own = [*project.trees, *([project.repository.common_dir] if project.repository else ())]
    environment = machine.context.env.get("VIRTUAL_ENV", "")
    if os.path.isabs(environment) and os.path.isfile(f"{environment}/pyvenv.cfg"):
        own.append(machine.real(environment))
    places = dict.fromkeys(machine.temp_folders, True)
    places.setdefault(home, False)  # It may lie in the temp folder.
    places |= {folder: True for folder in own if not is_within(home, folder)}
    for entry in rules.settings["sandboxWritable"]:
        places |= dict.fromkeys(_named(entry.removeprefix("!"), machine), not entry.startswith("!"))
    changes: dict[str, bool] = {}
    for path in sorted(places):
        # A needless mount would keep files from being renamed across it.
        if machine.kind(path) and (places[path] != is_writable(path, changes) or is_within(path, "/dev")):
            changes[path] = places[path]
    return changes


def is_writable(path: str, places: dict[str, bool]) -> bool:
    return next((places[place] for place in reversed(places) if is_within(path, place)), False)


def _named(entry: str, machine: Machine) -> list[str]:
    start = _HOME.match(entry)
    pattern = glob.escape(machine.home) + entry[start.end() :] if start else entry
    found = glob.glob(os.path.join(glob.escape(machine.project.root), pattern.removesuffix("**")), include_hidden=True)
    return [os.path.realpath(path) for path in found]


def _make_caches(machine: Machine) -> None:
    """A tool could not make its own in a read-only home."""
    has_npm = shutil.which("npm", path=machine.context.env.get("PATH", ""))
    for name in (".cache", *([".npm"] if has_npm else ())):
        with suppress(OSError):
            os.mkdir(os.path.join(machine.home, name), 0o700)
