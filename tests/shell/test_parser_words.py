import pytest

from pai_guard.shell import marks
from pai_guard.shell.parser import parse, parse_word
from pai_guard.shell.syntax import Arithmetic, Assignment, Parameter, ProcessSubstitution, Substitution, Text, Word


def command(text):
    (item,) = parse(text).items
    return item


def parts(word):
    (argument,) = command(f"echo {word}").words[1:]
    return argument.parts


def bare(value):
    return Word((Text(value, False),), value)


def quoted(value):
    return Word((Text(value, True),), value)


@pytest.mark.parametrize(
    ("word", "plain"),
    [
        ("a'b c'\"d\"\\ e", "ab cd e"),
        ('""', ""),
        (r'"\a\$\"\\"', '\\a$"\\'),
        (r"$'a\tb\''", "a\tb'"),
        (r"$'rm\0junk'", "rm"),
        ('$"text"', "text"),
        ("\"$'a'\"", "$'a'"),
        ("a$", "a$"),
        ("a#b", "a#b"),
        ("a\\", "a\\"),
        ("r\0m", "rm"),
        ("a\\\nb", "ab"),
        ('"a\\\nb"', "ab"),
        ("'a\\\nb'", "a\\\nb"),
        ("'\\\n'", "\\\n"),
        ("$'a\\\nb'", "a\\\nb"),
        (f"a{marks.UNKNOWN}", f"a{marks.UNKNOWN}"),
        *((word, word) for word in ("[", "{}", "HEAD~1", "@{u}", "a]")),
        ("'*'\\?'~'", "*?~"),
        *(
            (word, None)
            for word in ("*.py", "a?", "[ab]", "{a,b}", "{1..3}", "{a,'b'}", "~/a", "a=~", "!(a|b c)", "$a")
        ),
    ],
)
def test_plain_value(word, plain):
    assert command(f"echo {word}").words[1].plain == plain


@pytest.mark.parametrize(
    ("word", "parameter"),
    [
        ('"$@"', Parameter("@", True)),
        ("$H\\\nOME", Parameter("HOME", False)),
        ("${10}", Parameter("10", False)),
        ("${#}", Parameter("#", False)),
        ("${!}", Parameter("!", False)),
        ("${#:-0}", Parameter("#", False, None, ":-", bare("0"))),
        ("${#a[@]}", Parameter("a", False, quoted("@"), prefix="#")),
        ("${!a}", Parameter("a", False, prefix="!")),
        ("${a[b[1]]}", Parameter("a", False, quoted("b[1]"))),
        ("${a:-'b }'}", Parameter("a", False, None, ":-", quoted("b }"))),
        ("\"${a:-'b'}\"", Parameter("a", True, None, ":-", quoted("'b'"))),
        ('"${a+"b c"}"', Parameter("a", True, None, "+", quoted("b c"))),
        ('"${a##*/}"', Parameter("a", True, None, "##", Word((Text("*/", False),)))),
        ("${a//b/c/d}", Parameter("a", False, None, "//", bare("b"), bare("c/d"))),
        ("${a///}", Parameter("a", False, None, "//", bare("/"))),
        (r"${a/#\//}", Parameter("a", False, None, "/#", quoted("/"), Word((), ""))),
        ("${a: -1:2}", Parameter("a", False, None, ":", quoted(" -1:2"))),
        ("${a@Q}", Parameter("a", False, None, "@", bare("Q"))),
        ("${(f)a}", Parameter("", False, None, "@", Word((Text("(f)a", False),)))),
    ],
)
def test_parameter(word, parameter):
    assert parts(word) == (parameter,)


def test_parts_keep_their_order_and_quoting():
    assert parts("'a'$(b)\"c$1\"2<(d)") == (
        Text("a", True),
        Substitution(parse("b"), False),
        Text("c", True),
        Parameter("1", True),
        Text("2", False),
        ProcessSubstitution("<", parse("d")),
    )


@pytest.mark.parametrize(
    ("word", "body"),
    [
        ("$(a\nb)", "a\nb"),
        ("$(case a in b) c;; esac)", "case a in b) c;; esac"),
        ("$(a # )\n)", "a"),
        ("$((a) | b)", "(a) | b"),
        ("$((a);(b))", "(a);(b)"),
        ("${ a; }", "a"),
        ("${| a; }", "a"),
        (r"`a \`b\` \$c`", "a `b` $c"),
        (r'"`a \"b\"`"', 'a "b"'),
        ("`parse(text)`", ""),
    ],
)
def test_substitution(word, body):
    assert [part.body for part in parts(word)] == [parse(body)]


@pytest.mark.parametrize("word", ["$((1 << (2)))", "$[1 << (2)]"])
def test_arithmetic(word):
    assert parts(word) == (Arithmetic(quoted("1 << (2)")),)


@pytest.mark.parametrize(
    ("text", "assignment"),
    [
        ("a=", Assignment("a", Word((), ""))),
        ("a+=b", Assignment("a", bare("b"), append=True)),
        ("a[1 + 2]=b", Assignment("a", bare("b"), quoted("1 + 2"))),
        ("a=(b # c\n 'd e')", Assignment("a", [bare("b"), quoted("d e")])),
        ("a=(b c)d", Assignment("a", Word(parse_word("'('b' 'c')'d").parts, "(b c)d"))),
    ],
)
def test_assignment(text, assignment):
    assert command(f"{text} run").assignments == (assignment,)


def test_only_declarations_take_assignments_as_arguments():
    assert command("local -a b=(c) d").words[1:] == (bare("-a"), Assignment("b", [bare("c")]), bare("d"))
    assert command("make b=c").words[1] == bare("b=c")
    assert command("eval b=(c d)").words[1].plain == "b=(c d)"


def test_parse_word_takes_blanks_and_operators_as_text():
    assert parse_word("a b;$c").parts == (Text("a b;", False), Parameter("c", False))
    assert parse_word("").plain == ""
