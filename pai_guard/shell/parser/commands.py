"""Statements and compound commands."""

import re

from pai_guard.errors import ParseError
from pai_guard.shell.grammar import PLACEHOLDER
from pai_guard.shell.parser.conditions import read_test
from pai_guard.shell.parser.heredocs import skip_newlines
from pai_guard.shell.parser.quoting import literal
from pai_guard.shell.parser.scanner import WORD_END, Scanner
from pai_guard.shell.parser.simple import read_redirect, read_simple
from pai_guard.shell.parser.skeletons import Clause, chain, compound_kind
from pai_guard.shell.parser.words import at_word, joined, read_arithmetic, read_word
from pai_guard.shell.syntax import (
    Arithmetic,
    Arm,
    Background,
    Case,
    For,
    Function,
    If,
    Node,
    Redirected,
    Sequence,
    Subshell,
    While,
    Word,
)

_OPENERS = rf"(?:if|while|until|for|select|case|\{{|\[\[){WORD_END}|\("
_OPENER = re.compile(_OPENERS)
_KEYWORD = re.compile(rf"{_OPENERS}|(?:function|coproc|then|elif|else|fi|do|done|esac|in|\}}|\]\]|!){WORD_END}")
_BODY_END = re.compile(rf"(?:then|elif|else|fi|do|done|esac|\}}){WORD_END}|\)|;[;&]|\Z")
_NEXT_CLAUSE = re.compile(rf"(then|elif|else|do){WORD_END}|(?:fi|done|\}}){WORD_END}|\)")
_LOOP_BODY = re.compile(rf"(?:do|\{{){WORD_END}")
_IN = re.compile(f"in{WORD_END}")
_ESAC = re.compile(f"esac{WORD_END}")
_ARM_END = re.compile(r";;&?|;&")
_SEMICOLON = re.compile(r"[ \t]*;(?![;&])")
_OPERATOR = re.compile(r"[ \t]*+(&&|\|[|&]?)")
_PARENTHESES = re.compile(r"[ \t]*+\([ \t]*+\)")
_COPROCESS_NAME = re.compile(rf"(?!{_OPENERS})[^\s;&|()<>'\"\\`]++[ \t]++(?={_OPENERS})")
# With any other option, `time` is the program to every shell in which the command works.
_PREFIX = re.compile(rf"!{WORD_END}|time{WORD_END}(?:[ \t]+-p{WORD_END})?(?:[ \t]+--{WORD_END}|(?![ \t]+-))")
_NO_COMMAND = re.compile(r"[\n#]|;(?![;&])|\Z")
_NOTHING = Sequence(())


def read_body(scanner: Scanner) -> Sequence:
    """Reads up to the first thing that is no statement, which is the caller's to judge."""
    items: list[Node] = []
    while character := skip_newlines(scanner):
        if _BODY_END.match(scanner.text, scanner.position) or character == scanner.closer:
            break
        statement = _read_statement(scanner)
        character = scanner.peek()
        items.append(Background(statement) if scanner.skip("&") else statement)
        if character not in "&\n#" and not scanner.take(_SEMICOLON):
            break
    return Sequence(tuple(items))


def _read_statement(scanner: Scanner) -> Node:
    commands: list[Node] = []
    operators: list[str] = []
    negated: set[int] = set()
    operator = ""
    while True:
        prefixed = False
        while operator != "|" and (prefix := scanner.take(_PREFIX)):
            prefixed = True
            if prefix[0] == "!":
                negated ^= {len(commands)}
            scanner.peek()
        bare = prefixed and _NO_COMMAND.match(scanner.text, scanner.position)
        commands.append(_NOTHING if bare else _read_command(scanner))
        match = scanner.take(_OPERATOR)
        if not match:
            return chain(commands, operators, negated) if operators or negated else commands[0]
        operator = "|" if match[1] == "|&" else match[1]
        operators.append(operator)
        skip_newlines(scanner)


def _read_command(scanner: Scanner) -> Node:
    start = scanner.position
    keyword = _KEYWORD.match(scanner.text, start)
    if not keyword:
        command = read_simple(scanner)
        end = scanner.position
        if len(command.words) == 1 and not (command.assignments or command.redirects) and scanner.take(_PARENTHESES):
            return _read_function(scanner, scanner.text[start:end])
        return command
    if keyword[0] == "function":
        scanner.position = keyword.end()
        name = _read_name(scanner)
        scanner.take(_PARENTHESES)
        return _read_function(scanner, name)
    if keyword[0] == "coproc":
        scanner.position = keyword.end()
        scanner.peek()
        scanner.take(_COPROCESS_NAME)
        compound = _KEYWORD.match(scanner.text, scanner.position)
        return Background(_read_compound(scanner) if compound else read_simple(scanner))
    return _read_compound(scanner)


