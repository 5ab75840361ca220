import subprocess
import sys

import pytest

from pai_guard.shell import syntax
from pai_guard.shell.parser import parse


def outline(node):
    """The tree in one line, with each command as written."""
    match node:
        case syntax.Simple():
            return node.source
        case syntax.Word():
            return "?" if node.plain is None else node.plain
        case syntax.Sequence(items):
            return "{" + "; ".join(map(outline, items)) + "}"
        case syntax.Redirected():
            return f"Redirected({outline(node.body)}, {node.source})"
        case tuple():
            fields = ", ".join(outline(field) for field in node if field is not None and field is not False)
            return f"{type(node).__name__}({fields})" if hasattr(node, "_fields") else f"[{fields}]"
    return str(node)


def commands(node):
    if isinstance(node, syntax.Simple):
        yield node
    if isinstance(node, tuple | list):
        for child in node:
            yield from commands(child)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" # nothing\n", ""),
        ("a; b & c # d\ne", "a; Background(b); c; e"),
        ("a # b \\\nc", "a; c"),
        ("a | b &&\n! c |& d || e &", "Background(AndOr(Pipeline([a, b]), [[&&, Pipeline([c, d], True)], [||, e]]))"),
        ("a|b|c|d|e|f&&g&&h||i|j", "AndOr(Pipeline([a, b, c, d, e, f]), [[&&, g], [&&, h], [||, Pipeline([i, j])]])"),
        ("a &\\\n& b", "AndOr(a, [[&&, b]])"),
        ("! ! a", "a"),
        ("!(a)", "Pipeline([Subshell({a})], True)"),
        ("time -p (a); time", "Subshell({a}); {}"),
        ("time -v a | time b", "Pipeline([time -v a, time b])"),
        ("{ a; (b) } >c 2>&1", "Redirected({a; Subshell({b})}, >c 2>&1)"),
        ("((a); b)", "Subshell({Subshell({a}); b})"),
        ("((a < 1))", "Arithmetic(a < 1)"),
        ("i\\\nf a; then b; else c; fi", "If([[{a}, {b}]], {c})"),
        ("if a; then b; elif c; then d; elif e; then f; fi", "If([[{a}, {b}], [{c}, {d}], [{e}, {f}]])"),
        ("until a; do b; done", "While({a}, {b}, True)"),
        ("for a in do done; do b; done", "For(a, [do, done], {b})"),
        ("for a do b; done", "For(a, {b})"),
        ("select a\nin\n{ b; }", "For(a, [], {b})"),
        ("for ((a;;c)) do d; done", "{Arithmetic(a); While(Arithmetic(1), {d; Arithmetic(c)})}"),
        (
            "case a in b|c) d;& (esac) ;;& e) f\nesac",
            "Case(a, [Arm([b, c], {d}, ;&), Arm([esac], {}, ;;&), Arm([e], {f}, ;;)])",
        ),
        ("a-b ( )\n{ c; } >d", "Function(a-b, Redirected({c}, >d))"),
        ("function a (b)", "Function(a, Subshell({b}))"),
        ("coproc a { b; }; coproc c d", "Background({b}); Background(c d)"),
        ("[[ ! (a<b) &&\n-f c ]]", "Test([!, (, a, <, b, ), &&, -f, c])"),
        ("[[ a =~ (b c)|d || e ]]", "Test([a, =~, ?, ||, e])"),
        ("echo if then } ]]; a=1 fi", "echo if then } ]]; a=1 fi"),
    ],
)
def test_structure(text, expected):
    assert outline(parse(text)) == "{" + expected + "}"


@pytest.mark.parametrize(
    "text",
    [
        "echo ${a:-$(hidden)}",
        "echo ${a:-<(hidden)}",
        "echo \"${a:-'$(hidden)'}\"",
        "echo ${a/b/`hidden`}",
        "echo ${a['$(hidden)']}",
        'echo ${(f)"$(hidden)"}',
        "echo ${$(hidden)}",
        "echo $(( '$(hidden)' ))",
        "echo @(a|$(hidden))",
        "a[$(hidden)]=1",
        "a=([$(hidden)]=1)",
        "declare a[ ; hidden ; ]=1",
        "a=1 >b c[ ; hidden ; ]=1",
        "[[ a =~ ($(hidden)) ]]",
        "case a in $(hidden)) ;; esac",
        ">&-hidden",
        "echo a\\\\\nhidden",
        "echo $((1 << 2))\nhidden\n2",
        "cat <<E\n'$(hidden)'\nE",
        "cat <<E\nE\\\n\nhidden\nE",
        "cat <<'E'\na\\\nE\nhidden",
        "cat <<E # \\\nE\nhidden",
        "cat <<E $(\nhidden\n)\nE",
        'cat <<"$E"\n$E\nhidden',
        "cat <<''\n\nhidden",
        "echo $(cat <<E\nE)\nhidden",
    ],
)
def test_no_command_is_lost(text):
    assert "hidden" in [command.words[0].plain for command in commands(parse(text)) if command.words]


def test_redirections_stand_anywhere():
    (command,) = parse("<a run 2>&1 b {fd}>>c 3 >|d &>e <<<f g").items
    assert [word.plain for word in command.words] == ["run", "b", "3", "g"]
    assert [(each.descriptor, each.operator, each.target.plain) for each in command.redirects] == [
        ("", "<", "a"),
        ("2", ">&", "1"),
        ("{fd}", ">>", "c"),
        ("", ">|", "d"),
        ("", "&>", "e"),
        ("", "<<<", "f"),
    ]


@pytest.mark.parametrize(
    ("text", "bodies"),
    [
        ("a <<'E'\n$(b) \\\nE E\n E\nE", ["$(b) \\\nE E\n E\n"]),
        ("a <<\\E\n$b\nE", ["$b\n"]),
        ('a <<E\n\\$b \\" c\\\nd\nE', ['$b \\" cd\n']),
        ("a <<-E\n\t\tb\n\tE", ["b\n"]),
        ("a <<A <<'B' | b <<C &&\n1\nA\n2\nB\n3\nC\nc", ["1\n", "2\n", "3\n"]),
        ("a <<E 'b\nc'\nd\nE", ["d\n"]),
        ("a \"$(b <<'E'\nit's )\nE\n)\"", ["it's )\n"]),
        ("a $(b <<E)\nc\nE", ["c\n"]),
        ("a `b <<E\nc\nE`", ["c\n"]),
        ("a <<E\n$(b <<F\nc\nF\n)\nE", [None, "c\n"]),
        ("a <<E\r\nb\r\nE\r\n", ["b\r\n"]),
        ("a <<E\nb", ["b\n"]),
        ("a <<E", [""]),
    ],
)
def test_here_documents(text, bodies):
    assert [each.target.plain for command in commands(parse(text)) for each in command.redirects] == bodies


def test_source_and_line():
    text = 'a \\\n b # c\nd "$(e <<E\nbody\nE\n)"\nf <<E\n\n`g`\nE\nh'
    assert [(command.line, command.source) for command in commands(parse(text))] == [
        (1, "a \\\n b"),
        (3, 'd "$(e <<E\n)"'),
        (3, "e <<E"),
        (7, "f <<E"),
        (9, "g"),
        (11, "h"),
    ]


def test_simple_commands_do_without_bashlex():
    code = "import sys, pai_guard.shell.parser as p; p.parse('a $(b) >c; d'); print('bashlex' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
