"""Words: quotes, parameters, arithmetic and substitutions, each of which may hold any of the others."""

import re

from pai_guard.errors import ParseError
from pai_guard.shell.escapes import decode_escapes
from pai_guard.shell.parser import quoting
from pai_guard.shell.parser.quoting import Quoting, word_of
from pai_guard.shell.parser.scanner import NAME, Scanner
from pai_guard.shell.syntax import (
    Arithmetic,
    Node,
    Parameter,
    Part,
    ProcessSubstitution,
    Sequence,
    Substitution,
    Text,
    Word,
)

_PARAMETER = re.compile(rf"\$({NAME}|[-0-9@*#?$!])|\$\{{({NAME})\}}")
_PARAMETER_HEAD = re.compile(
    rf"(#(?={NAME}[\[}}]|[0-9]+\}}|[-@*#?$!]\}})|!(?=[A-Za-z0-9_@*#?]))?({NAME}|[0-9]+|[-@*#?!]|\$(?![({{\['\"]))?"
)
_OPERATOR = re.compile(r":?[-=?+]|##?|%%?|/[/#%]?|\^\^?|,,?|[:@]")
_PATTERN_OPERATORS = "#%/^,"
_ANSI_C = re.compile(r"\$'[^'\\]*(?:\\.[^'\\]*)*'", re.DOTALL)
_BACKQUOTED = re.compile(r"`([^`\\]*(?:\\.[^`\\]*)*)`", re.DOTALL)
_BACKQUOTE_ESCAPE = re.compile(r"\\([$`\\])")
_QUOTED_BACKQUOTE_ESCAPE = re.compile(r'\\([$`\\"])')
_SEVERAL_COMMANDS = re.compile(r"[\n;&|$`]|[<>]\(")
_WORD_START = re.compile(r"[^ \t\n;&|()<>#]|[<>]\(")


def at_word(scanner: Scanner) -> bool:
    scanner.peek()
    return bool(_WORD_START.match(scanner.text, scanner.position))


def read_word(scanner: Scanner) -> Word:
    if not at_word(scanner):
        raise scanner.unexpected()
    return finish_word(scanner, [])


def finish_word(scanner: Scanner, parts: list[Part]) -> Word:
    while read_parts(scanner, quoting.WORD, parts) == "(" and _opens_extglob(parts):
        read_enclosed(scanner, quoting.GROUP, parts)
    return word_of(parts)


def _opens_extglob(parts: list[Part]) -> bool:
    last = parts[-1] if parts else None
    return isinstance(last, Text) and not last.quoted and last.value[-1] in "?*+@!"


def read_phrase(scanner: Scanner) -> Word:
    parts: list[Part] = []
    read_parts(scanner, quoting.PHRASE, parts)
    return word_of(parts)


def read_template(scanner: Scanner) -> Word:
    """Text that is expanded like a here-document."""
    parts: list[Part] = []
    read_parts(scanner, quoting.TEMPLATE, parts)
    return word_of(parts)


def read_enclosed(scanner: Scanner, context: Quoting, parts: list[Part]) -> None:
    """From an opening bracket to its partner, both included."""
    start = scanner.position
    opener, closer = context.stops[0], context.stops[1]
    scanner.position += 1
    parts.append(Text(opener, False))
    read_balanced(scanner, context, parts)
    scanner.close(closer, opener, start)
    parts.append(Text(closer, False))


def read_balanced(scanner: Scanner, context: Quoting, parts: list[Part]) -> str:
    """Like `read_parts`, but goes on through pairs of the context's first two stops."""
    opener, closer = context.stops[0], context.stops[1]
    opened: list[int] = []
    while stop := read_parts(scanner, context, parts):
        if stop == opener:
            opened.append(scanner.position)
        elif stop == closer and opened:
            start = opened.pop()
            if context is quoting.ARITHMETIC and not scanner.text.startswith("))", scanner.position):
                scanner.not_arithmetic.add(start - 1)
        elif not opened or context is not quoting.ARITHMETIC:
            break
        parts.append(Text(stop, context.quoted))
        scanner.position += 1
    return stop


