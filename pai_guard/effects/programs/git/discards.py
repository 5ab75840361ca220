"""The subcommands that overwrite or remove files of the work tree."""

import os
from contextlib import suppress

from pai_guard.effects.call import Call
from pai_guard.effects.model import Delete
from pai_guard.effects.programs.git.context import Git, is_false
from pai_guard.effects.programs.git.pending import Work, judge_discard, save_changes
from pai_guard.effects.programs.git.refs import judge_overwrite
from pai_guard.effects.stream import TERMINAL
from pai_guard.errors import GitError
from pai_guard.shell.marks import is_open

_MAKES_A_BRANCH = ("-b", "-B", "-c", "-C", "--orphan")


def checkout(call: Call) -> None:
    git = Git(call)
    source, words = _source_and_paths(git)
    if words or git.args.has("-p"):
        _restore(git, words, source, Work.TRACKED if source else Work.UNSTAGED)
    else:
        _switch(git, source)


def switch(call: Call) -> None:
    _switch(Git(call), next(iter(call.args.operands), None))


def restore(call: Call) -> None:
    git, args = Git(call), call.args
    words = git.path_words(args.operands)
    if args.has("--staged") and not args.has("--worktree"):
        git.note("unstage", git.pathspecs(words))
    elif words or args.has("-p"):
        _restore(git, words, args.value("--source"), Work.TRACKED if args.has("--staged") else Work.UNSTAGED)


def reset(call: Call) -> None:
    git, args = Git(call), call.args
    if args.has("--hard"):
        git.harms_only_files()
        save_changes(git, git.pathspecs(), Work.TRACKED, next(iter(args.operands), None))
        git.save(references=["HEAD"] if args.operands else [])
    elif args.has("--merge"):
        if git.repository and os.path.exists(f"{git.repository.git_dir}/MERGE_MSG"):
            save_changes(git, git.pathspecs(), Work.TRACKED)
        else:
            judge_discard(git, git.pathspecs(), Work.STAGED)
    elif not args.has("--soft", "--keep"):
        git.note("unstage", git.pathspecs([word for word in args.operands if call.files.kind(call.path(word))]))


def clean(call: Call) -> None:
    git, args = Git(call), call.args
    git.harms_only_files()
    if not args.has("-f"):
        is_answered = args.has("-i") and call.stdin is not TERMINAL
        if not is_answered and not is_false(git.setting("clean.requireforce")):
            return
        git.hazard("git.clean")
    lost = Work.IGNORED if args.has("-X") else Work.UNTRACKED | Work.IGNORED if args.has("-x") else Work.UNTRACKED
    save_changes(git, git.pathspecs(args.operands, call.cwd), lost)


def remove(call: Call) -> None:
    git = Git(call)
    words = git.path_words(call.args.operands)
    if call.args.has("--cached") or not words:
        return
    paths = git.pathspecs(words)
    if call.args.has("-f"):
        judge_discard(git, paths, Work.TRACKED)
    if call.remote:
        return
    files = [spec.path for spec in paths.named if not spec.is_pattern and call.files.kind(spec.path) != "folder"]
    if git.repository and len(files) < len(paths.included) and not any(map(is_open, words)):
        with suppress(GitError):
            files += [file for base in paths.bases for file in git.repository.tracked(base) if file in paths]
    for file in dict.fromkeys(files):
        if not is_open(file):
            call.emit(Delete(file, own=call.files.is_own(file)))


def move(call: Call) -> None:
    if len(call.args.operands) < 2:
        return
    *sources, target = call.args.operands
    is_folder = call.files.kind(call.path(target)) == "folder"
    for source in sources:
        call.move(source, os.path.join(target, os.path.basename(source.rstrip("/"))) if is_folder else target)


def read_tree(call: Call) -> None:
    git, args = Git(call), call.args
    if args.has("--reset") and args.has("-u"):
        judge_discard(git, git.pathspecs(), Work.TRACKED, args.operands[-1] if args.operands else None)


def checkout_index(call: Call) -> None:
    git, args = Git(call), call.args
    words = call.stdin.text.replace("\0", "\n").splitlines() if args.has("--stdin") else args.operands
    if args.has("-f") and not args.has("--prefix", "--temp") and (words or args.has("-a")):
        judge_discard(git, git.pathspecs(words, call.cwd), Work.UNSTAGED)


def _source_and_paths(git: Git) -> tuple[str | None, list[str]]:
    """Without `--`, git takes the first word for a revision if it is one."""
    args, call = git.args, git.call
    count = args.dashes
    if count is None:
        first = args.operands[0] if args.operands else ""
        is_path = first.startswith(":") or "*" in first or first == "." or first.endswith("/")
        if first and not (is_path or call.remote or args.has(*_MAKES_A_BRANCH, "--detach")):
            is_path = bool(call.files.kind(call.files.resolve(call.cwd, first, follow=False)))
            with suppress(GitError):
                is_path = is_path and not (git.repository and git.repository.commit(first))
        count = 0 if is_path or not first else 1
    return args.operands[0] if count else None, git.path_words(args.operands[count:])


def _restore(git: Git, words: list[str], source: str | None, lost: Work) -> None:
    paths = git.pathspecs(words)
    if git.args.has("-p") and git.call.stdin is TERMINAL:
        save_changes(git, paths, lost, source)
    else:
        judge_discard(git, paths, lost, source)


def _switch(git: Git, target: str | None) -> None:
    args = git.args
    if replaced := args.value("-B", "-C"):
        judge_overwrite(git, replaced, target or "HEAD")
    if args.has("-f", "--discard-changes"):
        judge_discard(git, git.pathspecs(), Work.TRACKED, target)
    if branch := args.value(*_MAKES_A_BRANCH) or target:
        git.memory.branches[git.root] = branch
