"""Walking a tree the way that `find` and its kin would."""

import os
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pai_guard import limits
from pai_guard.effects.call import Call
from pai_guard.machine.facts import Kind, is_within
from pai_guard.shell.marks import UNKNOWN, is_open


class Found(NamedTuple):
    word: str
    """As the program would print it."""
    path: str
    kind: Kind
    depth: int

    @property
    def name(self) -> str:
        return self.word.rstrip("/").rpartition("/")[2] or "/"


def tree(
    call: Call, root: str, enters: Callable[[Found], bool] = lambda found: True, follows: bool = False
) -> Iterator[Found]:
    """The root and all below it. `enters` is asked after a folder has been yielded. `follows` goes through symlinks.

    Where the tree cannot be seen, or goes on past the limit, one unknown item stands for the rest.
    """
    path = call.files.resolve(call.cwd, root, follow=follows or call.args.has("-H"))
    unknown = Found(os.path.join(root, UNKNOWN), os.path.join(path, UNKNOWN), "file", 1)
    if call.remote or is_open(path):
        yield unknown
        return
    kind = call.files.kind(path)
    waiting = [Found(root, path, kind, 0)] if kind else []
    followed = set()
    for _ in range(limits.SEARCHED_FILES):
        if not waiting:
            return
        found = waiting.pop()
        if follows and found.kind == "link":
            target = call.path(found.path)
            if call.files.kind(target) == "folder" and target not in followed and not is_within(path, target):
                followed.add(target)
                found = found._replace(path=target, kind="folder")
        yield found
        if found.kind == "folder" and enters(found):
            word, folder = found.word.removesuffix("/"), found.path.removesuffix("/")
            children = sorted(call.files.entries_in(found.path).items(), reverse=True)
            waiting += (Found(f"{word}/{name}", f"{folder}/{name}", kind, found.depth + 1) for name, kind in children)
    yield unknown


def lines_of(items: list[Found], ending: str = "\n") -> str:
    return "".join(found.word + ending for found in items)
