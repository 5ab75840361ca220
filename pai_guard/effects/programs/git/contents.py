"""The subcommands that print or pack what files hold."""

import os
import re
from collections.abc import Callable

from pai_guard import limits
from pai_guard.effects.call import Call
from pai_guard.effects.model import Read
from pai_guard.effects.programs.git.context import Git
from pai_guard.effects.programs.git.listings import answer, changed_names
from pai_guard.effects.programs.git.pathspecs import Pathspecs
from pai_guard.effects.programs.search import Search
from pai_guard.effects.roles import apply_option_roles
from pai_guard.effects.stream import Stream
from pai_guard.errors import GitError
from pai_guard.machine.git import Repository
from pai_guard.shell.marks import UNKNOWN, is_known

_OBJECT_PATH = re.compile(r"(?::[0-3](?=:)|(?:[^:{]|\{[^}]*\})*):(?![!^(/])(.+)")
_PATCH = ("-p", "-U", "--patch-with-stat", "--patch-with-raw", "--word-diff", "--color-words", "--cc", "--binary")
_SUMMARY = ("--stat", "--numstat", "--shortstat", "--dirstat", "--summary", "--compact-summary", "--raw")
_NO_PATCH = ("--name-only", "--name-status", "--no-patch", "--quiet")


def diff(call: Call) -> Stream | None:
    args = call.args
    if args.has("--no-index"):
        apply_option_roles(call)
        for word in args.operands if _prints_patch(call, True) else ():
            call.read(word, recursive=True)
        return None
    _show_changes(call, by_default=True)
    if args.has("--name-only"):
        return changed_names(Git(call))
    git, output = Git(call), Stream(UNKNOWN)
    git.memory.diffs[output] = git.pathspecs([word for word in args.operands if call.files.kind(call.path(word))])
    return output


def log(call: Call) -> None:
    _show_changes(call, by_default=False)
    for lines in call.args.values("-L"):
        call.read(lines.rpartition(":")[2])


def show(call: Call) -> Stream | None:
    _show_changes(call, by_default=True)
    objects = call.args.operands[: call.args.dashes]
    return _blob(Git(call), objects[0]) if len(objects) == 1 and _OBJECT_PATH.fullmatch(objects[0]) else None


def cat_file(call: Call) -> Stream | None:
    args = call.args
    if args.has("-e", "-t", "-s", "--batch-check"):
        return None
    git = Git(call)
    objects = call.stdin.text.splitlines() if args.has("--batch") and call.stdin.is_literal else args.operands[-1:]
    _read_objects(git, objects)
    return _blob(git, objects[0]) if args.operands and _OBJECT_PATH.fullmatch(objects[0]) else None


def hash_object(call: Call) -> None:
    for word in call.args.operands if call.args.has("-w") else ():
        call.read(word)


def grep(call: Call) -> None:
    git, args = Git(call), call.args
    apply_option_roles(call)
    if args.has("-q", "-l", "-L", "-c"):
        return
    words = args.operands[not args.has("-e", "-f") :]
    if args.dashes is not None:
        words = args.operands[max(args.dashes, len(args.operands) - len(words)) :]
    else:
        words = [word for word in words if "*" in word or word[:1] == ":" or call.files.kind(call.path(word))]
    paths = git.pathspecs(words, call.cwd)
    search = Search(call, "F" if args.has("-F") else "E" if args.has("-E", "-P") else "G")
    sees_ignored = args.has("--no-exclude-standard") or (args.has("--no-index") and not args.has("--exclude-standard"))

    def reveals(path: str) -> bool:
        return search.prints_from(path) and (sees_ignored or _is_seen(git, path, args.has("--untracked", "--no-index")))

    read_named(git, paths, patterns=False)
    _read_folders(git, paths, reveals)


def archive(call: Call) -> None:
    git = Git(call)
    apply_option_roles(call)
    if call.args.operands and not call.args.has("--remote"):
        paths = git.pathspecs(call.args.operands[1:], call.cwd)
        read_named(git, paths)
        _read_folders(git, paths, lambda path: _is_seen(git, path, untracked=False))


def read_named(git: Git, paths: Pathspecs, patterns: bool = True) -> None:
    """Git stores a symlink itself, so a last one is not followed."""
    call = git.call
    for spec in () if call.remote else paths.named:
        if not spec.is_pattern:
            path = call.files.resolve(call.cwd, spec.path, follow=False)
            call.emit(Read(path, own=call.files.is_own(path)))
        elif patterns:
            # `.env*` names a secret; `*`, which only happens to cover one, does not.
            call.emit(Read(spec.path.rstrip("*")))


def _prints_patch(call: Call, by_default: bool) -> bool:
    args = call.args
    return not args.has(*_NO_PATCH) and (args.has(*_PATCH) or (by_default and not args.has(*_SUMMARY)))


def _show_changes(call: Call, by_default: bool) -> None:
    apply_option_roles(call)
    words = call.args.operands
    objects = [word for word in words[: call.args.dashes] if ":" in word and _OBJECT_PATH.fullmatch(word)]
    if objects and (by_default or _prints_patch(call, by_default)):
        _read_objects(Git(call), objects)
    if len(objects) < len(words) and _prints_patch(call, by_default):
        git = Git(call)
        read_named(git, git.pathspecs([word for word in words if word not in objects]))


def _read_objects(git: Git, objects: list[str]) -> None:
    """`REV:path` starts from the root, and `REV:./path` from the current folder."""
    for name in () if git.call.remote else objects:
        if match := _OBJECT_PATH.fullmatch(name):
            start = git.call.cwd if match[1].startswith(("./", "../")) else git.root
            git.call.emit(Read(os.path.normpath(os.path.join(start, match[1]))))


def _read_folders(git: Git, paths: Pathspecs, reveals: Callable[[str], bool]) -> None:
    for base in paths.bases:
        if git.call.files.kind(base) == "folder":
            git.call.read(base, recursive=True, reveals=lambda path: path in paths and reveals(path))


def _is_seen(git: Git, path: str, untracked: bool) -> bool:
    try:
        repository = git.repository
        return bool(repository and (repository.visible_files if untracked else repository.tracked)(path))
    except GitError:
        return True


def _blob(git: Git, name: str) -> Stream:
    def text(repository: Repository) -> str:
        revision, _, path = name.rpartition(":")
        blob = f"{revision}:{repository.relative(git.call.path(path))}" if path.startswith(("./", "../")) else name
        if not is_known(blob) or int(repository.ask("cat-file", "-s", "--", blob)) > limits.FILE_BYTES:
            return UNKNOWN
        content = repository.ask("cat-file", "blob", "--", blob)
        return UNKNOWN if "\0" in content else content

    return answer(git, text)
