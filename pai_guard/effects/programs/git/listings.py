"""The output that scripts consume. Git is asked only if something uses it."""

import os
from collections.abc import Callable, Iterable

from pai_guard.effects.call import Call
from pai_guard.effects.programs.git.context import Git
from pai_guard.effects.stream import OPAQUE, Stream
from pai_guard.errors import GitError
from pai_guard.machine.git import Repository
from pai_guard.shell.marks import NAME, UNKNOWN, is_known

_SELECTIONS = ("--cached", "--others", "--modified", "--deleted", "--ignored", "--exclude-standard", "--directory")
_OTHER_FORMATS = ("--stage", "--unmerged", "-t", "-v", "--eol", "--format", "--debug", "-X", "--recurse-submodules")


def answer(git: Git, question: Callable[[Repository], str]) -> Stream:
    def text() -> str:
        try:
            return question(git.repository) if git.repository else UNKNOWN
        except GitError:
            return UNKNOWN

    return Stream(text)


def rev_parse(call: Call) -> Stream:
    git, args = Git(call), call.args
    lines = []
    for name in (given.option.names[0] for given in args.options):
        if name.startswith(("--show-", "--is-")) or name.endswith(("-dir", "-path")):
            lines.append(_location(git, name))
    is_branch = args.has("--abbrev-ref") and args.operands in (["HEAD"], ["@"])
    lines += [(git.branch or NAME) if is_branch else NAME for _ in args.operands]
    return Stream("".join(f"{line}\n" for line in lines))


def symbolic_ref(call: Call) -> Stream | None:
    if call.args.operands != ["HEAD"]:
        return None
    return Stream(f"{'' if call.args.has('--short') else 'refs/heads/'}{Git(call).branch or NAME}\n")


def ls_files(call: Call) -> Stream:
    git, args = Git(call), call.args
    if args.has(*_OTHER_FORMATS) or not all(map(is_known, call.argv)):
        return OPAQUE
    paths = git.pathspecs(args.operands, call.cwd)

    def names(repository: Repository) -> str:
        options = [*filter(args.has, _SELECTIONS), *(f"--exclude={pattern}" for pattern in args.values("-x"))]
        settings = repository.without_filters if args.has("--modified") else None
        files = repository.names("ls-files", "-z", *options, "--", *paths.for_git, settings=settings)
        start = git.root if args.has("--full-name") else call.cwd
        return _lines(git, (file for file in files if file.rstrip("/") in paths), start)

    return answer(git, names)


def changed_names(git: Git) -> Stream:
    """The output of `git diff --name-only`."""
    args, call = git.args, git.call
    count = args.dashes
    if count is None:
        is_path = [word[:1] == ":" or "*" in word or bool(call.files.kind(call.path(word))) for word in args.operands]
        count = [*is_path, True].index(True)
    paths = git.pathspecs(args.operands[count:], call.cwd if args.has("--relative") else "")

    def names(repository: Repository) -> str:
        options = [*filter(args.has, ("--cached", "--merge-base")), "--no-ext-diff", "--ignore-submodules=all"]
        options += [f"--diff-filter={kinds}" for kinds in args.values("--diff-filter")]
        settings = repository.without_filters | {"diff.autoRefreshIndex": "false"}
        question = ("diff", "--name-only", "-z", *options, "--end-of-options", *args.operands[:count], "--")
        files = repository.names(*question, *paths.for_git, settings=settings)
        return _lines(git, (file for file in files if file in paths), call.cwd if args.has("--relative") else git.root)

    return answer(git, names) if all(map(is_known, call.argv)) else OPAQUE


def _lines(git: Git, files: Iterable[str], start: str) -> str:
    ending, inside = "\0" if git.args.has("-z") else "\n", start.rstrip("/") + "/"
    return "".join(
        (file[len(inside) :] if file.startswith(inside) else os.path.relpath(file, start)) + ending for file in files
    )


def _location(git: Git, option: str) -> str:
    repository = git.repository
    if option.startswith("--is-"):
        return NAME
    if option == "--show-toplevel" and (repository or git.new_tree):
        return git.root
    if repository is None:
        return UNKNOWN
    way_up = os.path.relpath(git.root, git.call.cwd)
    inner = git.args.value("--git-path") or ""
    return {
        "--git-dir": repository.git_dir,
        "--absolute-git-dir": repository.git_dir,
        "--git-common-dir": repository.common_dir,
        "--git-path": f"{repository.common_dir if inner.startswith(('hooks', 'info')) else repository.git_dir}/{inner}",
        "--show-cdup": "" if way_up == "." else way_up + "/",
        "--show-prefix": (repository.relative(git.call.cwd) + "/").lstrip("/"),
    }.get(option, UNKNOWN)
