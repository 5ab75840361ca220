"""What the git commands met so far in one judgement would have changed."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from pai_guard.effects.call import Call
from pai_guard.effects.model import Change, Delete, Write
from pai_guard.effects.programs.git.pathspecs import Pathspecs

_CHANGES_CONTENT = (Change.REPLACE, Change.APPEND, Change.EDIT, Change.EMPTY)


class FileEvent(NamedTuple):
    path: str
    is_deleted: bool


class IndexEvent(NamedTuple):
    kind: Literal["stage", "unstage", "commit", "stash", "unstash"]
    root: str
    paths: Pathspecs
    untracked: bool


class NewTree(NamedTuple):
    """A work tree that `init`, `clone` or `worktree add` makes."""

    owner: str
    """The work tree whose repository it uses: itself, unless it is a linked one."""
    is_fresh: bool
    """Neither its folder nor its repository was there before."""


@dataclass
class Memory:
    trees: dict[tuple[bool, str], NewTree] = field(default_factory=dict)
    """By whether it is on another machine, and its root."""
    settings: dict[tuple[str, str], str] = field(default_factory=dict)
    """By the repository's main work tree, which is empty for the user's own settings, and the key."""
    branches: dict[str, str] = field(default_factory=dict)
    events: list[FileEvent | IndexEvent] = field(default_factory=list)
    started: set[str] = field(default_factory=set)
    diffs: dict[object, Pathspecs] = field(default_factory=dict)
    """The outputs of `git diff`, and what each covers."""
    has_moved_files: bool = False
    questions: int = 0
    _steps_seen: int = 0

    def catch_up(self, call: Call) -> None:
        """Take in what other programs have done to files since the last git command."""
        for step in call.walker.steps[self._steps_seen :]:
            effect = step.effect
            if isinstance(effect, Write) and effect.change in _CHANGES_CONTENT:
                self.events.append(FileEvent(effect.path, False))
            elif isinstance(effect, Delete) and not effect.remote:
                self.events.append(FileEvent(effect.path, True))
                self.has_moved_files |= effect.moved and not effect.own
        self._steps_seen = len(call.walker.steps)


_memories: WeakKeyDictionary[object, Memory] = WeakKeyDictionary()


def memory_of(call: Call) -> Memory:
    memory = _memories.get(call.walker) or _memories.setdefault(call.walker, Memory())
    memory.catch_up(call)
    return memory
