"""A verdict in words, and asking a person about it."""

import os

from pai_guard.printable import counted

TYPE_CHECKING = False  # Every wrapped command loads this, and `typing` is slow to import.
if TYPE_CHECKING:
    from pai_guard.verdict import Verdict

_SHOWN_FINDINGS = 10


def describe(verdict: "Verdict") -> str:
    """One line for each finding, strictest first."""
    lines = [f"{finding.level} [{finding.rule}] {finding.reason}" for finding in verdict.findings[:_SHOWN_FINDINGS]]
    if rest := verdict.findings[_SHOWN_FINDINGS:]:
        lines.append(f"and {counted(len(rest), 'more finding')}")
    return "\n".join(lines) or str(verdict.level)


def has_terminal() -> bool:
    """False in a background job too, which a question would suspend for ever."""
    try:
        with open("/dev/tty", "r+b", buffering=0) as terminal:
            return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:
        return False


def ask(question: str) -> bool:
    """The command's own streams are left alone."""
    with open("/dev/tty", "r+b", buffering=0) as terminal:
        terminal.write(f"{question} [y/N] ".encode())
        return terminal.readline().strip().lower() in (b"y", b"yes")
