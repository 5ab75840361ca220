"""Cloud tools that read local files or copy them to and from storage."""

import os
import re
from fnmatch import fnmatchcase

from pai_guard.effects.call import Call
from pai_guard.effects.model import Change
from pai_guard.effects.programs.credentials import CREDENTIAL
from pai_guard.effects.roles import apply_option_roles
from pai_guard.effects.stream import Stream
from pai_guard.shell.marks import FETCHED

_FILE_PARAMETER = re.compile(r"(?:.*=)?fileb?://(.+)")
_REMOTE = re.compile(r"[\w@.-]*:")


def aws(call: Call) -> Stream | None:
    args = call.args
    call.run_effect.inert = args.operands[-1:] == ["help"]
    apply_option_roles(call)
    for match in filter(None, map(_FILE_PARAMETER.fullmatch, args.operands + [each.value for each in args.options])):
        call.read(match[1])
    return CREDENTIAL if args.has("--reveal") else None


def own_settings(call: Call) -> None:
    """Its words may be those of a command that deletes, but it reaches no cloud resource."""
    call.run_effect.inert = "delete" in call.args.operands


def transfer(call: Call) -> Stream | None:
    args = call.args
    if len(args.operands) < 2:
        return None
    *sources, target = args.operands
    is_rclone = call.program == "rclone"
    action = args.command[-1]
    recursive = is_rclone or args.has("--recursive") or action in ("sync", "rsync")
    for source in sources:
        if not _REMOTE.match(source):
            _send(call, source, recursive, removes=action in ("mv", "move"))
    prunes = args.has("--delete") or (is_rclone and action == "sync")
    if target == "-":
        return Stream(FETCHED)
    if _REMOTE.match(target):
        if prunes:
            call.hazard("cloud.mirror", target)
    elif prunes:
        _prune(call, sources[0], target)
    elif recursive:
        call.write(target, Change.FOLDER)
    else:
        is_folder = target.endswith("/") or call.files.kind(call.path(target)) == "folder"
        for source in sources:
            call.write(os.path.join(target, os.path.basename(source)) if is_folder else target, content=Stream(FETCHED))
    return None


def _send(call: Call, source: str, recursive: bool, removes: bool) -> None:
    root = call.path(source)
    call.read(source, recursive, lambda path: _is_selected(call, os.path.relpath(path, root)))
    if removes:
        call.delete(source, recursive)


def _is_selected(call: Call, name: str) -> bool:
    """The last filter that matches decides."""
    is_selected = not (call.program == "rclone" and call.args.has("--include"))
    for given in call.args.given("--exclude", "--include", "--exclude-regex"):
        if "--exclude-regex" in given.option.names:
            # Plain alternatives only: the command's own expression is never run.
            patterns = [part.strip("^$").replace(".*", "*").replace("\\", "") + "*" for part in given.value.split("|")]
        else:
            patterns = [given.value, *([f"*/{given.value}"] if call.program == "rclone" else [])]
        if any(fnmatchcase(name, pattern) for pattern in patterns):
            is_selected = "--include" in given.option.names
    return is_selected


def _prune(call: Call, source: str, target: str) -> None:
    """Whatever the source may lack is deleted from a local target."""
    root = call.path(target)
    call.write(target, Change.FOLDER)
    if call.remote or call.machine.kind(root) != "folder":
        return
    names = (entry.path[len(root) + 1 :] for entry in call.machine.walk(root) if not entry.is_dir())
    lost = [name for name in names if _is_selected(call, name) and not call.files.kind(call.path(f"{source}/{name}"))]
    call.delete_selection(target, [f"{root}/{name}" for name in lost])
