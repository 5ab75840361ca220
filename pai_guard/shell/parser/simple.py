"""Simple commands: assignments, words and redirections."""

import re

from pai_guard.shell.parser import quoting
from pai_guard.shell.parser.heredocs import open_here_document, skip_newlines
from pai_guard.shell.parser.quoting import literal, word_of
from pai_guard.shell.parser.scanner import NAME, WORD_END, Scanner
from pai_guard.shell.parser.words import at_word, finish_word, joined, read_balanced, read_enclosed, read_word
from pai_guard.shell.syntax import Assignment, Part, Redirect, Simple, Text, Word

_DECLARATIONS = frozenset({"declare", "export", "local", "readonly", "typeset"})
_TAKE_ARRAYS = _DECLARATIONS | {"alias", "eval", "let"}

_LITERAL = re.compile(r"""[ \t]*+(?:([^ \t\n;&|()<>'"\\$`#*?\[{~]++)|'([^'\n]*+)'|"([^"$`\\]*+)")(?=[ \t\n;&|)]|\Z)""")
_COMMAND_END = re.compile(r"[ \t]*+(?:[\n;|()]|&(?!>)|\Z)")
_REDIRECT = re.compile(
    rf"[ \t]*+(?:([0-9]{{1,9}}|\{{{NAME}(?:\[[\w$]+\])?\}})?(<<[<-]?|<[>&]|>[>|&]|[<>](?!\())|(&>>?))"
)
_ASSIGNED = re.compile(rf"({NAME})(?=\[|\+?=)")
_EQUALS = re.compile(r"\+?=")
_AT_WORD_END = re.compile(WORD_END)


def read_simple(scanner: Scanner) -> Simple:
    start = scanner.position
    line = scanner.line(start)
    assignments: list[Assignment] = []
    words: list[Word | Assignment] = []
    redirects: list[Redirect] = []
    end = start
    # bash lets a subscript hold blanks only where it expects an assignment.
    expects_assignment = True
    while not words:
        if redirect := read_redirect(scanner):
            redirects.append(redirect)
            expects_assignment = not assignments
        elif not at_word(scanner):
            break
        elif isinstance(item := _read_assignment_or_word(scanner, expects_assignment), Assignment):
            assignments.append(item)
        else:
            words.append(item)
            _read_arguments(scanner, item.plain, words, redirects)
        end = scanner.position
    if end == start:
        raise scanner.unexpected()
    return Simple(tuple(assignments), tuple(words), tuple(redirects), scanner.excerpt(start, end), line)


def _read_arguments(
    scanner: Scanner, program: str | None, words: list[Word | Assignment], redirects: list[Redirect]
) -> None:
    """Leaves the scanner right after the last of them."""
    takes_arrays = program in _TAKE_ARRAYS
    while True:
        if not takes_arrays:
            _read_literals(scanner, words)
        end = scanner.position
        if _COMMAND_END.match(scanner.text, end):
            return
        if redirect := read_redirect(scanner):
            redirects.append(redirect)
        elif not at_word(scanner):
            scanner.position = end
            return
        elif program in _DECLARATIONS:
            words.append(_read_assignment_or_word(scanner, expects_assignment=False))
        else:
            words.append(_read_array_text(scanner) if takes_arrays else finish_word(scanner, []))


def _read_literals(scanner: Scanner, words: list[Word | Assignment]) -> None:
    """The quick way through words that are one piece of plain text, as most are."""
    text, position = scanner.text, scanner.position
    while match := _LITERAL.match(text, position):
        bare, single_quoted, double_quoted = match.groups("")
        if not bare and text is not scanner.written:
            break
        value = bare or single_quoted or double_quoted
        words.append(Word((Text(value, not bare),), value))
        position = match.end()
    scanner.position = position


def read_redirect(scanner: Scanner) -> Redirect | None:
    match = scanner.take(_REDIRECT)
    if not match:
        return None
    descriptor, operator = match[1] or "", match[2] or match[3]
    if operator in ("<&", ">&"):
        # The dash is a token of its own: `>&-ls` runs ls.
        if scanner.peek() == "-" and scanner.skip("-"):
            return Redirect(operator, literal("-"), descriptor)
    elif _REDIRECT.match(scanner.text, scanner.position):
        raise scanner.unexpected()
    if operator in ("<<", "<<-"):
        return Redirect("<<", open_here_document(scanner, operator == "<<-"), descriptor)
    return Redirect(operator, read_word(scanner), descriptor)


def _read_assignment_or_word(scanner: Scanner, expects_assignment: bool) -> Assignment | Word:
    start = scanner.position
    name = scanner.take(_ASSIGNED)
    if not name:
        return finish_word(scanner, [])
    index = None
    parts: list[Part] = []
    if scanner.skip("["):
        read_balanced(scanner, quoting.SUBSCRIPT if expects_assignment else quoting.ARGUMENT_SUBSCRIPT, parts)
        index = word_of(parts)
    if (index is None or scanner.skip("]")) and (equals := scanner.take(_EQUALS)):
        return Assignment(name[1], _read_value(scanner), index, equals[0] == "+=")
    scanner.position, parts = start, []
    if expects_assignment:
        scanner.position, parts = name.end(), [Text(name[1], False)]
        read_enclosed(scanner, quoting.BRACKETS, parts)
    return finish_word(scanner, parts)


def _read_value(scanner: Scanner) -> Word | list[Word]:
    if not scanner.text.startswith("(", scanner.position):
        return finish_word(scanner, [])
    elements = _read_array(scanner)
    if _AT_WORD_END.match(scanner.text, scanner.position):
        return elements
    return finish_word(scanner, _array_as_text(elements))


def _read_array(scanner: Scanner) -> list[Word]:
    start = scanner.position
    scanner.position += 1
    elements = []
    while skip_newlines(scanner) and at_word(scanner):
        parts: list[Part] = []
        if scanner.peek() == "[":
            read_enclosed(scanner, quoting.BRACKETS, parts)
        elements.append(finish_word(scanner, parts))
    scanner.close(")", "(", start)
    return elements


def _read_array_text(scanner: Scanner) -> Word:
    """An argument of `eval`, `let` or `alias`, where `name=(a b)` is one word."""
    named = _ASSIGNED.match(scanner.text, scanner.position)
    word = finish_word(scanner, [])
    if named and scanner.text.startswith("=(", scanner.position - 1):
        return finish_word(scanner, [*word.parts, *_array_as_text(_read_array(scanner))])
    return word


def _array_as_text(elements: list[Word]) -> list[Part]:
    return [Text("(", True), *joined(elements, " ").parts, Text(")", True)]
