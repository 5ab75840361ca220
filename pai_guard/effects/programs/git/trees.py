"""Making and removing repositories, worktrees and submodules' checkouts."""

import os
import re
from contextlib import suppress

from pai_guard.effects.call import Call
from pai_guard.effects.programs.git.context import Git
from pai_guard.effects.programs.git.memory import NewTree
from pai_guard.effects.programs.git.pending import Work, judge_discard, save_changes
from pai_guard.effects.programs.git.pushes import is_on_network
from pai_guard.effects.programs.git.refs import judge_overwrite
from pai_guard.effects.roles import apply_option_roles
from pai_guard.errors import GitError
from pai_guard.shell.marks import UNKNOWN, is_open


def init(call: Call) -> None:
    git = Git(call)
    _make_tree(git, next(iter(call.args.operands), "."))


def clone(call: Call) -> None:
    apply_option_roles(call)
    for url in call.args.operands[:1]:
        _clone(Git(call), call.args.operands, url if is_on_network(url) else call.path(url.removeprefix("file://")))


def clone_hosted(call: Call) -> None:
    """`gh repo clone OWNER/NAME [FOLDER] [-- OPTION...]`."""
    if words := call.args.operands[: call.args.dashes]:
        _clone(Git(call), words, UNKNOWN)


def _clone(git: Git, words: list[str], url: str) -> None:
    args = git.args
    name = re.split("[/:]", words[0].rstrip("/").removesuffix(".git").rstrip("/"))[-1]
    root = _make_tree(git, words[1] if len(words) > 1 else name + ".git" * args.has("--bare", "--mirror"))
    remote = f"remote.{args.value('--origin') or 'origin'}"
    git.memory.settings[root, f"{remote}.url"] = url
    git.memory.settings[root, f"{remote}.mirror"] = str(args.has("--mirror"))


def add_worktree(call: Call) -> None:
    git, args = Git(call), call.args
    if replaced := args.value("-B"):
        judge_overwrite(git, replaced, args.operands[1] if len(args.operands) > 1 else "HEAD")
    if args.operands:
        _make_tree(git, args.operands[0], git.owner)


def move_worktree(call: Call) -> None:
    for word in call.args.operands[1:]:
        call.make_folder(word)


def remove_worktree(call: Call) -> None:
    git = Git(call)
    for word in call.args.operands[:1]:
        registered = git.repository.worktrees() if git.repository else []
        root = next((tree for tree in registered if tree.endswith(f"/{word}")), call.path(word))
        inner = _within(call, root)
        if inner.root != root and not inner.is_out_of_sight:
            return
        save_changes(inner, inner.pathspecs(), Work.IGNORED)
        if call.args.has("-f"):
            judge_discard(inner, inner.pathspecs(), Work.TRACKED | Work.UNTRACKED)


def reset_submodules(call: Call) -> None:
    """`submodule deinit` and `submodule update`, which keep changes unless forced."""
    git, removes = Git(call), "deinit" in call.args.command
    paths = git.pathspecs(call.args.operands, call.cwd)
    if git.repository and (removes or call.args.has("-f")):
        with suppress(GitError):
            for root in [each.root for each in git.repository.submodules(git.root) if each.root in paths]:
                inner = _within(call, root)
                if removes:
                    save_changes(inner, inner.pathspecs(), Work.IGNORED)
                if call.args.has("-f"):
                    judge_discard(inner, inner.pathspecs(), Work.TRACKED | (Work.UNTRACKED if removes else Work(0)))


def _within(call: Call, folder: str) -> Git:
    state = call.state.in_folder(folder).exporting({"GIT_DIR": "", "GIT_WORK_TREE": ""})
    return Git(Call(call.walker, state, call.run_effect, call.entry, call.stdin))


def _make_tree(git: Git, word: str, owner: str = "") -> str:
    call = git.call
    root = call.path(word)
    exists = None if call.remote else call.machine.repository(root)
    if not (exists and exists.root == root) and not is_open(root):
        call.make_folder(word)
        is_fresh = "clone" in call.args.command or not (owner or call.remote or os.path.lexists(root))
        git.memory.trees[call.remote, root] = NewTree(owner or root, is_fresh)
    return root
