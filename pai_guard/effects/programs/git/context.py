"""One git command, and the repository that it would work on."""

import os
import shlex
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Literal

from pai_guard.effects.call import Call
from pai_guard.effects.model import Discard, Hazard
from pai_guard.effects.programs.git.memory import IndexEvent, NewTree, memory_of
from pai_guard.effects.programs.git.pathspecs import Pathspecs
from pai_guard.errors import GitError
from pai_guard.lazy import lazy
from pai_guard.machine.facts import is_within, lineage
from pai_guard.machine.git import Repository
from pai_guard.shell.marks import NAME, UNKNOWN, is_open


class Git:
    """Making one sets the run's scope to the repository."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self.args = call.args
        self.memory = memory_of(call)
        self.new_tree: NewTree | None = None
        self.repository: Repository | None = None
        """None where there is none yet, or it is out of sight."""
        self.root = call.cwd
        if call.program.startswith("git-"):
            self.args.command.insert(0, call.program.removeprefix("git-"))
            call.run_effect.program = "git"
        self._locate()
        call.run_effect.scope = self._scope(self.owner)

    @property
    def is_out_of_sight(self) -> bool:
        return not self.new_tree and (self.call.remote or (is_open(self.root) and not self.repository))

    @lazy
    def owner(self) -> str:
        """The folder that holds the branches and history. A linked worktree shares its main one's."""
        if self.new_tree:
            return self.new_tree.owner
        return self.repository.common_dir.removesuffix("/.git") if self.repository else self.root

    @property
    def branch(self) -> str | None:
        if self.root in self.memory.branches:
            return self.memory.branches[self.root]
        with suppress(GitError):
            return self.repository.branch() if self.repository else None
        return None

    def harms_only_files(self) -> None:
        """The work tree is at stake, and not what it shares with others."""
        self.call.run_effect.scope = self._scope(self.root)

    def hazard(self, rule: str, detail: str = "") -> None:
        self.call.emit(Hazard(rule, detail, self.call.run_effect.scope))

    def save(self, files: Callable[[], Iterable[str]] = tuple, references: Iterable[str] = ()) -> None:
        if self.repository:
            self.call.emit(Discard(self.root, files, tuple(references)))

    def note(
        self, kind: Literal["stage", "unstage", "commit", "stash", "unstash"], paths: Pathspecs, untracked: bool = False
    ) -> None:
        if self.call.state.supposing is None and not self.call.remote:
            self.memory.events.append(IndexEvent(kind, self.root, paths, untracked))

    def pathspecs(self, words: Sequence[str] = (), default: str = "") -> Pathspecs:
        """With no words, the whole work tree."""
        cwd = self.call.cwd if is_within(self.call.cwd, self.root) else self.root
        return Pathspecs(words, cwd, self.root, default or self.root)

    def path_words(self, operands: Sequence[str]) -> list[str]:
        """These, and what `--pathspec-from-file` lists."""
        listing = self.args.value("--pathspec-from-file")
        if listing is None:
            return list(operands)
        self.call.read(listing)
        return [*operands, *self.call.output_of(listing).text.replace("\0", "\n").splitlines()]

    def setting(self, key: str) -> str | None:
        """`key` is spelled as `git config --list` would. Git is asked unless the command itself sets it."""
        remembered = self.memory.settings
        for value in (own_settings(self.call).get(key), remembered.get((self.owner, key)), remembered.get(("", key))):
            if value is not None:
                return value
        if self.call.remote:
            return None
        home = self.call.machine.home
        with suppress(GitError):
            return (self.repository or Repository("/", os.devnull, home)).config.get(key)
        return None

    def shown(self, path: str) -> str:
        return os.path.relpath(path, self.call.cwd if is_within(path, self.call.cwd) else self.root)

    def _locate(self) -> None:
        call = self.call
        git_dir, work_tree = (call.variable(name) for name in ("GIT_DIR", "GIT_WORK_TREE"))
        start = call.path(git_dir) if git_dir else call.cwd
        found = None if call.remote or is_open(start) else call.machine.repository(start)
        for folder in lineage(start) if self.memory.trees else ():
            if tree := self.memory.trees.get((call.remote, folder)):
                self.root, self.new_tree = folder, tree
                break
            if found and folder == found.root:
                break
        if found and not self.new_tree:
            self.root, self.repository = found.root, found
        elif git_dir and not self.new_tree:
            self.root = start
        if work_tree or (git_dir and not (found and found.is_bare) and not is_open(start)):
            self.root = call.path(work_tree or ".")
            if self.repository and self.root != self.repository.root:
                self.repository = Repository(self.root, self.repository.git_dir, call.machine.home)

    def _scope(self, folder: str) -> str:
        tree = self.memory.trees.get((self.call.remote, folder))
        if tree and tree.is_fresh and not self.memory.has_moved_files:
            return f"{self.call.machine.temp_folders[0]}/{NAME}"  # What the command made is as disposable as that.
        return "" if self.call.remote else folder


def own_settings(call: Call) -> dict[str, str]:
    """Those of `-c` and the GIT_CONFIG_* variables."""
    pairs: list[tuple[str, str]] = []
    if call.variable("GIT_CONFIG_COUNT"):
        while key := call.variable(f"GIT_CONFIG_KEY_{len(pairs)}"):
            pairs.append((key, call.variable(f"GIT_CONFIG_VALUE_{len(pairs)}") or ""))
    if parameters := call.variable("GIT_CONFIG_PARAMETERS"):
        with suppress(ValueError):
            for key, equals, value in (word.partition("=") for word in shlex.split(parameters)):
                pairs.append((key, value if equals else "true"))
    return {canonical_key(key): value for key, value in pairs if key != UNKNOWN}


def canonical_key(key: str) -> str:
    """Only the middle part of `section.subsection.name` keeps its case."""
    first, *rest = key.split(".")
    return ".".join([first.lower(), *rest[:-1], *map(str.lower, rest[-1:])])


def is_false(value: str | None) -> bool:
    return value is not None and value.lower() in ("false", "no", "off", "0", "")
