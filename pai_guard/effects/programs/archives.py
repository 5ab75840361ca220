"""`tar` and `zip`."""

import os
import tarfile
from collections.abc import Iterator
from itertools import islice

from pai_guard import limits
from pai_guard.effects.call import Call
from pai_guard.effects.model import Change
from pai_guard.effects.options import Arguments, parse_arguments
from pai_guard.effects.programs.ignoring import glob_reaches, ignored_by_git
from pai_guard.effects.programs.listing import tree
from pai_guard.effects.roles import apply_option_roles
from pai_guard.effects.stream import OPAQUE, Stream
from pai_guard.shell.marks import UNKNOWN
from pai_guard.shell.patterns import matcher

_LARGEST_LISTED_ARCHIVE = 20_000_000
_MOST_LISTED_FILES = limits.SEARCHED_FILES // 10


class _Packed(Stream):
    """An archive on its way down a pipe."""

    def __init__(self, call: Call, members: list[tuple[str, str]]) -> None:
        super().__init__(UNKNOWN)
        self._call = call
        self._members = members
        self.excluded = call.args.values("--exclude")

    def names(self) -> Iterator[str]:
        for folder, member in self._members:
            root = os.path.join(folder, member)
            yield from (member + found.word[len(root) :] for found in tree(self._call, root) if found.kind != "folder")


def tar(call: Call) -> Stream:
    words = _with_dashes(call)
    args = call.run_effect.args = parse_arguments(words, call.entry)
    apply_option_roles(call)
    archive = args.value("-f") or "-"
    if args.has("-c", "-r", "-u"):
        call.write(archive, Change.REPLACE if args.has("-c") else Change.EDIT)
        members = _members(call, words)
        for folder, member in members:
            _pack(call, args, folder, member)
        return _Packed(call, members)
    if args.has("--delete", "-A"):
        call.write(archive, Change.EDIT)
    else:
        call.read(archive)
    if args.has("-x") and not args.has("-O"):
        _unpack(call, args, archive)
    return OPAQUE


def _with_dashes(call: Call) -> list[str]:
    """In the old form, `tar czf OUT`, each letter that takes a value takes the next word."""
    first, *rest = call.argv[1:] or ("-",)
    if first.startswith("-"):
        return [first, *rest]
    words = []
    for letter in first:
        option = call.entry.options.get(f"-{letter}")
        words += [f"-{letter}", *([rest.pop(0)] if option and option.values and rest else [])]
    return words + rest


def _members(call: Call, words: list[str]) -> list[tuple[str, str]]:
    """Each name with the folder that the -C options before it lead to."""
    changes = [place for place, word in enumerate(words) if word.startswith(("-C", "--directory"))]
    members, folder = [], ""
    for start, end in zip([0, *changes], [*changes, len(words)], strict=True):
        args = parse_arguments(words[start:end], call.entry)
        folder = os.path.join(folder, *args.values("-C"))
        listed = [
            name for file in args.values("-T") for name in call.output_of(file).text.replace("\0", "\n").split("\n")
        ]
        members += [(folder, name) for name in args.operands + listed if name]
    return members


def _pack(call: Call, args: Arguments, folder: str, member: str) -> None:
    word = os.path.join(folder, member)
    excluded = args.values("--exclude") + [
        line for file in args.values("-X") for line in call.output_of(file).text.split()
    ]

    def reveals(path: str) -> bool:
        name = os.path.normpath(os.path.join(member, os.path.relpath(path, call.path(word))))
        if any(glob_reaches(glob, name) for glob in excluded):
            return False
        return not (args.has("--exclude-vcs-ignores") and ignored_by_git(call, [path]))

    call.read(word, not args.has("--no-recursion"), reveals)
    if args.has("--remove-files"):
        call.delete(word, recursive=True)


def _unpack(call: Call, args: Arguments, archive: str) -> None:
    folder = os.path.join(".", *args.values("-C"))
    call.write(folder, Change.FOLDER)
    stripped = args.value("--strip-components") or "0"
    excluded = args.values("--exclude") + (call.stdin.excluded if isinstance(call.stdin, _Packed) else [])
    for name in _archived_files(call, archive):
        is_wanted = not args.operands or any(glob_reaches(wanted, os.path.normpath(name)) for wanted in args.operands)
        is_wanted = is_wanted and not any(glob_reaches(glob, os.path.normpath(name)) for glob in excluded)
        kept = name.lstrip("/").split("/")[int(stripped) if stripped.isdecimal() else 0 :]
        target = os.path.join(folder, *kept)
        if is_wanted and kept and not args.has("-k") and call.machine.kind(call.path(target)) == "file":
            call.write(target)


def _archived_files(call: Call, archive: str) -> list[str]:
    if archive == "-" and isinstance(call.stdin, _Packed):
        return list(islice(call.stdin.names(), _MOST_LISTED_FILES))
    path = call.stdin.file if archive == "-" else call.path(archive)
    if call.remote or call.machine.kind(path) != "file" or os.path.getsize(path) > _LARGEST_LISTED_ARCHIVE:
        return []
    try:
        with tarfile.open(path) as members:
            return [member.name for member in islice(members, _MOST_LISTED_FILES) if not member.isdir()]
    except (tarfile.TarError, OSError, EOFError):
        return []


def zip_files(call: Call) -> Stream:
    # -x and -i take every word up to the next option.
    lists: dict[str, list[str]] = {"-x": [], "-i": [], "": []}
    current = ""
    for word in call.argv[1:]:
        if word.startswith("-") and word != "-":
            name, _, value = word.partition("=")
            current = {"-x": "-x", "--exclude": "-x", "-i": "-i", "--include": "-i"}.get(name, "")
            lists[current].append(value if current else word)
        else:
            lists[current].append(word)
    args = parse_arguments(lists[""], call.entry)
    archive, *members = args.operands or ["-"]
    call.write(archive, Change.EDIT)
    if args.has("-@"):
        members += call.stdin.text.splitlines()
    for member in () if args.has("-d") else members:

        def reveals(path: str, member: str = member) -> bool:
            name = os.path.normpath(os.path.join(member, os.path.relpath(path, call.path(member))))
            hits = {key: any(matcher(glob.removeprefix("./"))(name) for glob in lists[key]) for key in ("-x", "-i")}
            return not hits["-x"] and (hits["-i"] or not lists["-i"])

        call.read(member, args.has("-r"), reveals)
        if args.has("-m"):
            call.delete(member, args.has("-r"))
    return OPAQUE
