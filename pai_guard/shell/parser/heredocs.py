"""Line ends, and the here-documents that follow them."""

import re

from pai_guard.shell.parser.quoting import EMPTY, literal
from pai_guard.shell.parser.scanner import Opened, Scanner
from pai_guard.shell.parser.words import read_template, read_word
from pai_guard.shell.syntax import Text, Word

_QUOTING = re.compile(r"""\\(.)|'([^']*)'|"([^"]*)["]""", re.DOTALL)
_LEADING_TABS = re.compile(r"^\t+", re.MULTILINE)


def open_here_document(scanner: Scanner, strips_tabs: bool) -> Word:
    """Reads the delimiter. The body is known on the second pass."""
    scanner.peek()
    start = scanner.position
    parts = read_word(scanner).parts
    if start in scanner.bodies:
        return scanner.bodies[start]
    texts = [part for part in parts if isinstance(part, Text)]
    if len(texts) == len(parts):
        delimiter = "".join(part.value for part in texts)
    else:
        delimiter = _QUOTING.sub(r"\1\2\3", scanner.text[start : scanner.position])
    quoted = any(getattr(part, "quoted", False) for part in parts)
    scanner.opened.append(Opened(start, delimiter, quoted, strips_tabs))
    return EMPTY


def skip_newlines(scanner: Scanner) -> str:
    """Skips blanks, comments, line ends and here-document bodies. The next character, or nothing at the end."""
    while (character := scanner.peek()) in ("\n", "#"):
        start = scanner.position
        if start in scanner.body_ends:
            scanner.position = scanner.body_ends[start]
            continue
        offset = _line_end(scanner.written, scanner.offset(start))
        for document in scanner.opened:
            offset = _read_body(scanner, document, offset)
        scanner.position = scanner.position_of(offset)
        if scanner.opened:
            scanner.opened.clear()
            scanner.body_starts.append(start)
            scanner.body_ends[start] = scanner.position
    return character


def _line_end(text: str, start: int) -> int:
    return text.find("\n", start) + 1 or len(text)


def _read_body(scanner: Scanner, document: Opened, offset: int) -> int:
    """Stores the body that starts at this offset of the written text, and returns the offset after it."""
    position = scanner.position_of(offset)
    text, start = (scanner.written, offset) if document.quoted else (scanner.text, position)
    end, after = _find_delimiter(text, start, document, scanner.closer == ")")
    body = text[start:end]
    if document.strips_tabs:
        body = _LEADING_TABS.sub("", body)
    if body and not body.endswith("\n"):
        body += "\n"
    if document.quoted:
        scanner.bodies[document.position] = literal(body, quoted=True)
        return after
    scanner.bodies[document.position] = scanner.inner(body, position).read(read_template)
    return max(offset, scanner.offset(after - 1) + 1)


def _find_delimiter(text: str, start: int, document: Opened, in_parentheses: bool) -> tuple[int, int]:
    """Where the body ends and where the script goes on. The end of the text serves as a delimiter too."""
    delimiter = document.delimiter
    while start < len(text) and (found := text.find(delimiter, start)) >= 0:
        start = text.rfind("\n", start, found) + 1 or start
        end = _line_end(text, found)
        whole = text[start:end].removesuffix("\n")
        line = whole.lstrip("\t") if document.strips_tabs else whole
        if delimiter in (line, whole):
            return start, end
        # In a substitution, bash also takes `EOF)` for the end, and reads the rest of that line as script.
        if in_parentheses and line.startswith(delimiter) and ")" in line[len(delimiter) :]:
            return start, start + len(whole) - len(line) + len(delimiter)
        start = end
    return len(text), len(text)
