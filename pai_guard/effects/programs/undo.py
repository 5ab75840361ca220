"""An agent's `pai-guard undo` and `pai-guard trash`, as the reads, writes and deletes that they make."""

from pai_guard.effects.call import Call
from pai_guard.effects.model import Change, Delete, Effect, Run, Write
from pai_guard.errors import GuardError
from pai_guard.machine.restorable import choose, is_part_of_project, tree_at
from pai_guard.shell.marks import is_known
from pai_guard.store.snapshots import Shelf


def undo(call: Call) -> None:
    if call.remote or call.args.has("--list"):
        return
    word = next(iter(call.args.operands), None)
    follows_another = word is None and sum(_restores(step.effect) for step in call.walker.steps) > 1
    home = call.machine.home
    if follows_another or not is_known(f"{word}{call.cwd}") or call.path(call.variable("HOME") or home) != home:
        if not call.args.has("--diff"):  # A diff withholds secrets by itself.
            call.hazard("undo.unknown-entry")
        return
    try:
        chosen = choose(Shelf.of(home, tree_at(call.machine, call.cwd)), home, word)
    except GuardError:
        return  # The command fails in the same way, and says why.
    for item in chosen.items if chosen else ():
        if call.args.has("--diff"):
            call.read(item.path if item.kind in ("file", "absent") else "")
        elif item.kind == "absent":
            call.emit(Delete(item.path))
        else:
            call.emit(Write(item.path, Change.FOLDER if item.kind == "folder" else Change.REPLACE))


def _restores(effect: Effect) -> bool:
    if not isinstance(effect, Run) or effect.inert or effect.program != "pai-guard":
        return False
    return effect.args.command == ["undo"] and not effect.args.has("--list", "--diff")


def trash(call: Call) -> None:
    """It keeps what it is given, so this is a move. A path that is not known here, the command judges as it runs."""
    for word in () if call.remote else call.args.operands:
        path = call.files.resolve(call.cwd, word, follow=False)
        if is_known(path):
            if not is_part_of_project(call.machine, path):
                call.hazard("undo.trash-outside", path)
            else:
                call.emit(Delete(path, call.files.kind(path) == "folder", moved=True))
