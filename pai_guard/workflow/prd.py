"""A plan's Markdown, as people and agents type it. It is changed line by line, so all else stays as it was."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pai_guard.printable import printable

_ITEM = re.compile(
    r"(?P<indent>[\s>]*+)(?P<bullet>(?:[-*+•◦▪\N{EN DASH}\N{EM DASH}]|\d{1,4}[.)])(?:\s++|(?=\[|ISC)))?"
    r"(?:(?:\\?\[(?P<box>\s*+[xX✓✔~-]?\s*+)\\?\](?!\()|(?P<sign>[☐☑☒✅]))\s*+)?"
    r"(?P<label>(?P<mark>[*_`]{0,2}+)"
    r"(?P<id>(?i:ISC)[-_ \N{EN DASH}]?(?:[A-Za-z]{1,20}[-\N{EN DASH}]?)?\d{1,6}(?:\.\d+)*+)"
    r"(?![^\W_])(?P<end>[*_`]*+\s*+(?:[:.)\N{EN DASH}\N{EM DASH}]|-(?=\s))?(?:(?P=mark)(?=\s))?)\s*+)?(?P<text>.*)"
)
_HEADING = re.compile(r" {0,3}(?P<level>#{1,6})\s*+(?P<title>.*)")
_CRITERIA_TITLE = re.compile(
    r"(?i)[\W\d_]*+(?:(?:acceptance|success|ideal.state|done|exit|completion|anti|isc)\W)?"
    r"(?:criteria|iscs?|definition of done)(?: \(.{0,60}\))?[\W_]*"
)
_LABEL_LINE = re.compile(r"(?:\*\*[^*]{1,60}\*\*:?|\w[\w ()-]{0,40}:)\s*")
_UNDERLINE = re.compile(r"(?:={3,}|-{3,})\s*")
_FENCE = re.compile(r"\s*+(`{3,}+(?!.*`)|~{3,})")
_KEY = re.compile(r"\s*+([\w-]+)\s*:(.*)")
_PLAIN_VALUE = re.compile(r"(?!(?i:true|false|null|yes|no|on|off)$)[^\W\d][\w ./-]*+(?<! )|\d+/\d+|[\d-]{10}T[\d:]{8}Z")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_LABEL_LEVEL = 7
"""A line such as `Notes:` is a heading below all others."""


class Entry(NamedTuple):
    """A criterion as the plan has it."""

    id: str
    """Empty if it was typed without one."""
    text: str
    is_done: bool
    lines: range


class _Item(NamedTuple):
    entry: Entry
    section: int
    """The line of its heading."""
    is_under_criteria: bool
    has_box: bool


def one_line(text: str) -> str:
    return _CONTROL.sub(lambda found: printable(found[0]), " ".join(text.split()))


def criterion_id(typed: str) -> str:
    """`isc 3`, `3` and `ISC-3` are one id, as are `a1` and `ISC-A-1`."""
    rest = re.sub(r"^ISC[-_ ]?", "", typed.strip().upper().replace("\N{EN DASH}", "-"))
    return "ISC-" + re.sub(r"^A(?=\d)", "A-", rest)


class Prd:
    def __init__(self, text: str) -> None:
        self._line_end = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"
        self._lines = re.split(r"\r\n?|\n", text)
        self._front = self._front_matter()
        self._heading: int | None = None
        self._replaced: dict[int, list[str]] = {}
        self.entries = self._criteria(list(self._items()))

    @property
    def task(self) -> str:
        if (at := self._key_line("task")) is not None:
            return one_line(self._lines[at].partition(":")[2]).strip("\"'")
        headings = filter(None, map(_HEADING.match, self._lines[self._front.stop :]))
        return next((each["title"] for each in headings if not _CRITERIA_TITLE.fullmatch(each["title"])), "")

    def text(self) -> str:
        lines = (new for at, line in enumerate(self._lines) for new in self._replaced.get(at, [line]))
        return self._line_end.join(lines)

    def remove(self, entry: Entry) -> None:
        self._replaced |= {at: [] for at in entry.lines}

    def relabel(self, entry: Entry, new_id: str, is_done: bool) -> None:
        item = _ITEM.match(self._lines[entry.lines.start])
        assert item is not None
        if (entry.id, entry.is_done) != (new_id, is_done):
            line = f"{item['indent']}{item['bullet'] or '- '}[{'x' if is_done else ' '}] {new_id}: {_words(item)}"
            self._replaced[entry.lines.start] = [line]

    def add(self, criteria: list[tuple[str, str, bool]]) -> None:
        """Each is an id, a text and whether it is done. Call this after `remove` and `relabel`."""
        if not (new := [f"- [{'x' if is_done else ' '}] {name}: {one_line(text)}" for name, text, is_done in criteria]):
            return
        if self.entries:
            at = self.entries[-1].lines[-1]
            while at + 1 < len(self._lines) and self._lines[at + 1][:1].isspace() and self._lines[at + 1].strip():
                at += 1
        elif self._heading is not None:
            at, new = self._heading, ["", *new]
        else:
            at, new = len(self._lines) - 1, [*[""] * bool(self._lines[-1]), "## Criteria", "", *new, ""]
        self._replaced[at] = [*self._replaced.get(at, [self._lines[at]]), *new]

    def set_front_matter(self, values: Mapping[str, str | int], unless_present: tuple[str, ...]) -> None:
        """Call this last."""
        missing = []
        for key, value in values.items():
            is_plain = isinstance(value, int) or _PLAIN_VALUE.fullmatch(value)
            line = f"{key}: {value if is_plain else json.dumps(one_line(str(value)), ensure_ascii=False)}"
            if (at := self._key_line(key)) is None:
                missing.append(line)
            elif key not in unless_present:
                self._replaced[at] = [line]
        at, new = (self._front[-1], missing) if self._front else (0, ["---", *missing, "---", ""])
        self._replaced[at] = [*new, *self._replaced.get(at, [self._lines[at]])]

    def _front_matter(self) -> range:
        """With both of its rules."""
        filled = [(at, line.strip()) for at, line in enumerate(self._lines) if line.strip()]
        if len(filled) > 2 and filled[0][1] == "---" and _KEY.match(filled[1][1]):
            for at, line in filled[2:]:
                if line in ("---", "..."):
                    return range(filled[0][0], at + 1)
                if (item := _ITEM.match(line)) and item["box"] is not None:
                    break  # It was never closed.
        return range(0)

    def _key_line(self, key: str) -> int | None:
        return next((at for at in self._front if self._lines[at].partition(":")[0].rstrip().lower() == key), None)

    def _body(self) -> Iterator[tuple[int, str]]:
        """Without code blocks and comments, which hold examples."""
        closing = ""
        for at in range(self._front.stop, len(self._lines)):
            line = self._lines[at]
            if closing:
                if closing in line if closing == "-->" else line.strip().startswith(closing):
                    closing = ""
            elif fence := _FENCE.match(line):
                closing = fence[1]
            elif line.lstrip().startswith("<!--"):
                closing = "" if "-->" in line else "-->"
            elif line.strip():
                yield at, line

    def _title(self, at: int, line: str) -> tuple[int, str] | None:
        if heading := _HEADING.match(line):
            return len(heading["level"]), heading["title"]
        if line[0].isalpha() and _UNDERLINE.fullmatch("".join(self._lines[at + 1 : at + 2])) and line[:3] != "ISC":
            return 2, line
        is_label = _LABEL_LINE.fullmatch(line) or (line[0].isalpha() and _CRITERIA_TITLE.fullmatch(line))
        return (_LABEL_LEVEL, line) if is_label and not re.match(r"\W*ISC\W?\w*\d", line) else None

    def _items(self) -> Iterator[_Item]:
        section, criteria_level, depth = -1, 0, 0
        last: _Item | None = None
        for at, line in self._body():
            item = _ITEM.match(line)
            assert item is not None
            has_box, indent = item["box"] is not None or bool(item["sign"]), len(item["indent"].expandtabs(4))
            is_nested = last is not None and indent > depth
            if title := self._title(at, line):
                section, depth = at, len(line)
                if _CRITERIA_TITLE.fullmatch(title[1]):
                    self._heading = self._heading or at + bool(
                        _UNDERLINE.fullmatch("".join(self._lines[at + 1 : at + 2]))
                    )
                    criteria_level = min(criteria_level or title[0], title[0])
                elif title[0] <= criteria_level:
                    criteria_level = 0
                yield from [last] if last else ()
                last = None
            elif has_box or (not is_nested and (item["bullet"] or (item["id"] and item["end"].strip()))):
                yield from [last] if last else ()
                last, depth = _Item(_entry(item, at), section, bool(criteria_level), has_box), indent
            elif (
                last and is_nested and not item["bullet"] and last.entry.lines.stop == at and len(last.entry.lines) < 50
            ):
                text, lines = f"{last.entry.text} {one_line(line)}".strip(), range(last.entry.lines.start, at + 1)
                last = last._replace(entry=last.entry._replace(text=text, lines=lines))
        yield from [last] if last else ()

    @staticmethod
    def _criteria(items: list[_Item]) -> list[Entry]:
        """Other sections hold steps, and notes that name a criterion again."""
        items = [item for item in items if re.search(r"[^\W_]", item.entry.text)]
        seen = {item.entry.id for item in items if item.is_under_criteria}
        any_marked = any(item.is_under_criteria or (item.has_box and item.entry.id) for item in items)
        sections = set()
        for item in items:
            if item.entry.id and item.entry.id not in seen and (item.has_box or not any_marked):
                seen.add(item.entry.id)
                sections.add(item.section)
        chosen = [
            item.entry
            for item in items
            if item.is_under_criteria or (item.section in sections and (item.has_box or item.entry.id))
        ]
        return chosen or [item.entry for item in items if item.has_box]


def _words(item: re.Match[str]) -> str:
    """Without the end of an emphasis that began before the id."""
    is_open = item["mark"] and item["mark"] not in item["end"]
    return item["text"].rstrip().removesuffix(item["mark"] if is_open else "")


def _entry(item: re.Match[str], at: int) -> Entry:
    is_done = (item["box"] or item["sign"] or "").strip() in tuple("xX✓✔☑☒✅")
    return Entry(criterion_id(item["id"]) if item["id"] else "", one_line(_words(item)), is_done, range(at, at + 1))