def _read_name(scanner: Scanner) -> str:
    scanner.peek()
    start = scanner.position
    read_word(scanner)
    return scanner.text[start : scanner.position]


def _read_function(scanner: Scanner, name: str) -> Function:
    skip_newlines(scanner)
    return Function(name, _read_compound(scanner))


def _read_compound(scanner: Scanner) -> Node:
    start = scanner.position
    if expressions := read_arithmetic(scanner):
        return _with_redirects(scanner, Arithmetic(joined(expressions, ";")))
    opener = scanner.take(_OPENER)
    if not opener:
        raise scanner.unexpected()
    scanner.descend()
    node: Node
    if opener[0] == "[[":
        node = read_test(scanner, start)
    elif opener[0] == "case":
        node = _read_case(scanner, start)
    elif opener[0] in ("for", "select"):
        node = _read_for(scanner, start)
    else:
        clauses = _read_clauses(scanner, opener[0], start)
        node = _compound(compound_kind(scanner, clauses), clauses)
    scanner.depth -= 1
    return _with_redirects(scanner, node)


def _read_clauses(scanner: Scanner, opener: str, start: int) -> list[Clause]:
    """Each keyword and its body, as far as a closing keyword."""
    clauses = [Clause(opener, start, read_body(scanner))]
    while match := scanner.take(_NEXT_CLAUSE):
        clauses.append(Clause(match[0], match.start(), read_body(scanner) if match[1] else _NOTHING))
        if not match[1]:
            return clauses
    raise scanner.unclosed(opener, start)


def _compound(kind: str, clauses: list[Clause]) -> Node:
    bodies = [clause.body for clause in clauses[:-1]]
    if kind == "if":
        otherwise = bodies.pop() if len(bodies) % 2 else None
        return If(tuple(zip(bodies[::2], bodies[1::2], strict=True)), otherwise)
    if kind == "group":
        return Subshell(bodies[0]) if clauses[0].keyword == "(" else bodies[0]
    return While(bodies[0], bodies[1], until=kind == "until")


def _with_redirects(scanner: Scanner, body: Node) -> Node:
    scanner.peek()
    start = scanner.position
    redirects = []
    while redirect := read_redirect(scanner):
        redirects.append(redirect)
    if not redirects:
        return body
    source = scanner.excerpt(start, scanner.position)
    if at_word(scanner):
        raise scanner.unexpected()
    return Redirected(body, tuple(redirects), source, scanner.line(start))


def _read_for(scanner: Scanner, start: int) -> Node:
    scanner.peek()
    if expressions := read_arithmetic(scanner):
        if len(expressions) != 3:
            raise ParseError(f"The `for ((` on line {scanner.line(start)} needs three expressions.")
        first, condition, step = expressions
        if condition.plain is not None and not condition.plain.strip():
            condition = literal("1", quoted=True)
        scanner.take(_SEMICOLON)
        body = Sequence((*_read_loop_body(scanner).items, Arithmetic(step)))
        return Sequence((Arithmetic(first), While(Arithmetic(condition), body)))
    name = _read_name(scanner)
    if scanner.take(_SEMICOLON) or not (skip_newlines(scanner) and scanner.take(_IN)):
        return For(name, None, _read_loop_body(scanner))
    words = []
    while at_word(scanner):
        words.append(read_word(scanner))
    scanner.take(_SEMICOLON)
    return For(name, tuple(words), _read_loop_body(scanner))


def _read_loop_body(scanner: Scanner) -> Sequence:
    skip_newlines(scanner)
    opener = scanner.take(_LOOP_BODY)
    if not opener:
        raise scanner.unexpected()
    clauses = _read_clauses(scanner, opener[0], opener.start())
    compound_kind(scanner, clauses, header=f"for {PLACEHOLDER}; ")
    return clauses[0].body


def _read_case(scanner: Scanner, start: int) -> Case:
    subject = read_word(scanner)
    skip_newlines(scanner)
    if not scanner.take(_IN):
        raise scanner.unexpected()
    arms = []
    while skip_newlines(scanner) and not _ESAC.match(scanner.text, scanner.position):
        patterns = _read_patterns(scanner)
        body = read_body(scanner)
        terminator = scanner.take(_ARM_END)
        arms.append(Arm(patterns, body, terminator[0] if terminator else ";;"))
        if not terminator:
            break
    if not scanner.take(_ESAC):
        raise scanner.unclosed("case", start)
    return Case(subject, tuple(arms))


def _read_patterns(scanner: Scanner) -> tuple[Word, ...]:
    scanner.skip("(")
    patterns = [read_word(scanner)]
    while scanner.peek() and scanner.skip("|"):
        patterns.append(read_word(scanner))
    if not scanner.skip(")"):
        raise scanner.unexpected()
    return tuple(patterns)
