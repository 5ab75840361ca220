"""What a git repository holds. All paths are absolute. What git cannot tell is a GitError, never "clean"."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pai_guard.lazy import lazy
from pai_guard.machine.git_process import Stamp, ask_git, stamp

USUAL_DEFAULT_BRANCHES: tuple[str, ...] = ("main", "master")
_SYSTEM_CONFIGS = ("/etc/gitconfig", "/usr/local/etc/gitconfig", "/opt/homebrew/etc/gitconfig")
_KEPT_ANSWERS = 256
_kept: dict[tuple[object, ...], tuple[Stamp, str]] = {}
"""Answers that outlive a judgement, each with the state of the files that decide it."""


class Uncommitted(NamedTuple):
    modified: list[str]
    """Files that exist and differ from HEAD, staged or not."""
    untracked: list[str]
    ignored: list[str]
    """A folder that is ignored as a whole stands for its files, and ends in `/`."""


class Change(NamedTuple):
    """One line of `git status --porcelain`."""

    staged: str
    unstaged: str
    path: str


class Repository:
    """Serves one judgement. A bare repository's `root` is its git folder."""

    def __init__(self, root: str, git_dir: str, home: str) -> None:
        self.root = root
        self.git_dir = git_dir
        self.home = home
        self._answers: dict[tuple[object, ...], str] = {}
        self._changes: dict[tuple[str, ...], dict[str, Change]] = {}

    @lazy
    def common_dir(self) -> str:
        """The git folder that all worktrees share."""
        return _follow(self.git_dir, first_line(f"{self.git_dir}/commondir")) or self.git_dir

    @property
    def is_bare(self) -> bool:
        return self.root == self.git_dir

    def worktrees(self) -> list[str]:
        """The main work tree and the linked ones that point back at this repository."""
        registry = f"{self.common_dir}/worktrees"
        trees = [os.path.dirname(self.common_dir)] if self.common_dir.endswith("/.git") else []
        for name in sorted(os.listdir(registry)) if os.path.isdir(registry) else ():
            entry = f"{registry}/{name}"
            link = _follow(entry, first_line(f"{entry}/gitdir"))
            if link and _linked_git_dir(os.path.dirname(link)) == entry:
                trees.append(os.path.dirname(link))
        return trees if self.is_bare or self.root in trees else [self.root, *trees]

    def branch(self) -> str | None:
        """The branch that is checked out."""
        return self._symbolic("HEAD", "refs/heads/")

    def default_branches(self, remote: str) -> tuple[str, ...]:
        """The remote's default branch; the usual names where the clone does not record it."""
        recorded = self._symbolic(f"refs/remotes/{remote}/HEAD", f"refs/remotes/{remote}/")
        return (recorded,) if recorded else USUAL_DEFAULT_BRANCHES

    def _symbolic(self, name: str, prefix: str) -> str | None:
        """What follows `prefix` in the target of a symbolic ref."""
        if os.path.isdir(f"{self.common_dir}/reftable"):
            target = self.ask("symbolic-ref", "-q", name, statuses=(0, 1)).strip()
        else:
            target = first_line(f"{self.git_dir if name == 'HEAD' else self.common_dir}/{name}").removeprefix("ref: ")
        return target.removeprefix(prefix) if target.startswith(prefix) else None

    def commit(self, revision: str) -> str | None:
        """The id of the commit that a revision names."""
        question = ("rev-parse", "-q", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        return self.ask(*question, statuses=(0, 1, 128)).strip() or None

    @lazy
    def config(self) -> dict[str, str]:
        """The last value of each setting, under its name as `git config --list` spells it."""
        listed = self.ask("config", "--list", "-z", decided_by=self._config_files)
        config = dict(entry.partition("\n")[::2] for entry in _split(listed))
        if any(key.startswith(("include.", "includeif.")) for key in config):
            _kept.pop(self._key(("config", "--list", "-z"), ""), None)
        return config

    def ignored(self, paths: Iterable[str]) -> set[str]:
        """Those that are untracked and ignored. A trailing `/` asks about a folder, which need not exist."""
        asked = {self._ignore_question(path): path for path in paths if self._is_own(path)}
        if not asked:
            return set()
        stdin = "".join(f"{name}\0" for name in asked)
        deciders = self._ignore_files(asked) if len(asked) == 1 else ()
        fields = _split(
            self.ask("check-ignore", "-v", "-z", "--stdin", stdin=stdin, statuses=(0, 1), decided_by=deciders)
        )
        # A blank line that ends in CRLF is an empty pattern, which git matches with any name that ends in a slash.
        matches = zip(fields[2::4], fields[3::4], strict=True)
        return {asked[name] for pattern, name in matches if pattern and not pattern.startswith("!")}

    def tracked(self, path: str) -> list[str]:
        """The files in the index at or under `path`."""
        return self._list(path, "--cached", decided_by=[f"{self.git_dir}/index"])

    def tracks(self, file: str) -> bool:
        """For many questions: git is asked once."""
        return file in self._index

    def visible_files(self, path: str) -> list[str]:
        """The files at or under `path` that are tracked, or untracked and not ignored."""
        return self._list(path, "--cached", "--others", "--exclude-standard")

    def uncommitted(self, path: str) -> Uncommitted:
        """What git could not bring back at or under `path`, in submodules too."""
        state = Uncommitted([], [], [])
        if self._is_own(path):
            for change in self.changes([self._pathspec(path)], ignored=True).values():
                if change.staged == "?":
                    state.untracked.append(change.path)
                elif change.staged == "!":
                    state.ignored.append(change.path)
                elif os.path.lexists(change.path):
                    state.modified.append(change.path)
            for submodule in self.submodules(path):
                for files, more in zip(state, submodule.uncommitted(submodule.root), strict=True):
                    files.extend(more)
        return state

    def changes(self, pathspecs: Sequence[str], untracked: bool = True, ignored: bool = False) -> Mapping[str, Change]:
        """Git's status, for pathspecs that start from the root. Submodules are left out: their config is their own."""
        options = ["--untracked-files=" + ("all" if untracked else "no"), *(["--ignored=matching"] if ignored else [])]
        question = (
            "status",
            "--porcelain",
            "-z",
            "--no-renames",
            "--ignore-submodules=all",
            *options,
            "--",
            *pathspecs,
        )
        if question not in self._changes:
            lines = _split(self.ask(*question, settings=self.without_filters))
            changes = (Change(line[0], line[1], self.absolute(line[3:])) for line in lines)
            self._changes[question] = {change.path.rstrip("/"): change for change in changes}
        return self._changes[question]

    def submodules(self, path: str) -> "list[Repository]":
        """Those that are checked out at or under `path`."""
        if not os.path.exists(f"{self.root}/.gitmodules"):
            return []
        entries = _split(self.ask("ls-files", "-z", "--stage", "--", self._pathspec(path)))
        folders = [self.absolute(entry.partition("\t")[2]) for entry in entries if entry.startswith("160000")]
        return [found for folder in folders if (found := _repository_at(folder, self.home))]

    @lazy
    def without_filters(self) -> dict[str, str]:
        """Settings for any question that makes git read the work tree's files."""
        drivers = {key.rpartition(".")[0] for key in self.config if key.startswith("filter.")}
        return {f"{driver}.{key}": "" for driver in drivers for key in ("clean", "smudge", "process", "required")}

    def ask(
        self,
        *arguments: str,
        stdin: str = "",
        statuses: Sequence[int] = (0,),
        settings: Mapping[str, str] | None = None,
        decided_by: Sequence[str] = (),
    ) -> str:
        """Git's output, from the root. With `decided_by` it is kept for as long as those files stay the same."""
        key = self._key(arguments, stdin)
        if key in self._answers:
            return self._answers[key]
        state = stamp(decided_by) if decided_by else None
        kept_state, answer = _kept.get(key, (None, ""))
        if state is None or state != kept_state:
            variables = {"HOME": self.home, "GIT_DIR": self.git_dir}
            variables |= {} if self.is_bare else {"GIT_WORK_TREE": self.root}
            answer = ask_git(arguments, self.root, variables, settings or {}, stdin, statuses)
            if state is not None:
                if len(_kept) >= _KEPT_ANSWERS:
                    _kept.clear()
                _kept[key] = state, answer
        self._answers[key] = answer
        return answer

    def names(
        self, *arguments: str, settings: Mapping[str, str] | None = None, decided_by: Sequence[str] = ()
    ) -> list[str]:
        """The paths that a question with `-z` lists."""
        listed = self.ask(*arguments, settings=settings, decided_by=decided_by)
        return [self.absolute(name) for name in dict.fromkeys(_split(listed))]

    def absolute(self, name: str) -> str:
        return f"{self.root.rstrip('/')}/{name}"

    def relative(self, path: str) -> str:
        return path[len(self.root) :].lstrip("/")

    @lazy
    def _index(self) -> frozenset[str]:
        return frozenset(self.tracked(self.root))

    def _key(self, arguments: Sequence[str], stdin: str) -> tuple[object, ...]:
        return self.root, self.git_dir, self.home, stdin, *arguments

    def _is_own(self, path: str) -> bool:
        return not self.is_bare and f"{path}/".startswith(self.absolute(""))

    def _pathspec(self, path: str) -> str:
        return f":(literal){self.relative(path) or '.'}"

    def _list(self, path: str, *options: str, decided_by: Sequence[str] = ()) -> list[str]:
        if not self._is_own(path):
            return []
        return self.names("ls-files", "-z", *options, "--", self._pathspec(path), decided_by=decided_by)

    def _ignore_question(self, path: str) -> str:
        """With the slash, `dist/*` would match the folder itself, so one that exists is asked about without."""
        bare = path.rstrip("/")
        return "./" + self.relative(bare if os.path.lexists(bare) else path)

    @property
    def _config_files(self) -> list[str]:
        own = (f"{self.common_dir}/config", f"{self.git_dir}/config.worktree")
        return [*_SYSTEM_CONFIGS, f"{self.home}/.gitconfig", f"{self.home}/.config/git/config", *own]

    def _ignore_files(self, names: Iterable[str]) -> list[str]:
        """All that decides whether the names are ignored; nothing where that cannot be told from files."""
        if stamp(self._config_files) is None or any(os.path.isfile(self.absolute(name)) for name in names):
            return []
        if any(key.startswith(("include.", "includeif.")) for key in self.config):
            return []
        excludes = self.config.get("core.excludesfile", "~/.config/git/ignore")
        files = [os.path.join(self.root, self.home + excludes[1:] if excludes.startswith("~/") else excludes)]
        for name in names:
            parts = name.split("/")
            files += [self.absolute("/".join([*parts[:end], ".gitignore"])) for end in range(1, len(parts))]
        return [*files, f"{self.common_dir}/info/exclude", f"{self.git_dir}/index", *self._config_files]


def find_repository(path: str, home: str) -> Repository | None:
    """The repository around a path, which need not exist."""
    while True:
        if found := _repository_at(path, home):
            return found
        if path == (parent := os.path.dirname(path)):
            return None
        path = parent


def first_line(path: str) -> str:
    """Of one of git's small files; empty if there is none."""
    try:
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return os.fsdecode(file.readline(4096)).rstrip("\r\n")
    except (OSError, ValueError):
        pass
    return ""


def _repository_at(folder: str, home: str) -> Repository | None:
    dot_git = f"{folder.rstrip('/')}/.git"
    if os.path.exists(dot_git):
        git_dir = _linked_git_dir(folder) or (os.path.realpath(dot_git) if os.path.islink(dot_git) else dot_git)
        return Repository(folder, git_dir, home) if os.path.lexists(f"{git_dir}/HEAD") else None
    is_bare = os.path.isfile(f"{folder}/HEAD") and os.path.isdir(f"{folder}/objects") and not folder.endswith("/.git")
    return Repository(folder, folder, home) if is_bare and os.path.isdir(f"{folder}/refs") else None


def _linked_git_dir(folder: str) -> str | None:
    line = first_line(f"{folder}/.git")
    return _follow(folder, line.removeprefix("gitdir: ")) if line.startswith("gitdir: ") else None


def _follow(folder: str, link: str) -> str | None:
    return os.path.realpath(os.path.join(folder, link)) if link and "\0" not in link else None


def _split(output: str) -> list[str]:
    return output.split("\0")[:-1]
