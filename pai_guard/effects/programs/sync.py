"""`rsync` and `scp`, whose ends may be on another machine."""

import os
import re

from pai_guard.effects.call import Call
from pai_guard.effects.model import Change
from pai_guard.effects.programs.ignoring import glob_reaches, ignored_by_git
from pai_guard.effects.programs.listing import Found, tree
from pai_guard.effects.programs.transfers import pairs
from pai_guard.effects.stream import OPAQUE, Stream
from pai_guard.shell.marks import is_known

_REMOTE = re.compile(r"[^/]+:")
_FILTER = re.compile(r"(-|\+|exclude|include)[ _](.+)")


def scp(call: Call) -> Stream:
    is_upload = bool(_REMOTE.match("".join(call.args.operands[-1:])))
    for source, target in pairs(
        call, [_without_host(word) for word in call.args.operands[:-1]] + call.args.operands[-1:]
    ):
        if source not in call.args.operands:
            call.write("" if is_upload else target, Change.FOLDER if call.args.has("-r") else Change.REPLACE)
        elif is_upload:
            call.read(source, call.args.has("-r"))
        else:
            call.copy(source, target, call.args.has("-r"))
    return OPAQUE


def _without_host(word: str) -> str:
    return word.partition(":")[2] if _REMOTE.match(word) else word


def rsync(call: Call) -> Stream:
    args = call.args
    *sources, target = args.operands or [""]
    filters = _Filters(call)
    call.write(args.value("--log-file") or "", Change.APPEND)
    for source in sources:
        # A trailing slash sends the folder's contents rather than the folder.
        name = "" if source.endswith(("/", "/.")) or source == "." else os.path.basename(_without_host(source))
        if args.has("-R"):
            name = _without_host(source).rpartition("/./")[2].strip("/")
        origin = "" if _REMOTE.match(source) else call.path(source)

        def is_sent(path: str, name: str = name, origin: str = origin) -> bool:
            return filters.lets_through(os.path.normpath(os.path.join(name, os.path.relpath(path, origin))), path)

        if origin:
            call.read(source, args.has("-r"), is_sent)
        leaves = origin and args.has("--remove-source-files")
        leaving = [found.path for found in _files(call, source) if is_sent(found.path)] if leaves else []
        if leaving and _REMOTE.match(target):
            call.delete_selection(source, leaving)
        if not _REMOTE.match(target) and not call.remote:
            is_file = call.files.kind(origin) == "file" and len(sources) == 1 and not target.endswith("/")
            is_file = is_file and not args.has("-R")
            keeps_name = is_file and call.files.kind(call.path(target)) != "folder"
            place = target if keeps_name else os.path.join(target, name)
            _receive(call, origin, place, name, filters)
            for path in leaving:
                call.move(path, place + path[len(origin) :])
    return OPAQUE


def _receive(call: Call, origin: str, target: str, name: str, filters: "_Filters") -> None:
    """`origin` is empty where it lies on another machine, and may then hold anything or nothing."""
    destination = call.path(target)
    is_folder = call.files.kind(origin or destination) == "folder"
    if not call.files.kind(destination):
        call.make_folder(target) if is_folder else call.write(target)
        return
    if call.files.kind(destination) == "file":
        if filters.lets_through(name or os.path.basename(target), destination):
            call.write(target, Change.CREATE if call.args.has("--ignore-existing") else Change.REPLACE)
        return
    deletes = call.args.has("--delete", "--delete-excluded") and call.args.has("-r", "-d")
    call.write(target, Change.FOLDER)
    gone = []
    for found in _files(call, os.path.join(target, "")):
        relative = found.path[len(destination) :]
        is_covered = filters.lets_through(os.path.normpath(f"./{name}{relative}"), found.path)
        if is_covered and origin and call.files.kind(origin + relative) and is_known(relative):
            call.write(found.word, Change.CREATE if call.args.has("--ignore-existing") else Change.REPLACE)
        elif deletes and (is_covered or call.args.has("--delete-excluded")):
            gone.append(found.path)
    call.delete_selection(target, gone)


def _files(call: Call, root: str) -> list[Found]:
    return [found for found in tree(call, root) if found.kind != "folder"]


class _Filters:
    def __init__(self, call: Call) -> None:
        self._call = call
        self._rules: list[tuple[bool, str]] = []
        self._follows_git = False
        for given in call.args.given("--exclude", "--include", "--exclude-from", "--include-from", "-f"):
            name, value = given.option.names[-1], given.value
            if name.endswith("-from"):
                lines = call.output_of(value).text.splitlines()
                self._rules += [("include" in name, line) for line in lines if line and line[0] not in "#;"]
            elif name != "--filter":
                self._rules.append((name == "--include", value))
            elif rule := _FILTER.fullmatch(value):
                self._rules.append((rule[1] in ("+", "include"), rule[2]))
            self._follows_git = self._follows_git or (name == "--filter" and ".gitignore" in value)

    def lets_through(self, relative: str, path: str) -> bool:
        for includes, glob in self._rules:
            # `--include '*/'` opens the folders, not the files in them.
            if not (includes and glob.endswith("/")) and glob_reaches(glob, relative):
                return includes
        return not (self._follows_git and ignored_by_git(self._call, [path]))
