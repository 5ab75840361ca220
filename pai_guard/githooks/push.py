"""The push hook."""

import glob
import os
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

from pai_guard.githooks.commit import EXEMPTING
from pai_guard.githooks.plumbing import RAW_DIFF, git, read_changes, try_git
from pai_guard.githooks.protected import RULES, Protected
from pai_guard.githooks.report import Objection
from pai_guard.machine.git import USUAL_DEFAULT_BRANCHES

_BRANCHES = "refs/heads/"
_UPDATES_AT_ONCE = 500
# Each of these overrides a setting that would hide a change or add lines.
_LOG = ("log", "--format=%H", "-c", "--root", "--no-show-signature", "--no-follow", "--ignore-missing", *RAW_DIFF)


class Update(NamedTuple):
    """An id is empty where the reference does not exist."""

    reference: str
    old: str
    new: str


def judge_push(remote: str, lines: str) -> tuple[Protected, list[Objection]]:
    """`lines` are git's: the local name and id, then the remote name and id."""
    fields = (line.rsplit(" ", 3) for line in lines.split("\n") if line)
    return _judge(remote, [Update(reference, _id(old), _id(new)) for _, new, reference, old in fields])


def judge_framework_push(env: Mapping[str, str]) -> tuple[Protected, list[Objection]]:
    """The framework tells of one reference, and leaves out the remote's id if that commit has not been fetched."""
    remote, reference = env.get("PRE_COMMIT_REMOTE_NAME", "origin"), env.get("PRE_COMMIT_REMOTE_BRANCH", "")
    new = env.get("PRE_COMMIT_TO_REF") or env.get("PRE_COMMIT_LOCAL_BRANCH")
    update = Update(reference, env.get("PRE_COMMIT_FROM_REF", ""), new or "")
    return _judge(remote, [update] if new else [], asks_remote=True)


def _judge(remote: str, updates: list[Update], asks_remote: bool = False) -> tuple[Protected, list[Objection]]:
    protected = Protected()
    objections = list(_secrets(protected, remote, updates))
    for reference, old, new in updates:
        if asks_remote and _is_protected(protected, remote, reference, asks_remote=False):
            old = next(iter(_remote_says(remote, reference)), old)
        is_safe = not old or (new and try_git("merge-base", "--is-ancestor", old, new) is not None)
        if not is_safe and _is_protected(protected, remote, reference, asks_remote=True):
            objections.append(_loss(reference.removeprefix(_BRANCHES), is_deleted=not new))
    return protected, objections


def _loss(branch: str, is_deleted: bool) -> Objection:
    if is_deleted:
        harm = f"deletes the protected branch {branch}"
        return Objection("git.push-delete", harm, "A person can lift that with a `!` entry in `protectedBranches`.")
    harm = f"drops commits that the remote has on the protected branch {branch}"
    return Objection("git.push-force", harm, "Run `git pull --rebase` first, or push to another branch.")


def _is_protected(protected: Protected, remote: str, reference: str, asks_remote: bool) -> bool:
    if not reference.startswith(_BRANCHES):
        return False
    branch = reference.removeprefix(_BRANCHES)
    for entry in reversed(protected.setting("protectedBranches")):
        if fnmatchcase(branch, entry.removeprefix("!").removeprefix(_BRANCHES)):
            return not entry.startswith("!")
    repository = protected.machine.project.repository
    defaults = repository.default_branches(remote) if repository else USUAL_DEFAULT_BRANCHES
    if branch in defaults or defaults != USUAL_DEFAULT_BRANCHES or not asks_remote:
        return branch in defaults
    return _remote_says(remote, "HEAD")[:2] == ["ref:", reference]


def _remote_says(remote: str, reference: str) -> list[str]:
    os.environ["GIT_TERMINAL_PROMPT"] = "0"
    lines = (try_git("ls-remote", "--symref", "--", remote, reference) or "").splitlines()
    return next((line.split() for line in lines if line.endswith(f"\t{reference}")), [])


def _secrets(protected: Protected, remote: str, updates: list[Update]) -> Iterator[Objection]:
    """In every commit that the remote lacks, even if a later one removes the file again."""
    commits: dict[str, str] = {}
    sent = [update for update in updates if update.new]
    for start in range(0, len(sent), _UPDATES_AT_ONCE):
        _, olds, news = zip(*sent[start : start + _UPDATES_AT_ONCE], strict=True)
        log = git(*_LOG, *news, "--not", *filter(None, olds), f"--remotes={glob.escape(remote)}/*", "--")
        commits |= {path: commit for status, commit, path in read_changes(log) if status != "D"}
    for path, commit in commits.items():
        if match := protected.on("zeroAccess", path):
            harm = f"commit {commit[:10]} carries {path}, a secret: it matches {match.pattern}"
            instead = f"Deleting it in a later commit is not enough: rewrite the commits that carry it. {EXEMPTING}"
            yield Objection(RULES["zeroAccess"], harm, instead)


def _id(text: str) -> str:
    return text if text.strip("0") else ""