def read_parts(scanner: Scanner, context: Quoting, parts: list[Part]) -> str:
    """Reads up to one of the context's stops and returns it, or nothing at the end of the text."""
    text = scanner.text
    while True:
        if match := context.ordinary.match(text, scanner.position):
            parts.append(Text(match[0], context.quoted))
            scanner.position = match.end()
        character = text[scanner.position : scanner.position + 1]
        if character in ("<", ">") and not context.quoted and text.startswith("(", scanner.position + 1):
            parts.append(ProcessSubstitution(character, _read_substitution(scanner, character + "(", ")")))
        elif character in context.stops:
            return character
        elif character == "$":
            _read_dollar(scanner, context, parts)
        elif character == '"':
            _read_double_quotes(scanner, parts)
        elif character == "'":
            _read_single_quotes(scanner, context, parts)
        elif character == "\\":
            parts.append(_read_escape(scanner, context))
        elif character == "`":
            parts.append(Substitution(_read_backquotes(scanner, context), context.quoted))
        else:
            parts.append(Text(character, context.quoted))
            scanner.position += 1


def _read_escape(scanner: Scanner, context: Quoting) -> Text:
    pair = scanner.text[scanner.position : scanner.position + 2]
    scanner.position += len(pair)
    return Text(pair if context.quoted and pair[-1] not in context.escapable else pair[-1], True)


def _read_double_quotes(scanner: Scanner, parts: list[Part]) -> None:
    start = scanner.position
    scanner.position += 1
    if scanner.skip('"'):
        parts.append(Text("", True))
        return
    read_parts(scanner, quoting.DOUBLE_QUOTES, parts)
    scanner.close('"', '"', start)


def _read_single_quotes(scanner: Scanner, context: Quoting, parts: list[Part]) -> None:
    start = scanner.position
    scanner.position = scanner.text.find("'", start + 1) + 1
    if not scanner.position:
        raise _never_closed(scanner, "'", start)
    written = scanner.as_written(start, scanner.position)
    # In arithmetic, subscripts and "${x:-...}" the quotes pair up, but what they hold is still expanded.
    if context is quoting.QUOTED_OPERAND or (context.quoted and ("$(" in written or "`" in written)):
        parts += scanner.inner(written, start).read(read_template).parts
    else:
        parts.append(Text(written[1:-1], True))


def _never_closed(scanner: Scanner, opener: str, start: int) -> ParseError:
    scanner.position = len(scanner.text)
    return scanner.unclosed(opener, start)


def _read_dollar(scanner: Scanner, context: Quoting, parts: list[Part]) -> None:
    start = scanner.position
    following = scanner.text[start + 1 : start + 2]
    if match := scanner.take(_PARAMETER):
        parts.append(Parameter(match[1] or match[2], context.quoted))
    elif following == "(":
        parts.append(_read_parenthesised(scanner, context.quoted))
    elif following == "{":
        if scanner.text.startswith((" ", "\t", "\n", "|"), start + 2):
            opener = "${|" if scanner.text[start + 2] == "|" else "${"
            parts.append(Substitution(_read_substitution(scanner, opener, "}"), context.quoted))
        else:
            parts.append(_read_parameter(scanner, context.quoted))
    elif following == "[":
        parts.append(Arithmetic(_read_bracketed_arithmetic(scanner), context.quoted))
    elif following == "'" and context.nests_quotes:
        if not scanner.take(_ANSI_C):
            raise _never_closed(scanner, "$'", start)
        decoded = decode_escapes(scanner.as_written(start + 1, scanner.position)[1:-1])
        parts.append(Text(decoded.partition("\0")[0], True))
    else:
        scanner.position += 1
        if following != '"' or not context.nests_quotes:
            parts.append(Text("$", context.quoted))


def _read_parenthesised(scanner: Scanner, quoted: bool) -> Part:
    start = scanner.position
    scanner.position += 1
    if expressions := read_arithmetic(scanner):
        return Arithmetic(joined(expressions, ";"), quoted)
    scanner.position = start
    return Substitution(_read_substitution(scanner, "$(", ")"), quoted)


