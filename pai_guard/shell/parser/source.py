"""A script without its line continuations, and the way back to what was written."""

import re
from bisect import bisect_left, bisect_right

_ESCAPE = re.compile(r"\\[\\\n]")


class Source:
    """Continuations may split any token, so they are cut out first.

    Single quotes, comments and quoted here-documents keep theirs, and read `written` instead of `text`.
    """

    def __init__(self, written: str, first_line: int) -> None:
        self.written = self.text = written
        self._line = first_line
        self._counted = 0
        self._written_cuts: list[int] = []
        self._cuts: list[int] = []
        if "\\\n" in written:
            self._written_cuts = [match.start() for match in _ESCAPE.finditer(written) if match[0] == "\\\n"]
            self._cuts = [offset - 2 * earlier for earlier, offset in enumerate(self._written_cuts)]
            self.text = _ESCAPE.sub(lambda match: "" if match[0] == "\\\n" else match[0], written)

    def offset(self, position: int) -> int:
        """Where `text[position]` stands in `written`."""
        return position + 2 * bisect_right(self._cuts, position) if self._cuts else position

    def position_of(self, offset: int) -> int:
        """Where `written[offset]` stands in `text`."""
        return offset - 2 * bisect_left(self._written_cuts, offset)

    def as_written(self, start: int, end: int) -> str:
        if self._cuts and start < end:
            return self.written[self.offset(start) : self.offset(end - 1) + 1]
        return self.text[start:end]

    def line(self, position: int) -> int:
        """Counted from the last position asked for, which is nearly always just behind."""
        offset = self.offset(position)
        if offset >= self._counted:
            self._line += self.written.count("\n", self._counted, offset)
        else:
            self._line -= self.written.count("\n", offset, self._counted)
        self._counted = offset
        return self._line
