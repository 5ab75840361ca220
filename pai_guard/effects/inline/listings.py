"""The verbs that list files: globs, a folder's children and walks."""

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import islice

from pai_guard.effects.inline.script import Use, Verb
from pai_guard.effects.inline.values import LONGEST_LIST, PathText, Value
from pai_guard.machine.facts import Entry
from pai_guard.shell.marks import NAME, UNKNOWN, is_known

_OTHER_PEOPLES_FILES = (".git", "node_modules", "site-packages")
_SAMPLED_FOLDERS = 2_000


def _folders(use: Use, top: str) -> Iterator[tuple[str, list[str], list[str]]]:
    """What `os.walk` yields, nearest first."""
    waiting = [top]
    for folder in waiting:
        entries = use.call.machine.children(use.call.path(folder))
        waiting += [os.path.join(folder, entry.name) for entry in entries if _is_entered(entry)]
        files = [entry.name for entry in entries if not entry.is_dir(follow_symlinks=False)]
        yield folder, [entry.name for entry in entries if entry.is_dir(follow_symlinks=False)], files


def _is_entered(entry: Entry) -> bool:
    return entry.is_dir(follow_symlinks=False) and entry.name not in _OTHER_PEOPLES_FILES


def _one_of_each_kind(names: list[str]) -> list[str]:
    """Enough to meet each sort of secret: by extension, or by whole name where that is what tells."""
    return list({name if name[0] == "." else os.path.splitext(name)[1] or name: name for name in names}.values())


def _walk(use: Use) -> Value:
    script, top = use.script, use.text(0, "top")
    if use.call.remote or not is_known(top):
        return UNKNOWN
    if not (script.deletes or script.reads) or use.call.machine.kind(use.call.path(top)) != "folder":
        return [[os.path.join(top, NAME), [NAME], [NAME]]]
    rows: list[Value] = []
    # A delete must be seen whole, and one row too many makes the result unknown.
    for folder, folders, files in islice(_folders(use, top), LONGEST_LIST + 1 if script.deletes else _SAMPLED_FOLDERS):
        files = files if script.deletes else _one_of_each_kind(files)
        script.note_found(top, [os.path.join(folder, name) for name in files])
        rows.append([PathText(folder) if isinstance(use.value(0), PathText) else folder, [*folders], [*files]])
    return rows


def _sample(use: Use, top: str, name_pattern: str, hidden: bool) -> Iterator[str]:
    for folder, _, files in islice(_folders(use, top), _SAMPLED_FOLDERS):
        names = [name for name in files if fnmatchcase(name, name_pattern) and (hidden or name[0] != ".")]
        yield from (os.path.join(folder, name) for name in _one_of_each_kind(names))


def _matches(use: Use, pattern: str, hidden: bool) -> list[str]:
    call, script = use.call, use.script
    if not is_known(pattern) or call.remote:
        return [re.sub(r"\*+", UNKNOWN, pattern)]
    if "**" not in pattern:
        return call.files.glob(call.cwd, pattern, dotglob=hidden)
    top, name = os.path.dirname(pattern.partition("*")[0]) or ".", os.path.basename(pattern)
    if script.deletes:
        paths = call.files.glob(call.cwd, pattern, globstar=True, dotglob=hidden)
    else:
        paths = list(islice(_sample(use, top, name, hidden or name[:1] == "."), LONGEST_LIST)) if script.reads else []
    script.note_found(top, paths)
    return paths if paths or script.deletes else [re.sub(r"\*+", NAME, pattern)]


def _glob(use: Use, between: str = "") -> Value:
    pattern = use.text(0, "pathname")
    is_method = isinstance(use.value(0), PathText) and len(use.arguments) > 1
    if is_method:
        pattern = os.path.join(pattern, between, use.text(1)).removeprefix("./")
    # Unlike the shell's and the glob module's, pathlib's wildcards match hidden names.
    return [PathText(path) for path in _matches(use, pattern, hidden=is_method)]


def _children(use: Use) -> list[str]:
    folder = use.path if use.arguments else "."
    if not is_known(folder) or use.call.remote:
        return [os.path.join(folder, UNKNOWN)]
    patterns = (os.path.join(folder, name) for name in ("*", ".[!.]*"))
    return [path for pattern in patterns for path in use.call.glob(pattern)]


LISTINGS: dict[str, Verb] = {
    "walk": _walk,
    "glob": _glob,
    "glob-below": lambda use: _glob(use, "**"),
    "children": lambda use: [PathText(path) for path in _children(use)],
    "child-names": lambda use: [os.path.basename(path) for path in _children(use)],
}
