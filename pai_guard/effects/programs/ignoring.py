"""What tools that honour .gitignore leave out."""

import os

from pai_guard.effects.call import Call
from pai_guard.errors import GitError
from pai_guard.shell import patterns
from pai_guard.shell.braces import expand_braces
from pai_guard.shell.syntax import Text


def ignored_by_git(call: Call, paths: list[str]) -> set[str]:
    """Where git gives no answer, nothing is taken to be left out."""
    repository = call.machine.repository(os.path.dirname(paths[0])) if paths else None
    try:
        return repository.ignored(paths) if repository else set()
    except GitError:
        return set()


def glob_reaches(glob: str, relative: str) -> bool:
    """Whether a gitignore-like glob, braces and all, matches this relative path or a folder above it."""
    names = relative.split("/")
    for parts in expand_braces((Text(glob, False),)):
        pattern = "".join(part.value for part in parts if isinstance(part, Text))
        matches = patterns.matcher(pattern.removeprefix("./").removeprefix("**/").strip("/").replace("/**/", "/*"))
        starts = range(1 if pattern.startswith("/") else len(names))
        if any(matches("/".join(names[start:end])) for start in starts for end in range(start + 1, len(names) + 1)):
            return True
    return False
