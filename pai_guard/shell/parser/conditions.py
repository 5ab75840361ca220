"""`[[ ... ]]`, which has a grammar of its own."""

import re

from pai_guard.shell.parser import quoting
from pai_guard.shell.parser.heredocs import skip_newlines
from pai_guard.shell.parser.quoting import literal, word_of
from pai_guard.shell.parser.scanner import WORD_END, Scanner
from pai_guard.shell.parser.words import read_enclosed, read_parts, read_word
from pai_guard.shell.syntax import Part, Test, Text, Word

_PREFIX = re.compile(rf"\(|!{WORD_END}")
_UNARY = re.compile(rf"-[a-hknoprstuvwxzGLNORS]{WORD_END}")
_BINARY = re.compile(rf"(?:=[=~]?|!=|-(?:eq|ne|[lg][te]|[no]t|ef)){WORD_END}|[<>](?![(<>&|])")
_JOINER = re.compile(r"&&|\|\|")
_END = re.compile(rf"\]\]{WORD_END}")


def read_test(scanner: Scanner, start: int) -> Test:
    words: list[Word] = []
    depth = 0
    while True:
        while skip_newlines(scanner) and (prefix := scanner.take(_PREFIX)):
            words.append(literal(prefix[0]))
            depth += prefix[0] == "("
        _read_comparison(scanner, words)
        while skip_newlines(scanner) and depth and scanner.skip(")"):
            words.append(literal(")"))
            depth -= 1
        if joiner := scanner.take(_JOINER):
            words.append(literal(joiner[0]))
        elif not depth and scanner.take(_END):
            return Test(tuple(words))
        else:
            raise scanner.unclosed("[[", start)


def _read_comparison(scanner: Scanner, words: list[Word]) -> None:
    if operator := scanner.take(_UNARY):
        words += literal(operator[0]), _read_operand(scanner)
        return
    words.append(_read_operand(scanner))
    if scanner.peek() in ("\n", "#"):
        raise scanner.unexpected()
    if operator := scanner.take(_BINARY):
        words += literal(operator[0]), _read_operand(scanner, is_regex=operator[0] == "=~")


def _read_operand(scanner: Scanner, is_regex: bool = False) -> Word:
    if scanner.peek() == "#" or _END.match(scanner.text, scanner.position):
        raise scanner.unexpected()
    return _read_regex(scanner) if is_regex else read_word(scanner)


def _read_regex(scanner: Scanner) -> Word:
    parts: list[Part] = []
    while (stop := read_parts(scanner, quoting.WORD, parts)) in ("(", "|"):
        if scanner.skip("|"):
            parts.append(Text(stop, False))
        else:
            read_enclosed(scanner, quoting.GROUP, parts)
    if not parts:
        raise scanner.unexpected()
    return word_of(parts)
