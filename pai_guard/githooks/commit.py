"""The commit hook."""

import os
from collections.abc import Iterator

from pai_guard.githooks.plumbing import FileChange, git, staged_changes, try_git
from pai_guard.githooks.protected import RULES, Protected
from pai_guard.githooks.report import Objection
from pai_guard.locations import RULE_FILE_NAME

EXEMPTING = (
    f"If it belongs in git, a person can list it under `commitExceptions` in {RULE_FILE_NAME} and commit that first."
)
_UNSTAGING = "Take a file out of the commit with `git restore --staged -- FILE`."
_UNTRACKING = "Take a secret out of git with `git rm --cached -- FILE`, and list it in .gitignore."
_LOCK_FILE_ENDINGS = (
    ".lock", ".lockb", ".lockfile", "-lock.json", "-lock.yaml", ".lock.json", ".lock.hcl", "npm-shrinkwrap.json",
    "go.sum", "go.work.sum", "Package.resolved", "pylock.toml", "conda-lock.yml", "Manifest.toml",
)  # fmt: skip


def judge_commit(changes: list[FileChange], named: list[str]) -> tuple[Protected, list[Objection]]:
    """`named` are the files that the framework passes: with `--all-files`, every tracked one."""
    protected = Protected()
    protected.save_shortlist()
    found = {path: objection for status, _, path in changes for objection in _objections(protected, status, path)}
    if found and try_git("rev-parse", "-q", "--verify", "MERGE_HEAD"):
        # What a merge takes unchanged from the other side is no change of this commit's.
        own = {path for _, _, path in staged_changes("MERGE_HEAD")}
        found = {path: objection for path, objection in found.items() if path in own}
    staged = {path for _, _, path in changes}
    secrets = {path: match for path in named if path not in staged and (match := protected.on("zeroAccess", path))}
    for path in secrets.keys() & (git("ls-files", "-z").split("\0") if secrets else ()):
        harm = f"{path} is tracked, and is a secret: it matches {secrets[path].pattern}"
        found[path] = Objection(RULES["zeroAccess"], harm, f"{_UNTRACKING} {EXEMPTING}")
    return protected, [found[path] for path in sorted(found)]


def _objections(protected: Protected, status: str, path: str) -> Iterator[Objection]:
    if secret := protected.on("zeroAccess", path):
        if status != "D":
            harm = f"{'adds' if status == 'A' else 'changes'} {path}, a secret: it matches {secret.pattern}"
            yield Objection(RULES["zeroAccess"], harm, f"{_UNTRACKING} {EXEMPTING}")
        return
    name = os.path.basename(path)
    is_kept_by_a_tool = name.endswith(_LOCK_FILE_ENDINGS) or name == RULE_FILE_NAME
    if status == "D" and (match := protected.on("noDelete", path)):
        harm = f"deletes or renames {path}, which must stay: it matches {match.pattern}"
        yield Objection(RULES["noDelete"], harm, _UNSTAGING)
    elif status != "A" and not is_kept_by_a_tool and (match := protected.on("readOnly", path)):
        harm = f"{'deletes' if status == 'D' else 'changes'} {path}, which is read-only: it matches {match.pattern}"
        yield Objection(RULES["readOnly"], harm, _UNSTAGING)
