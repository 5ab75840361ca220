"""The words of `undo`."""

import shlex
import time
from collections.abc import Iterator

import click

from pai_guard.enforce.undo.restore import git_command
from pai_guard.machine.facts import Machine
from pai_guard.machine.restorable import Restorable, standing
from pai_guard.policy.losses import Losses
from pai_guard.printable import counted, printable
from pai_guard.store.files import StoreError
from pai_guard.store.snapshots import Entry, Shelf

_COMMAND_CHARACTERS = 80
_MOST_LISTED = 20
_OTHER_TREES = 3


def heading(entry: Entry) -> str:
    moment = time.strftime("%F %T", time.localtime(entry.time))
    return f"{entry.number}  {moment}  {printable(entry.command, _COMMAND_CHARACTERS)}"


def listing(shelf: Shelf, machine: Machine) -> list[str]:
    entries = standing(shelf.newest_first(lambda error: click.echo(f"pai-guard: {printable(str(error))}", err=True)))
    lines = [f"{heading(each)}  [{_contents(shelf, each, machine)}]{'  (undone)' * undone}" for each, undone in entries]
    return lines[::-1]


def _contents(shelf: Shelf, entry: Entry, machine: Machine) -> str:
    try:
        items, references, left_out = shelf.manifest(entry)
    except StoreError as error:
        return printable(str(error))
    paths = [item.path for item in items if item.kind != "folder"] or [item.path for item in items]
    parts = [Losses(machine).listed(paths), *(f"{each.name} at {each.target}" for each in references)]
    parts += ["more that is not saved"] if left_out else []
    return printable(", ".join(filter(None, parts)))


def elsewhere(home: str, tree: str) -> str:
    """Entries belong to the work tree in which a call started, which may not be the one that the person is in."""
    newest = (next(shelf.newest_first(), None) for shelf in Shelf.every(home))
    others = sorted((entry for entry in newest if entry and entry.tree != tree), key=lambda entry: -entry.time)
    return (
        printable(f"There are entries in {', '.join(each.tree for each in others[:_OTHER_TREES])}.") if others else ""
    )


def restored(chosen: Restorable, replaced: Entry, machine: Machine) -> Iterator[str]:
    yield heading(chosen.entry)
    items = [item for item in chosen.items if item.kind != "folder"] or chosen.items
    for item in items[:_MOST_LISTED]:
        yield printable(f"{'Removed' if item.kind == 'absent' else 'Restored'} {Losses(machine).shown(item.path)}")
    if items[_MOST_LISTED:]:
        yield f"And {counted(len(items) - _MOST_LISTED, 'more file')}."
    yield from remainder(chosen, machine)
    if items:
        yield f"`pai-guard undo {replaced.number}` takes this back."


def remainder(chosen: Restorable, machine: Machine) -> Iterator[str]:
    """What an undo does not do by itself."""
    here = machine.project.repository
    for reference in reversed(chosen.references):  # The newest stash is stored last.
        command = git_command(reference)
        if not here or reference.git_dir not in (here.git_dir, here.common_dir):
            command = f"git -C {shlex.quote(reference.git_dir.removesuffix('/.git'))} {command.removeprefix('git ')}"
        yield printable(f"To get {reference.name} back: {command}")
    if chosen.left_out:
        yield f"At least {counted(chosen.left_out, 'file')} of this call could not be saved."
