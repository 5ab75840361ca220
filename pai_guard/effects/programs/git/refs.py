"""Branches, stashes, and the data from which git recovers lost commits."""

import os
import re
from collections.abc import Sequence

from pai_guard.effects.call import Call
from pai_guard.effects.programs.git.context import Git, own_settings
from pai_guard.effects.stream import Stream
from pai_guard.errors import GitError
from pai_guard.printable import counted
from pai_guard.shell.marks import NAME, is_known

_SOON = re.compile(r"now|all|0+|(0+|\d+[. ]?(sec|min|hour))[a-z. ]*", re.IGNORECASE)
_EXPIRY_SETTINGS = ("gc.pruneexpire", "gc.reflogexpire", "gc.reflogexpireunreachable")


def branch(call: Call) -> Stream | None:
    args = call.args
    if args.has("--show-current"):
        return Stream(f"{Git(call).branch or NAME}\n")
    if not args.operands or not args.has("-d", "-D", "-f", "-M", "-C"):
        return None
    git, names = Git(call), args.operands
    if args.has("-d", "-D"):
        if args.has("-D", "-f") and not args.has("-r"):
            git.save(references=[f"refs/heads/{name}" for name in names if is_known(name)])
    elif args.has("-m", "-M", "-c", "-C"):
        judge_overwrite(git, names[-1], names[0] if len(names) > 1 else "HEAD")
    else:
        judge_overwrite(git, names[0], names[1] if len(names) > 1 else "HEAD")
    return None


def tag(call: Call) -> None:
    args = call.args
    call.read(args.value("-F") or "")
    if args.has("-d", "-f"):
        names = args.operands if args.has("-d") else args.operands[:1]
        Git(call).save(references=[f"refs/tags/{name}" for name in names if is_known(name)])


def judge_overwrite(git: Git, name: str, start: str) -> None:
    """Pointing a branch elsewhere is as bad as deleting it only if nothing else holds its commits."""
    repository, reference = git.repository, f"refs/heads/{name}"
    try:
        if not repository or not is_known(name) or not (tip := repository.commit(reference)):
            return
        keeper = repository.commit(start)
        others = ("--not", f"--exclude={name}", "--branches", "--remotes", "--tags", *([keeper] if keeper else []))
        orphans = int(repository.ask("rev-list", "--count", tip, *others))
        detail = f"{name} has {counted(orphans, 'commit')} that no other branch holds" if orphans else ""
    except GitError as error:
        detail = str(error)
    if detail:
        git.save(references=[reference])
        git.hazard("git.branch-delete", detail)


def update_ref(call: Call) -> None:
    git, args = Git(call), call.args
    if args.has("--stdin"):
        for line in call.stdin.text.replace("\0", " ").splitlines():
            _update(git, line.split())
    else:
        _update(git, ["delete" if args.has("-d") else "update", *args.operands])


def _update(git: Git, words: Sequence[str]) -> None:
    verb, name, value = (*words, "", "", "")[:3]
    if verb == "delete" or (verb == "update" and value and not value.strip("0")):
        if name == "refs/stash":
            git.hazard("git.stash-clear")
            _save_stashes(git)
        elif name == "HEAD" or name.startswith("refs/heads/") or not is_known(name[:6]):
            git.hazard("git.branch-delete")
            git.save(references=[name] if is_known(name) else [])
    elif verb == "update" and name.startswith("refs/heads/"):
        judge_overwrite(git, name.removeprefix("refs/heads/"), value)


def drop_stash(call: Call) -> None:
    name = next(iter(call.args.operands), "0")
    Git(call).save(references=[f"stash@{{{name}}}" if name.isdecimal() else name] if is_known(name) else [])


def clear_stashes(call: Call) -> None:
    _save_stashes(Git(call))


def _save_stashes(git: Git) -> None:
    if git.repository:
        log = git.call.machine.text(os.path.join(git.repository.common_dir, "logs/refs/stash")) or ""
        git.save(references=[f"stash@{{{number}}}" for number in range(max(log.count("\n"), 1))])


def expire(call: Call) -> None:
    """`gc`, `prune`, `repack`, `maintenance` and `reflog expire` are harmless while they spare recent work."""
    git, args = Git(call), call.args
    times = args.values("--prune", "--expire", "--expire-unreachable", "--cruft-expiration", "--unpack-unreachable")
    settings = own_settings(call) | {key: value for (_, key), value in git.memory.settings.items()}
    times += [settings[key] for key in _EXPIRY_SETTINGS if key in settings]
    if any(map(_SOON.fullmatch, times)) or (args.command == ["prune"] and not times):
        git.hazard("git.destroy-recovery")
