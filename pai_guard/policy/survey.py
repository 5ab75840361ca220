"""Finding the few files in a large tree whose names a path rule could match, without listing every folder anew."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pai_guard import limits
from pai_guard.machine.facts import Machine
from pai_guard.machine.git_process import Stamp, stamp

_ALWAYS_LISTED = 2000
"""So many of the nearest files are looked at each time, and a small project needs no memory."""
_MOST_KEPT = 20_000


class _Listing(NamedTuple):
    state: Stamp | None
    size: int
    notable: tuple[str, ...]
    folders: tuple[str, ...]


_kept: dict[tuple[int, str], _Listing] = {}


def notable_under(
    machine: Machine, top: str, is_notable: Callable[[str], bool], identity: int, skipped: tuple[str, ...]
) -> Iterator[str]:
    """The paths whose last name is notable, nearest first. `identity` differs whenever `is_notable` might.

    A big tree alone is no reason to refuse, so the search ends quietly.
    """
    if len(_kept) >= _MOST_KEPT:
        _kept.clear()
    waiting, seen = deque([top]), 0
    while waiting and seen < limits.SEARCHED_FILES:
        folder = waiting.popleft()
        state = stamp([folder]) if seen > _ALWAYS_LISTED else None
        listing = _kept.get((identity, folder))
        if not (listing and state and listing.state == state):
            listing = _listed(machine, folder, is_notable, state)
            if state and len(_kept) < _MOST_KEPT:
                _kept[identity, folder] = listing
        seen += listing.size
        yield from (os.path.join(folder, name) for name in listing.notable)
        waiting += (os.path.join(folder, name) for name in listing.folders if name not in skipped)


def _listed(machine: Machine, folder: str, is_notable: Callable[[str], bool], state: Stamp | None) -> _Listing:
    entries = machine.children(folder)
    notable = tuple(filter(is_notable, [entry.name for entry in entries]))
    folders = tuple([entry.name for entry in entries if entry.is_dir(follow_symlinks=False)])
    return _Listing(state, len(entries), notable, folders)
