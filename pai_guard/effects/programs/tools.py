"""Compressors, archivers and comparisons."""

import os
import re
from fnmatch import fnmatchcase

from pai_guard.effects.call import Call
from pai_guard.effects.model import Change, Delete
from pai_guard.effects.roles import apply_option_roles, input_of
from pai_guard.effects.stream import Stream
from pai_guard.shell.marks import UNKNOWN, derived_from

_SUFFIXES = {"bz": ".bz2", "xz": ".xz", "zst": ".zst", "lz4": ".lz4", "brotli": ".br"}
_VARIABLE = re.compile(r"\$\{?(\w+)\}?")


def compress(call: Call) -> Stream | None:
    args = call.args
    apply_option_roles(call)
    if args.has("--list"):
        return None
    for file in args.operands:
        call.read(file, args.has("--recursive"))
    if args.has("--stdout") or not args.operands:
        return input_of(call, args.operands).through(derived_from)
    name = os.path.basename(call.argv[0])
    expands = args.has("--decompress") or "un" in name
    keeps = args.has("--keep") or (call.program == "zstd" and not args.has("--rm"))
    suffix = next((suffix for part, suffix in _SUFFIXES.items() if part in name), ".gz")
    for file in () if args.has("--output") else args.operands:
        if call.files.kind(call.path(file)) == "folder":
            if args.has("--recursive") and not keeps:
                call.emit(Delete(call.path(file), recursive=True, moved=True))
            continue
        content = call.output_of(file).through(derived_from)
        target = os.path.splitext(file)[0] if expands else file + suffix
        if not keeps:
            call.move(file, target)
        call.write(target, content=content)
    return None


def unzip(call: Call) -> Stream | None:
    args = call.args
    archive, *members = args.operands or [""]
    call.read(archive)
    if args.has("-l"):
        return None
    folder = args.value("-d") or "."
    excluded = call.argv[call.argv.index("-x") + 1 :] if "-x" in call.argv else ()
    wanted = [member for member in members if member not in excluded]
    if args.has("-p", "-c"):
        for member in wanted:
            call.guess(member)
        return call.output_of(archive).through(derived_from)
    call.write(folder, Change.FOLDER)
    for name in _zipped_files(call, archive) if args.has("-o") else ():
        target = os.path.join(folder, os.path.basename(name) if args.has("-j") else name.lstrip("/"))
        is_wanted = any(fnmatchcase(name, each) for each in wanted or "*")
        is_excluded = any(fnmatchcase(name, each) for each in excluded)
        if is_wanted and not is_excluded and call.machine.kind(call.path(target)) == "file":
            call.write(target)
    return None


def _zipped_files(call: Call, archive: str) -> list[str]:
    import zipfile

    if call.remote or call.machine.kind(call.path(archive)) != "file":
        return []
    try:
        with zipfile.ZipFile(call.path(archive)) as opened:
            return opened.namelist()
    except (OSError, ValueError, zipfile.BadZipFile):
        return []


def seven_zip(call: Call) -> None:
    switches = [word for word in call.argv[1:] if word.startswith("-")]
    action, archive, *sources = [word for word in call.argv[1:] if not word.startswith("-")] + ["", ""]
    if action in ("a", "u"):
        excluded = [switch.partition("!")[2] for switch in switches if switch.startswith("-x")]
        call.write(archive, Change.EDIT)
        for source in list(filter(None, sources)) or ["."]:
            call.read(source, recursive=True, reveals=lambda path: not _is_excluded(path, excluded))
            if "-sdel" in switches:
                call.delete(source, recursive=True)
    elif action in ("x", "e"):
        call.write(next((switch[2:] for switch in switches if switch.startswith("-o")), "."), Change.FOLDER)


def _is_excluded(path: str, patterns: list[str]) -> bool:
    return any(fnmatchcase(name, pattern) for name in path.split("/") for pattern in patterns)


def diff(call: Call) -> Stream | None:
    args = call.args
    if args.has("--brief"):
        return None
    roots = [call.path(word) for word in args.operands]

    def is_compared(path: str) -> bool:
        """A file that only one side has is just named."""
        inner = next((path[len(root) :] for root in roots if path.startswith(root + "/")), "")
        is_reached = args.has("--recursive") or inner.count("/") < 2
        is_paired = args.has("--new-file") or all(call.files.kind(root + inner) for root in roots)
        return is_reached and is_paired and not _is_excluded(inner, args.values("--exclude"))

    for word, root in zip(args.operands, roots, strict=True):
        is_folder = call.files.kind(root) == "folder"
        call.read(word, is_folder, is_compared if is_folder else None)
    return input_of(call, args.operands).through(derived_from)


def cmp(call: Call) -> None:
    for file in call.args.operands[:2] if call.args.has("--verbose") else ():
        call.read(file)


def envsubst(call: Call) -> Stream:
    def filled() -> str:
        return _VARIABLE.sub(lambda match: call.variable(match[1]) or UNKNOWN, call.stdin.text)

    return Stream(filled, call.stdin.may_hold_secret or bool(call.secret_variables()))
