"""Faults that are shown to a person as one sentence, never as a traceback."""


class GuardError(Exception):
    """One sentence on the cause and, where there is one, a hint on the way out."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(f"{message} {hint}".strip())


class ConfigError(GuardError):
    """A rule or settings file cannot be used. The message names the file and line."""


class ParseError(GuardError):
    """Text is not valid in the language that it was handed to."""


class LimitError(GuardError):
    """Judging would pass one of the limits in `pai_guard.limits`."""


class GitError(GuardError):
    """Git gave no answer, which means unknown and never clean."""
