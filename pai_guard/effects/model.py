"""The things that a command can do, as the rules see them.

Paths are absolute, with `..` and the symlinks that the operation follows resolved. They may hold marks
(`pai_guard.shell.marks`).
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from pai_guard.effects.options import Arguments


@dataclass(slots=True)
class Run:
    """A program starts. Command rules and users' patterns are matched against this."""

    argv: tuple[str, ...]
    program: str
    """The name under which the program tables know it: `kubectl` for `/usr/bin/oc`."""
    args: Arguments
    cwd: str
    remote: bool = False
    inert: bool = False
    """`--help` or a dry run: command rules do not apply."""
    scope: str = ""
    """The one folder that it could harm, such as git's repository. If that is disposable, no built-in rule applies."""
    on_terminal: bool = False
    """Its standard input is neither piped nor redirected."""


@dataclass(slots=True)
class Read:
    path: str
    recursive: bool = False
    reveals: Callable[[str], bool] | None = None
    """For a search or a filtered copy: whether it would give away any of this file. Asked of secret files only."""
    guessed: bool = False
    """The word was handed to a program that the guard does not know, and may be no path at all."""
    named: str = ""
    """The path before its symlinks were followed, where that differs."""
    own: bool = False
    """The same command wrote this file, from nothing secret."""


class Change(StrEnum):
    REPLACE = "replace"
    APPEND = "append"
    EDIT = "edit"
    EMPTY = "empty"
    CREATE = "create"
    """`touch`, `cp -n`: what exists stays as it is."""
    FOLDER = "folder"
    """A folder is made."""
    TEMPLATE = "template"
    """A missing file is made as a copy of its template."""
    MODE = "mode"
    """Permissions or owner."""
    TIGHTEN = "tighten"
    """Permissions that only shut other users out."""


@dataclass(slots=True)
class Write:
    path: str
    change: Change = Change.REPLACE
    recursive: bool = False
    named: str = ""


@dataclass(slots=True)
class Delete:
    path: str
    recursive: bool = False
    moved: bool = False
    """It leaves this place but lives on."""
    own: bool = False
    """The same command made it, and moved nothing of value into it."""
    globbed: bool = False
    wholesale: bool = False
    """It goes as part of a folder's whole contents (`rm -r src/*`), so even a plain file is no single delete."""
    remote: bool = False


@dataclass(slots=True)
class BulkDelete:
    """The files that a filter picks out under `root`: `find -name ... -delete`, `rsync --delete`."""

    root: str
    paths: list[str]


@dataclass(slots=True)
class Discard:
    """Git overwrites or removes uncommitted files, or drops a reference. Not judged; `undo` saves them first."""

    repository: str
    files: Callable[[], Iterable[str]] = tuple
    references: tuple[str, ...] = ()


@dataclass(slots=True)
class Sql:
    """One statement that reaches a database, without its comments."""

    statement: str


@dataclass(slots=True)
class Hazard:
    """Something that only code can recognise, such as a fork bomb. `rule` is the id of a rule in the packs."""

    rule: str
    detail: str = ""
    """The harm in concrete terms; it follows the rule's reason after a colon."""
    scope: str = ""
    """As for Run."""


Effect = Run | Read | Write | Delete | BulkDelete | Discard | Sql | Hazard


class Step(NamedTuple):
    """An effect and the command that has it."""

    effect: Effect
    part: str
    """The simple command as written."""
    line: int = 1
    """The line of the judged text on which it, or whatever started it, stands."""
    within: tuple[str, ...] = ()
    """The commands that led here, outermost first: `("npm run nuke",)`."""
