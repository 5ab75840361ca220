"""From the rules to bubblewrap's arguments."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from pai_guard.enforce.sandbox.inside import SIGN
from pai_guard.enforce.sandbox.stand_ins import GIT_SETTINGS, stand_ins
from pai_guard.enforce.sandbox.survey import Survey
from pai_guard.enforce.sandbox.writable import is_writable, writable_places
from pai_guard.errors import LimitError
from pai_guard.locations import state_folder
from pai_guard.machine.facts import Machine, is_within, lineage
from pai_guard.policy.ruleset import RuleSet
from pai_guard.store.files import StoreError, make_private_folder, reporting

MOST_MOUNTS = 1000


def mount_arguments(machine: Machine, rules: RuleSet) -> list[str]:
    """In order: a later mount covers an earlier one."""
    state = machine.real(state_folder(machine.home))
    with suppress(StoreError), reporting("write", state):
        make_private_folder(state)  # Or one that is made while the command runs would be in plain sight.
    places = writable_places(machine, rules)
    survey = Survey(machine, rules, places, state)
    hidden = _outermost(survey.hidden)
    read_only = _outermost({path for path in survey.read_only if _matters(path, places, hidden)})
    binds = places | _sealing(survey.sealed, machine) | dict.fromkeys(read_only, False)
    binds = {path: writes and _is_clear_of(path, read_only) for path, writes in binds.items()}
    history = [f"{machine.project.repository.common_dir}/HEAD"] if machine.project.repository else []
    pins = _pins([*hidden, *read_only, *survey.sealed, *history], places)
    if len(pins) + len(binds) + len(hidden) > MOST_MOUNTS:
        message = f"The sandbox would need more than {MOST_MOUNTS:,} mounts for the protected files here."
        raise LimitError(message, "Protect their folders instead, or lift some with a `!` entry in the rules.")
    arguments = ["--ro-bind", "/", "/"]
    for path in pins:
        arguments += ["--ro-bind", path, path]
    devices = [path for path in binds if is_within(path, "/dev")]
    for path in sorted(binds.keys() - devices):
        arguments += ["--bind" if binds[path] else "--ro-bind", path, path]
    arguments += ["--dev", "/dev", "--proc", "/proc"]
    for path in sorted(devices):
        arguments += ["--dev-bind" if binds[path] else "--ro-bind", path, path]
    return [*arguments, *_masks(sorted(hidden), state, machine)]


def _outermost(paths: Collection[str]) -> set[str]:
    return {path for path in paths if _is_clear_of(os.path.dirname(path), paths)}


def _is_clear_of(path: str, others: Collection[str]) -> bool:
    return not any(above in others for above in lineage(path))


def _matters(path: str, places: dict[str, bool], hidden: Collection[str]) -> bool:
    return is_writable(path, places) and _is_clear_of(path, hidden)


def _sealing(folders: Iterable[str], machine: Machine) -> dict[str, bool]:
    binds = dict.fromkeys(folders, False)
    held = [entry for folder in binds for entry in machine.children(folder)]
    return binds | {entry.path: True for entry in held if not entry.is_symlink()}


def _pins(protected: Iterable[str], places: dict[str, bool]) -> list[str]:
    """The folders above protected paths. Were one renamed, the next command would find the file under no rule.

    Linux refuses to rename a folder that has a mount on it, even a mount that a later one covers. So these come
    first, innermost first, and files still move in and out of the folders as within one file system.
    """
    folders = {above for path in protected for above in lineage(os.path.dirname(path))}
    movable = (folder for folder in folders if is_writable(os.path.dirname(folder), places) and os.path.isdir(folder))
    return sorted(movable, reverse=True)


def _masks(hidden: list[str], state: str, machine: Machine) -> Iterator[str]:
    tracked = stand_ins([path for path in hidden if not os.path.isdir(path)], state, machine)
    for path in hidden:
        if path == state:
            yield from ("--tmpfs", path, "--dir", f"{path}/{SIGN}", "--remount-ro", path)
        elif os.path.isdir(path):
            # Git would take the files of a folder that is merely empty for deleted.
            yield from ("--perms", "0000", "--tmpfs", path, "--remount-ro", path)
        else:
            # A device cannot be opened on this kind of mount, and loaders of env files pass over what is no file.
            yield from ("--ro-bind", tracked.get(path, os.devnull), path)
    if tracked:
        earlier = machine.context.env.get("GIT_CONFIG_PARAMETERS", "")
        yield from ("--setenv", "GIT_CONFIG_PARAMETERS", f"{earlier} {GIT_SETTINGS}".strip())
