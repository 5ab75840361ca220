"""What a command prints."""

from collections.abc import Callable, Iterable

from pai_guard.shell.marks import SECRET, UNKNOWN


class Stream:
    """Text that is worked out only if something uses it, so that `find . | head` walks no folder."""

    __slots__ = ("_text", "may_hold_secret")

    def __init__(self, text: str | Callable[[], str], may_hold_secret: bool = False) -> None:
        self._text = text
        self.may_hold_secret = may_hold_secret or (isinstance(text, str) and SECRET in text)

    @property
    def text(self) -> str:
        if not isinstance(self._text, str):
            self._text = self._text()
        return self._text

    def through(self, change: Callable[[str], str]) -> "Stream":
        return Stream(lambda: change(self.text), self.may_hold_secret)


NOTHING = Stream("")
OPAQUE = Stream(UNKNOWN)
TERMINAL = Stream("")
"""The standard input of a command that is neither piped nor redirected. Test for it with `is`."""


def joined(streams: Iterable[Stream]) -> Stream:
    parts = [stream for stream in streams if stream is not NOTHING]
    if len(parts) < 2:
        return parts[0] if parts else NOTHING
    return Stream(lambda: "".join(part.text for part in parts), any(part.may_hold_secret for part in parts))
