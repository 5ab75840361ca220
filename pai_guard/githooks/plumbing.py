"""Git as a hook must run it: in the environment that git gave the hook, which may name another index."""

import os

from pai_guard.errors import GitError

FileChange = tuple[str, str, str]
"""`A`, `M`, `T` or `D`; the commit that makes the change, if there is one yet; and the path from the root."""

RAW_DIFF = ("--raw", "-z", "--no-renames", "--no-relative", "--no-ext-diff", "--no-color", "--ignore-submodules=none")
_NO_CONTENT = ("120000", "160000")


def try_git(*arguments: str) -> str | None:
    """None if git fails. Importing `subprocess` would take as long as the whole commit hook."""
    reader, writer = os.pipe()
    actions = [(os.POSIX_SPAWN_DUP2, writer, 1), (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
    with open(reader, "rb") as output:
        try:
            process = os.posix_spawnp("git", ["git", *arguments], os.environ, file_actions=actions)
        except OSError as error:
            raise GitError(f"Git cannot be run: {error.strerror}.") from error
        finally:
            os.close(writer)
        text = os.fsdecode(output.read())
    return text if os.waitpid(process, 0)[1] == 0 else None


def git(*arguments: str) -> str:
    output = try_git(*arguments)
    if output is None:
        raise GitError(f"`git {arguments[0]}` failed.", "Run `git status` here to see why.")
    return output


def staged_changes(*against: str) -> list[FileChange]:
    return read_changes(git("diff", "--cached", *RAW_DIFF, *against, "--"))


def read_changes(raw: str) -> list[FileChange]:
    """From git's raw format. A new symlink or submodule holds nothing, and is left out."""
    changes, commit = [], ""
    fields = iter(raw.split("\0"))
    for field in fields:
        if not field.lstrip().startswith(":"):
            commit = field.strip()
            continue
        words, path = field.split(), next(fields)
        status, mode = words[-1][0], words[len(words) // 2 - 1]
        if status != "A" or mode not in _NO_CONTENT:
            changes.append((status, commit, path))
    return changes
