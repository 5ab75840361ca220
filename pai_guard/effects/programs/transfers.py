"""Copying, moving and linking on this machine."""

import os
from collections.abc import Iterator

from pai_guard.effects.call import Call
from pai_guard.effects.model import Delete
from pai_guard.effects.stream import NOTHING, Stream


def copy(call: Call) -> Stream:
    if call.args.has("-s"):
        return link(call)
    for source, target in _with_backups(call, call.args.operands):
        call.copy(source, target, call.args.has("-r") or call.argv[0] == "ditto", _keeps_existing(call))
    return NOTHING


def move(call: Call) -> Stream:
    for source, target in _with_backups(call, call.args.operands):
        if not (_keeps_existing(call) and call.files.kind(call.path(target))):
            call.move(source, target)
    return NOTHING


def link(call: Call) -> Stream:
    operands = call.args.operands
    is_symbolic = call.args.has("-s")
    for source, target in _with_backups(call, [*operands, "."] if len(operands) == 1 else operands):
        if is_symbolic:
            call.link(call.path(source) if call.args.has("-r") else source, target)
        else:
            call.copy(source, target)  # A hard link is the same file under a name that no rule knows.
    return NOTHING


def install(call: Call) -> Stream:
    if not call.args.has("-d"):
        return copy(call)
    for word in call.args.operands:
        call.make_folder(word)
    return NOTHING


def rename(call: Call) -> Stream:
    """Where the files end up is the pattern's business; that they leave their place is sure."""
    for word in call.args.operands[not call.args.has("-e", "-E") :]:
        path = call.files.resolve(call.cwd, word, follow=False)
        if not call.remote and (kind := call.files.kind(path)):
            call.emit(Delete(path, kind == "folder", moved=True))
    return NOTHING


def pairs(call: Call, operands: list[str]) -> Iterator[tuple[str, str]]:
    """Each source with the name that it gets."""
    folder = call.args.value("-t")
    sources, target = (operands, folder) if folder else (operands[:-1], "".join(operands[-1:]))
    # For ln, -n means that a symlink to a folder is replaced rather than entered.
    follows = not (call.program == "ln" and call.args.has("-n", "-h"))
    is_folder = call.files.kind(call.files.resolve(call.cwd, target, follows)) == "folder"
    goes_inside = bool(folder) or len(sources) > 1 or (is_folder and not call.args.has("-T"))
    for source in sources:
        is_renamed_folder = not is_folder and call.files.kind(call.path(source)) == "folder"
        name = source.lstrip("/") if call.args.has("--parents") else os.path.basename(source.rstrip("/"))
        inside = goes_inside or (target.endswith("/") and not is_renamed_folder and not call.args.has("-T"))
        yield source, os.path.join(target, name) if inside else target


def _with_backups(call: Call, operands: list[str]) -> Iterator[tuple[str, str]]:
    """A backup replaces the file that has its name."""
    for source, target in pairs(call, operands):
        if call.args.has("-b", "--backup", "-S") and call.files.kind(call.path(target)) == "file":
            call.write(target + (call.args.value("-S") or "~"))
        yield source, target


def _keeps_existing(call: Call) -> bool:
    return call.args.has("-n") or any(given.value.startswith("none") for given in call.args.given("--update"))
