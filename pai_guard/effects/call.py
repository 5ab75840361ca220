"""One program's invocation, and the verbs in which a handler says what it would do."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pai_guard.effects.model import BulkDelete, Change, Effect, Hazard, Run
from pai_guard.effects.options import Arguments
from pai_guard.effects.stream import OPAQUE, Stream
from pai_guard.effects.table import Program
from pai_guard.shell.marks import SECRET

if TYPE_CHECKING:
    from pai_guard.effects.files import Files
    from pai_guard.effects.state import State
    from pai_guard.effects.walk import Walker
    from pai_guard.machine.facts import Machine

Handler = Callable[["Call"], Stream | None]
"""Returns what the program prints; None leaves that to the table's `output`."""


@dataclass(slots=True)
class Call:
    """Words may hold marks, and the verbs take them as they are. On another machine, the path verbs do nothing."""

    walker: Walker
    state: State
    run_effect: Run
    entry: Program
    """The table's entry for the innermost subcommand."""
    stdin: Stream

    @property
    def argv(self) -> tuple[str, ...]:
        return self.run_effect.argv

    @property
    def program(self) -> str:
        return self.run_effect.program

    @property
    def args(self) -> Arguments:
        return self.run_effect.args

    @property
    def cwd(self) -> str:
        return self.state.cwd

    @property
    def remote(self) -> bool:
        return self.state.remote

    @property
    def machine(self) -> Machine:
        """The disk as it is now."""
        return self.walker.machine

    @property
    def files(self) -> Files:
        """The disk as the command so far would have left it."""
        return self.walker.files

    def change_folder(self, word: str) -> None:
        """For this program and what it starts: `git -C`, `os.chdir`."""
        self.state = self.state.in_folder(self.path(word))

    def variable(self, name: str) -> str | None:
        """None when neither the command nor the environment sets it. A secret's value is the SECRET mark."""
        values = self.walker.environment.values(self.state, name)
        return values[0] if values else None

    def secret_variables(self) -> list[str]:
        return [name for name, value in self.walker.environment.listing(self.state).items() if SECRET in value]

    def code_is_known(self, code: str) -> bool:
        """If it is not, that is a finding."""
        return self.walker.code_is_known(code)

    def path(self, word: str) -> str:
        """Absolute, with every symlink followed."""
        return self.files.resolve(self.cwd, word)

    def glob(self, pattern: str) -> list[str]:
        """For programs that expand patterns themselves; `**` crosses folders."""
        return [] if self.remote else self.files.glob(self.cwd, pattern, globstar=True)

    def text_of(self, word: str, even_secret: bool = False) -> str | None:
        """What a file would hold by now, or None if it is missing, binary or elsewhere. This is no Read."""
        if word in ("/dev/stdin", "/dev/fd/0"):
            return self.stdin.text
        return None if self.remote else self.files.text(self.path(word), even_secret)

    def emit(self, effect: Effect) -> None:
        self.walker.emit(effect)

    def hazard(self, rule: str, detail: str = "") -> None:
        self.emit(Hazard(rule, detail))

    def read(self, word: str, recursive: bool = False, reveals: Callable[[str], bool] | None = None) -> None:
        if not self.remote:
            self.files.read(self.cwd, word, recursive, reveals)

    def guess(self, word: str) -> None:
        """The word may name a file that is read, also as `@file` or `key=file`."""
        if not self.remote:
            self.files.guess(self.cwd, word)

    def write(
        self, word: str, change: Change = Change.REPLACE, content: Stream | None = None, recursive: bool = False
    ) -> None:
        if not self.remote:
            self.files.write(self.cwd, word, change, content, recursive)
        else:
            self.files.write_elsewhere(word, change)

    def make_folder(self, word: str) -> None:
        if not self.remote:
            self.files.make_folder(self.cwd, word)

    def make_temporary(self, folder: bool = True) -> str:
        return self.files.make_temporary(folder=folder)

    def output_of(self, word: str) -> Stream:
        """A file's text as output, or the standard input for `-`. This is no Read."""
        if word in ("-", "/dev/stdin", "/dev/fd/0"):
            return self.stdin
        return OPAQUE if self.remote else self.files.stream(self.path(word))

    def delete(self, word: str, recursive: bool = False) -> None:
        self.files.delete(self.cwd, word, recursive, self.remote)

    def delete_selection(self, root: str, paths: list[str]) -> None:
        """Delete the files, given by absolute path, that a filter picked out under `root`."""
        if not self.remote:
            self.emit(BulkDelete(self.path(root), paths))

    def copy(self, source: str, target: str, recursive: bool = False, keep: bool = False) -> None:
        """`target` is the new name itself, not a folder to copy into. So it is for `move` and `link`."""
        if not self.remote:
            keep = keep or self.state.supposing == self.path(target)
            self.files.copy(self.cwd, source, target, recursive, keep)

    def move(self, source: str, target: str) -> None:
        if not self.remote:
            self.files.move(self.cwd, source, target)

    def link(self, source: str, target: str) -> None:
        if not self.remote:
            self.files.link(self.cwd, source, target)

    def load_env_file(self, word: str) -> None:
        """The file's variables count as set secrets in whatever this program starts."""
        self.state = self.walker.environment.with_env_file(self.state, self.text_of(word, even_secret=True) or "")

    def run(
        self,
        argv: Sequence[str],
        *,
        cwd: str = "",
        env: Mapping[str, str] | None = None,
        stdin: Stream | None = None,
        remote: bool = False,
    ) -> Stream:
        """Start a program. A handler returns the result if its own output includes that program's."""
        return self.walker.start(argv, self._child(cwd, env, remote), stdin or self.stdin)

    def run_shell(
        self,
        code: str,
        arguments: Sequence[str] = (),
        *,
        cwd: str = "",
        env: Mapping[str, str] | None = None,
        stdin: Stream | None = None,
        remote: bool = False,
    ) -> Stream:
        """Run code in a new shell; `arguments` begin with `$0`. Code that is not known is a finding."""
        return self.walker.start_shell(code, arguments, self._child(cwd, env, remote), stdin or self.stdin)

    def _child(self, cwd: str, env: Mapping[str, str] | None, remote: bool) -> State:
        state = self.state.elsewhere() if remote else self.state
        if cwd:
            state = state.in_folder(self.files.resolve(state.cwd, cwd))
        return state.exporting(env) if env else state
