"""Where a work tree's state is kept.

Goals, ratings and learnings are in `.pi/pai/`. Loops and Ralph runs decide what runs and what may be written, so they
are in the user's state folder, where a clone cannot bring them along.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import NamedTuple

from pai_guard.errors import GuardError
from pai_guard.locations import state_folder
from pai_guard.machine.work_tree import PLANS_FOLDER, STATE_FOLDER, work_tree
from pai_guard.printable import printable
from pai_guard.store.files import StoreError, make_private_folder, replace_file, reporting

LONGEST_TEXT = 20_000


class Project(NamedTuple):
    root: str
    home: str

    @classmethod
    def around(cls, folder: str, home: str) -> "Project":
        return cls(work_tree(folder, home), home)

    @property
    def folder(self) -> str:
        return os.path.join(self.root, STATE_FOLDER)

    @property
    def plans_folder(self) -> str:
        return os.path.join(self.root, PLANS_FOLDER)

    def relative(self, path: str) -> str:
        """A path outside the project stays absolute."""
        return path.removeprefix(f"{self.root}/")

    def file(self, name: str) -> str:
        """A path in `.pi/pai/`. Call `prepare` before writing to it."""
        path = os.path.join(self.folder, name)
        _refuse_links(self.folder, path)
        if os.path.exists(self.folder):
            self._refuse_linked_parent()
        return path

    def protected(self, name: str) -> str:
        """A path in this work tree's part of the user's state folder."""
        key = f"{os.path.basename(self.root)[:40]}-{sha256(os.fsencode(self.root)).hexdigest()[:16]}"
        return os.path.join(state_folder(self.home), "trees", key, name)

    def prepare(self) -> None:
        """Make `.pi/pai/`, hidden from git."""
        ignore = self.file(".gitignore")
        if not os.path.exists(ignore):
            self._refuse_linked_parent()
            with reporting("write", self.folder):
                os.makedirs(os.path.dirname(self.folder), exist_ok=True)
                make_private_folder(self.folder)
            replace_file(ignore, b"*\n")

    def _refuse_linked_parent(self) -> None:
        """The home folder's `.pi` is no clone's, and is often a link into a repository of dotfiles."""
        if os.path.islink(parent := os.path.dirname(self.folder)) and self.root != os.path.realpath(self.home):
            _refuse_links(parent)


def _refuse_links(*paths: str) -> None:
    """A clone could aim one at any file of the user's."""
    if link := next(filter(os.path.islink, paths), None):
        raise StoreError(f"{link} is a symbolic link, and state is never kept behind one.", "Remove it.")


@contextmanager
def understanding(path: str) -> Iterator[None]:
    """Reports valid JSON of the wrong shape as the store reports invalid JSON."""
    try:
        yield
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise StoreError(f"{path} is damaged, and was left as it is.", "Repair it, or move the file away.") from error


def checked_text(text: str, what: str, limit: int = LONGEST_TEXT) -> str:
    if not (text := text.strip()):
        raise GuardError(f"Give the text of the {what}.")
    if len(text) > limit:
        raise GuardError(f"The {what} is longer than {limit:,} characters: '{printable(text, 40)}'.")
    return text
