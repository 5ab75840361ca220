"""What a command prints."""

from collections.abc import Callable, Iterable

from pai_guard.shell.expansion import check_size
from pai_guard.shell.marks import SECRET, UNKNOWN, derived_from

_LEAST_PART_SIZE = 16
"""So that doubling an empty file meets the limit too."""


class Stream:
    """Text that is worked out only if something uses it, so that `find . | head` walks no folder."""

    __slots__ = ("_text", "file", "is_literal", "may_hold_secret")

    def __init__(self, text: str | Callable[[], str], may_hold_secret: bool = False, file: str = "") -> None:
        self._text = text
        self.file = file
        """The file on disk whose bytes these are, if any."""
        self.is_literal = isinstance(text, str)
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


class _Joined(Stream):
    __slots__ = ("_parts",)

    def __init__(self, parts: list[Stream]) -> None:
        super().__init__(self._concatenated, any(part.may_hold_secret for part in parts))
        self._parts = parts

    def _concatenated(self) -> str:
        """Without recursion, as each `>>` to a file adds a level."""
        texts, size, waiting = [], 0, self._parts[::-1]
        while waiting:
            part = waiting.pop()
            if isinstance(part, _Joined) and not isinstance(part._text, str):
                waiting += part._parts[::-1]
            else:
                texts.append(part.text)
                size += len(part.text) + _LEAST_PART_SIZE
                check_size(size)
        return "".join(texts)


def joined(streams: Iterable[Stream]) -> Stream:
    parts = [stream for stream in streams if stream is not NOTHING]
    if len(parts) < 2:
        return parts[0] if parts else NOTHING
    return _Joined(parts)


def either(streams: list[Stream]) -> Stream:
    """The output of whichever of several branches runs."""

    def text() -> str:
        texts = {stream.text for stream in streams} - {""}
        return derived_from("".join(texts)) if len(texts) > 1 else "".join(texts)

    return streams[0] if len(streams) == 1 else Stream(text, any(stream.may_hold_secret for stream in streams))


class Input:
    """A standard input, of which `read` takes a line at a time."""

    def __init__(self, stream: Stream) -> None:
        self.is_literal = stream.is_literal
        self.restart(stream)

    def restart(self, stream: Stream) -> None:
        self._stream = stream
        self.position = 0

    @property
    def rest(self) -> Stream:
        position = self.position
        return self._stream.through(lambda text: text[position:]) if position else self._stream

    def next_line(self, delimiter: str) -> str | None:
        """With its delimiter, which the last line may lack."""
        text = self._stream.text
        if self.position >= len(text):
            return None
        start, end = self.position, text.find(delimiter, self.position)
        self.position = len(text) if end < 0 else end + 1
        return text[start : self.position]