def read_arithmetic(scanner: Scanner) -> list[Word]:
    """`((a; b))`, split at its semicolons. Reads nothing where the parentheses turn out to be subshells."""
    start = scanner.position
    if start in scanner.not_arithmetic or not scanner.skip("(("):
        return []
    scanner.descend()
    pieces: list[list[Part]] = [[]]
    while read_balanced(scanner, quoting.ARITHMETIC, pieces[-1]) == ";":
        scanner.position += 1
        pieces.append([])
    scanner.close(")", "((", start)
    scanner.depth -= 1
    if scanner.skip(")"):
        return [word_of(parts) for parts in pieces]
    scanner.not_arithmetic.add(start)
    scanner.position = start
    return []


def joined(words: list[Word], separator: str) -> Word:
    if len(words) == 1:
        return words[0]
    return word_of([part for word in words for part in (Text(separator, True), *word.parts)][1:])


def _read_bracketed_arithmetic(scanner: Scanner) -> Word:
    start = scanner.position
    scanner.position += 2
    scanner.descend()
    parts: list[Part] = []
    read_balanced(scanner, quoting.SUBSCRIPT, parts)
    scanner.close("]", "$[", start)
    scanner.depth -= 1
    return word_of(parts)


def _read_parameter(scanner: Scanner, quoted: bool) -> Parameter:
    start = scanner.position
    scanner.position += 2
    scanner.descend()
    head = scanner.take(_PARAMETER_HEAD)
    prefix, name = head.groups("") if head else ("", "")
    index = operand = replacement = None
    parts: list[Part] = []
    if scanner.skip("["):
        read_balanced(scanner, quoting.PARAMETER_SUBSCRIPT, parts)
        scanner.skip("]")
        index, parts = word_of(parts), []
    operator = ""
    if not name or not scanner.text.startswith("}", scanner.position):
        # bash rejects any other form only when it runs, and zsh has many. Like `@P`, they give an unknown value.
        match = scanner.take(_OPERATOR) if name else None
        operator = match[0] if match else "@"
        if operator == "//" and scanner.skip("/"):
            parts.append(Text("/", False))
        read_parts(scanner, _operand_quoting(operator, quoted), parts)
        operand, parts = word_of(parts), []
        if scanner.skip("/"):
            read_parts(scanner, quoting.OPERAND, parts)
            replacement = word_of(parts)
    scanner.close("}", "${", start)
    scanner.depth -= 1
    return Parameter(name, quoted, index, operator, operand, replacement, prefix)


def _operand_quoting(operator: str, quoted: bool) -> Quoting:
    if operator[0] in _PATTERN_OPERATORS:
        return quoting.SEARCH if operator[0] == "/" else quoting.OPERAND
    return quoting.QUOTED_OPERAND if quoted or operator == ":" else quoting.OPERAND


def _read_substitution(scanner: Scanner, opener: str, closer: str) -> Node:
    start = scanner.position
    if start not in scanner.substitutions:
        scanner.position += len(opener)
        scanner.descend()
        # A newline in here does not start the bodies of the here-documents outside.
        outer_opened, outer_closer = scanner.opened, scanner.closer
        scanner.opened, scanner.closer = [], closer
        body = scanner.read_body(scanner)
        scanner.close(closer, opener, start)
        outer_opened += scanner.opened
        scanner.opened, scanner.closer = outer_opened, outer_closer
        scanner.depth -= 1
        scanner.substitutions[start] = body, scanner.position
    body, scanner.position = scanner.substitutions[start]
    return body


def _read_backquotes(scanner: Scanner, context: Quoting) -> Node:
    start = scanner.position
    match = scanner.take(_BACKQUOTED)
    if not match:
        raise _never_closed(scanner, "`", start)
    if start not in scanner.backquotes:
        escape = _QUOTED_BACKQUOTE_ESCAPE if context is quoting.DOUBLE_QUOTES else _BACKQUOTE_ESCAPE
        inner = scanner.inner(escape.sub(r"\1", match[1]), start)
        inner.descend()
        scanner.backquotes[start] = inner.read(_read_backquoted)
    return scanner.backquotes[start]


def _read_backquoted(scanner: Scanner) -> Node:
    """After a fault in here bash goes on with the outer command, as in "Fix `parse(text)`".

    The text is dropped only where no command can hide behind the fault.
    """
    try:
        return scanner.read_script()
    except ParseError:
        if _SEVERAL_COMMANDS.search(scanner.text):
            raise
    return Sequence(())
