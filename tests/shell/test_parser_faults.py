import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pai_guard import limits
from pai_guard.errors import LimitError, ParseError
from pai_guard.shell.grammar import shape_of
from pai_guard.shell.parser import parse
from pai_guard.shell.syntax import Sequence

NESTINGS = [
    ("( ", " )"),
    ("{ ", "; }"),
    ("if a; then ", "; fi"),
    ("f() for a; do ", "; done"),
    ("case a in b) ", ";; esac"),
    ('a="$(', ')"'),
    ("a <(", ")"),
    ('"${a:-', '}"'),
    ("$((", "))"),
    ("$[", "]"),
    ("a[$(", ")]"),
]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\nb 'c\nd", "The `'` on line 2 is never closed."),
        ('a "b', 'The `"` on line 1 is never closed.'),
        ("a `b", "The backquote on line 1 is never closed."),
        ("a $(b\n", "The `$(` on line 1 is never closed."),
        ("a ${b", "The `${` on line 1 is never closed."),
        ("if a; then\nb", "The `if` on line 1 is never closed."),
        ("{ a }", "The `{` on line 1 is never closed."),
        ("a &&", "Line 1 ends before its command is complete."),
        ("a >\nb", "Line 1 ends before its command is complete."),
        ("a \\\n; ; b", "Line 2 has an unexpected `;`."),
        ("a;;", "Line 1 has an unexpected `;;`."),
        ("a | ! b", "Line 1 has an unexpected `!`."),
        ("a b (c)", "Line 1 has an unexpected `(`."),
        ("(a) \x1b[2J", "Line 1 has an unexpected `\\x1b[2J`."),
        ("( )", "Line 1 has an unexpected `)`."),
        ("f() a", "Line 1 has an unexpected `a`."),
        ("if a; then\nfi", "Line 2 has an unexpected `fi`."),
        ("if a\ndo b\ndone", "Line 2 has an unexpected `do`."),
        ("if a; then b; else c\nelif d; then e; fi", "Line 2 has an unexpected `elif`."),
        ("for a; do b\n}", "Line 2 has an unexpected `}`."),
        ("for ((a)); do b; done", "The `for ((` on line 1 needs three expressions."),
        ("case a in b c) ;; esac", "Line 1 has an unexpected `c`."),
    ],
)
def test_what_bash_rejects(text, message):
    assert subprocess.run(["bash", "-n"], input=text.encode(), capture_output=True).returncode != 0
    with pytest.raises(ParseError) as raised:
        parse(text)
    assert str(raised.value) == message


@pytest.mark.parametrize("text", ["a `b\n(`", "a `$((1) fi ); b`", "a <<E\n$((1) fi ) $(b)\nE", "[[ a b ]]"])
def test_a_fault_that_could_hide_a_command_is_raised(text):
    with pytest.raises(ParseError):
        parse(text)


@pytest.mark.parametrize(("opener", "closer"), NESTINGS)
def test_nesting_limit(opener, closer):
    assert len(parse(opener * limits.NESTING + "a" + closer * limits.NESTING).items) == 1
    with pytest.raises(LimitError):
        parse(opener * (limits.NESTING + 1) + "a" + closer * (limits.NESTING + 1))


def test_ambiguous_parentheses_are_not_read_again_at_each_level():
    assert len(parse("$((" * 30 + "a" + ") )" * 30).items) == 1


def test_a_nearly_full_stack_is_a_limit():
    def from_depth(frames):
        return from_depth(frames - 1) if frames else parse("$(" * 60 + ")" * 60)

    with pytest.raises(LimitError):
        from_depth(sys.getrecursionlimit() - 200)


def test_length_limit():
    assert len(parse("a" * limits.COMMAND_CHARACTERS).items) == 1
    with pytest.raises(LimitError):
        parse("a" * (limits.COMMAND_CHARACTERS + 1))


def test_long_runs_take_few_skeletons():
    shape_of.cache_clear()
    assert len(parse("a | b && " * 3000 + "c").items[0].rest) == 3000
    assert len(parse("if a; then b; " + "elif c; then d; " * 3000 + "fi").items[0].branches) == 3001
    assert shape_of.cache_info().currsize < 5


TOKENS = [*" \n;&|()<>{}[]'\"`\\$#!=a", "\\\n", "$(", "${", "((", "<<a", "if ", "then ", "fi", "[[ ", "case ", " in "]


@given(st.lists(st.sampled_from(TOKENS), max_size=20).map("".join))
def test_any_text_gives_a_tree_or_a_parse_error(text):
    with suppress(ParseError):
        assert isinstance(parse(text), Sequence)
