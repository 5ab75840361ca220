"""The subcommands that take files into git, and those that replay commits."""

import os

from pai_guard.effects.call import Call
from pai_guard.effects.model import Read
from pai_guard.effects.programs.git.contents import read_named
from pai_guard.effects.programs.git.context import Git
from pai_guard.effects.programs.git.hooks import judge_skipping
from pai_guard.effects.programs.git.pathspecs import Pathspecs
from pai_guard.effects.programs.git.pending import Work, save_changes
from pai_guard.effects.roles import apply_option_roles, apply_roles
from pai_guard.effects.stream import Stream
from pai_guard.errors import GitError
from pai_guard.machine.facts import lineage
from pai_guard.shell.marks import is_open


def add(call: Call) -> None:
    git, args = Git(call), call.args
    words = git.path_words(args.operands)
    if not words and not args.has("-A", "-u"):
        return
    paths = git.pathspecs(words)
    git.note("stage", paths, untracked=not args.has("-u"))
    read_named(git, paths, patterns=False)
    if not any(map(is_open, words)):
        _take_in(git, paths, untracked=not args.has("-u"), ignored=args.has("-f"))


def update_index(call: Call) -> None:
    if not call.args.has("--assume-unchanged", "--skip-worktree", "--force-remove", "--refresh"):
        git = Git(call)
        read_named(git, git.pathspecs(call.args.operands))


def commit(call: Call) -> None:
    git, args = Git(call), call.args
    apply_option_roles(call)
    judge_skipping(git)
    words = git.path_words(args.operands)
    paths = git.pathspecs(words)
    read_named(git, paths, patterns=False)
    if words or args.has("-a"):
        git.note("stage", paths)
    git.note("commit", git.pathspecs() if args.has("-i") else paths)


def stash(call: Call) -> None:
    git, args = Git(call), call.args
    paths = git.pathspecs([] if "save" in args.command else git.path_words(args.operands))
    if args.has("-u", "-a"):
        _take_in(git, paths, untracked=True, ignored=args.has("-a"), modified=False)
    if not args.has("-p", "--staged"):
        git.note("stash", paths, untracked=args.has("-u", "-a"))


def unstash(call: Call) -> None:
    git = Git(call)
    git.note("unstash", git.pathspecs())


def replay(call: Call) -> Stream | None:
    """`merge`, `rebase` and their like. Giving one up throws away the conflicts resolved so far."""
    git = Git(call)
    if call.args.has("--abort", "--skip"):
        save_changes(git, git.pathspecs(), Work.TRACKED)
    elif "pull" not in call.args.command:
        judge_skipping(git)
    return apply_roles(call)


def _take_in(git: Git, paths: Pathspecs, untracked: bool, ignored: bool, modified: bool = True) -> None:
    """Read what git would pick up in folders and by patterns."""
    call, repository = git.call, git.repository
    folders = [base for base in paths.bases if call.files.kind(base) == "folder"]
    if call.remote or not folders:
        return

    def is_taken(path: str) -> bool:
        return path in paths and (ignored or not _is_listed_as_ignored(git, path))

    try:
        if repository and not repository.is_bare and not ignored:
            options = ["--modified"] * modified + ["--others", "--exclude-standard"] * untracked
            question = ("ls-files", "-z", *options, "--", *paths.for_git)
            for file in repository.names(*question, settings=repository.without_filters):
                if os.path.lexists(file):
                    call.emit(Read(file, reveals=is_taken))
            return
    except GitError:
        pass  # Then every file in the folders counts, short of what .gitignore lists.
    for folder in folders if untracked else ():
        call.read(folder, recursive=True, reveals=is_taken)


def _is_listed_as_ignored(git: Git, path: str) -> bool:
    """By the ignore files that git has not seen: `echo .env >> .gitignore && git add .`, or after `git init`."""
    from pathspec import GitIgnoreSpec

    files = git.call.files
    places = [(folder, f"{folder}/.gitignore") for folder in lineage(os.path.dirname(path))]
    for folder, file in [*places, (git.root, f"{git.root}/.git/info/exclude")]:
        if len(folder) >= len(git.root) and (git.repository is None or files.content(file)):
            rules = GitIgnoreSpec.from_lines(filter(_is_pattern, (files.text(file) or "").splitlines()))
            if (decision := rules.check_file(path[len(folder) + 1 :]).include) is not None:
                return decision
    return False


def _is_pattern(line: str) -> bool:
    """Git passes over the lines that pathspec would reject."""
    return line.strip() not in ("", "!") and not line.endswith("\\")
