"""The uncommitted changes of a work tree, as they would stand by this point of the command."""

import os
from collections.abc import Iterable
from enum import Flag, auto

from pai_guard.effects.programs.git.context import Git
from pai_guard.effects.programs.git.memory import FileEvent, IndexEvent
from pai_guard.effects.programs.git.pathspecs import Pathspecs
from pai_guard.errors import GitError
from pai_guard.machine.facts import is_within
from pai_guard.machine.git import Change, Repository
from pai_guard.printable import counted

_SCOPED_QUESTIONS = 4
_MOST_PATHSPECS = 100
_MOST_LISTED = 3


class Work(Flag):
    STAGED = auto()
    UNSTAGED = auto()
    UNTRACKED = auto()
    CONFLICT = auto()
    IGNORED = auto()
    TRACKED = STAGED | UNSTAGED


def judge_discard(git: Git, paths: Pathspecs, lost: Work, source: str | None = None) -> None:
    """Git throws away these kinds of work, and the untracked files that the `source` revision has its own of."""
    git.harms_only_files()
    save_changes(git, paths, lost, source)
    if git.is_out_of_sight:
        git.hazard("git.discard", "the guard cannot see that repository, so it cannot tell which")
        return
    try:
        files = _affected(git, _replayed(git, paths, _on_disk(git, paths, lost, source)), lost, source)
    except GitError as error:
        git.hazard("git.discard", f"the guard cannot tell which. {error}")
        return
    if files:
        git.hazard("git.discard", described(git, files))


def save_changes(git: Git, paths: Pathspecs, lost: Work, source: str | None = None) -> None:
    """Undo goes by the disk alone: a stash or commit earlier in the command may yet fail."""
    git.save(lambda: _affected(git, _on_disk(git, paths, lost, source), lost | Work.CONFLICT, source))


def described(git: Git, files: list[str]) -> str:
    rest = f" and {counted(len(files) - _MOST_LISTED, 'more file')}" if len(files) > _MOST_LISTED else ""
    return f"those in {', '.join(map(git.shown, files[:_MOST_LISTED]))}{rest}"


def _affected(git: Git, work: dict[str, Work], lost: Work, source: str | None) -> list[str]:
    in_the_way = [path for path, kinds in work.items() if kinds & Work.UNTRACKED]
    held = _files_of(git.repository, source) if git.repository and source and in_the_way else set()
    return [path for path, kinds in work.items() if kinds & lost or (kinds & Work.UNTRACKED and path in held)]


def _files_of(repository: Repository, revision: str) -> set[str]:
    commit = repository.commit(revision)
    return set(repository.names("ls-tree", "-r", "-z", "--name-only", commit)) if commit else set()


def _on_disk(git: Git, paths: Pathspecs, lost: Work, source: str | None) -> dict[str, Work]:
    repository = git.repository
    if not repository or repository.is_bare:
        return {}
    events = git.memory.events
    if not events and not any(map(os.path.lexists, paths.bases)):
        return {}
    # A loop over many files gets one answer for the whole tree, and not a process for each.
    git.memory.questions += 1
    is_scoped = git.memory.questions <= _SCOPED_QUESTIONS and len(paths.included) <= _MOST_PATHSPECS
    untracked = bool(source or events or lost & (Work.UNTRACKED | Work.IGNORED))
    changes = repository.changes(paths.for_git if is_scoped else [], untracked, bool(lost & Work.IGNORED))
    return {path: _kinds(changes[path]) for path in paths.among(changes) if os.path.lexists(path)}


def _kinds(change: Change) -> Work:
    code = change.staged + change.unstaged
    if "U" in code or code == "AA":
        return Work.CONFLICT
    if code in ("??", "!!"):
        return Work.UNTRACKED if code == "??" else Work.IGNORED
    return (Work.STAGED if change.staged in "MAT" else Work(0)) | (
        Work.UNSTAGED if change.unstaged in "MAT" else Work(0)
    )


def _replayed(git: Git, paths: Pathspecs, work: dict[str, Work]) -> dict[str, Work]:
    stashes: list[dict[str, Work]] = []
    for event in git.memory.events:
        if isinstance(event, FileEvent):
            if event.is_deleted:
                _forget(work, event.path)
            elif event.path in paths and is_within(event.path, git.root):
                work[event.path] = work.get(event.path, Work(0)) | _kind_when_written(git, event.path, work)
        elif event.root != git.root:
            continue
        elif event.kind == "unstash":
            work |= stashes.pop() if stashes else {}
        else:
            stashes += [dict(work)] if event.kind == "stash" else []
            work |= {path: _after(event, work[path]) for path in event.paths.among(work)}
    return work


def _forget(work: dict[str, Work], deleted: str) -> None:
    gone: Iterable[str] = [deleted]
    if os.path.isdir(deleted):
        gone = [path for path in work if is_within(path, deleted)]
    for path in gone:
        work[path] = work.get(path, Work(0)) & Work.STAGED


def _kind_when_written(git: Git, path: str, work: dict[str, Work]) -> Work:
    if path in work:
        return Work.UNTRACKED if work[path] & Work.UNTRACKED else Work.UNSTAGED
    # In a tree that is yet to be made, there is no telling which files are tracked.
    if git.repository is None or git.repository.tracks(path):
        return Work.UNSTAGED
    return Work(0) if git.repository.ignored([path]) else Work.UNTRACKED


def _after(event: IndexEvent, kinds: Work) -> Work:
    if kinds & Work.UNTRACKED and not event.untracked:
        return kinds
    if event.kind == "stage":
        return Work.STAGED if kinds else kinds
    if event.kind == "unstage":
        return Work.UNSTAGED if kinds & Work.STAGED else kinds
    return kinds & ~Work.STAGED if event.kind == "commit" else Work(0)
