"""Running the commands that prove a criterion, through the guard."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from pai_guard.printable import printable
from pai_guard.workflow.caller import CHECK_VARIABLE

CHECK_SECONDS = 1800
_KEPT_LINES = 40
_LINE_CHARACTERS = 300
_REFUSED = 126


class CheckResult(NamedTuple):
    command: str
    failure: str
    """Why it did not pass; empty if it did."""
    output: str
    """The last lines, with secrets masked."""

    @property
    def passed(self) -> bool:
        return not self.failure

    def __str__(self) -> str:
        heading = f"`{printable(self.command, 500)}` {self.failure or 'passed'}"
        lines = () if self.passed else self.output.splitlines()
        return "\n    ".join([heading, *(printable(line.expandtabs()) for line in lines)])


def run_checks(
    root: str,
    env: Mapping[str, str],
    commands: Iterable[str],
    seconds: float = CHECK_SECONDS,
    should_stop: Callable[[], bool] = lambda: False,
) -> list[CheckResult]:
    """Each runs in the project's root, for at most `seconds`, with nobody to ask."""
    return [_run(root, env, command, seconds, should_stop) for command in commands]


def _run(root: str, env: Mapping[str, str], command: str, seconds: float, stop: Callable[[], bool]) -> CheckResult:
    from pai_guard.enforce.masking import masked
    from pai_guard.workflow.process import Job, plain, supervise
    from pai_guard.workflow.wording import duration

    lines: deque[str] = deque(maxlen=_KEPT_LINES)
    argv = [sys.executable, "-P", "-m", "pai_guard", "exec", "-c", command]
    job = Job(argv, root, {**env, CHECK_VARIABLE: "1"}, seconds)
    ended = supervise(job, lines.append, lines.append, stop)
    output = masked(plain("\n".join(lines)), env).strip("\n")
    if ended.cut_short:
        failure = f"did not end within {duration(seconds)}" if ended.cut_short == "timeout" else "was stopped"
    elif ended.status == _REFUSED and output.startswith("pai-guard"):
        failure = "was refused by the guard"
    else:
        failure = f"failed with exit status {ended.status}" if ended.status else ""
    return CheckResult(command, failure, "\n".join(line[:_LINE_CHARACTERS] for line in output.splitlines()))
