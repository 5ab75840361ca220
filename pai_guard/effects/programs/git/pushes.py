"""`git push`."""

import re
from contextlib import suppress

from pai_guard.effects.call import Call
from pai_guard.effects.programs.git.context import Git, is_false
from pai_guard.effects.programs.git.hooks import judge_skipping
from pai_guard.effects.roles import apply_option_roles
from pai_guard.errors import GitError
from pai_guard.machine.facts import is_within
from pai_guard.machine.git import USUAL_DEFAULT_BRANCHES
from pai_guard.shell.marks import is_open

_NETWORK_URL = re.compile(r"(?!file://)[^/]+:")


def push(call: Call) -> None:
    git, args = Git(call), call.args
    apply_option_roles(call)
    remote = next(iter(args.operands), None) or args.value("--repo") or _usual_remote(git)
    refspecs = args.operands[1:] or (git.setting(f"remote.{remote}.push") or "").split()
    mirror = None if args.operands[1:] else git.setting(f"remote.{remote}.mirror")
    is_forced = any(refspec.startswith("+") for refspec in refspecs) or not (mirror is None or is_false(mirror))
    is_deleting = any(refspec.startswith(":") and refspec != ":" for refspec in refspecs)
    if is_forced or is_deleting or args.has("-f", "--mirror", "-d", "--prune", "--force-with-lease", "--no-verify"):
        _scope_by_destination(git, remote)
    judge_skipping(git)
    if is_forced:
        git.hazard("git.push-force")
    if is_deleting:
        git.hazard("git.push-delete")
    if args.has("--force-with-lease") and (branch := _default_branch_among(git, remote, refspecs)):
        git.hazard("git.push-lease", branch)


def is_on_network(url: str) -> bool:
    return bool(_NETWORK_URL.match(url)) or is_open(url[:1])


def _usual_remote(git: Git) -> str:
    keys = (f"branch.{git.branch}.pushremote", "remote.pushdefault", f"branch.{git.branch}.remote")
    return next(filter(None, map(git.setting, keys)), "origin")


def _scope_by_destination(git: Git, remote: str) -> None:
    """A disposable clone can still ruin what it was cloned from."""
    call = git.call
    url = git.setting(f"remote.{remote}.pushurl") or git.setting(f"remote.{remote}.url") or remote
    folder = call.files.resolve(git.root, url.removeprefix("file://"))
    is_kept = not any(is_within(folder, temp) for temp in call.machine.temp_folders) or any(
        is_within(folder, place) for place in (call.machine.home, *call.machine.project.trees)
    )
    if is_on_network(url) or (is_kept and call.machine.kind(folder)):
        call.run_effect.scope = ""


def _default_branch_among(git: Git, remote: str, refspecs: list[str]) -> str | None:
    defaults = USUAL_DEFAULT_BRANCHES
    with suppress(GitError):
        defaults = git.repository.default_branches(remote) if git.repository else defaults
    if git.args.has("--all") or ":" in refspecs or any("*" in refspec for refspec in refspecs):
        return defaults[0]
    targets = [re.sub("^(refs/)?heads/", "", refspec.rpartition(":")[2]) for refspec in refspecs] or ["HEAD"]
    if not refspecs and git.setting("push.default") in ("upstream", "tracking"):
        targets = [(git.setting(f"branch.{git.branch}.merge") or "HEAD").removeprefix("refs/heads/")]
    branches = (git.branch if target in ("HEAD", "@") else target for target in targets)
    return next((branch for branch in branches if branch in defaults), None)
