"""One file by itself."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pai_guard import limits
from pai_guard.errors import ConfigError, LimitError
from pai_guard.policy.regexes import TimedRegex
from pai_guard.policy.rulefile import parse_rule_file
from pai_guard.policy.spelling import plain_spelling

CLEAN = """\
# caf\u00e9
commands:
  - {id: team.deploy, run: make deploy, verdict: confirm}
bashToolPatterns:
  - pattern: '\\bsudo\\s+rm\\b'
    reason: sudo rm
    ask: true
zeroAccessPaths:
  - "secrets/"
sandbox: true
"""
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "  \n").encode(),
        CLEAN.replace("true", "Yes").rstrip().encode(),
        (CLEAN + "---\n").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert parse_rule_file(saved, "f") == parse_rule_file(CLEAN, "f")


@pytest.mark.parametrize("text", ["", "# nothing\n", "---\n", "version: 1\ncommands:\nlevels:\n"])
def test_an_empty_file_is_valid(text):
    file = parse_rule_file(text, "f")
    assert (file.rules, file.levels, file.lists) == ([], {}, {})


def test_anchors_and_merges_work():
    text = "commands:\n- &first {run: a, verdict: confirm}\n- {<<: *first, run: b}\n"
    assert [(rule.runs, rule.level) for rule in parse_rule_file(text, "f").rules] == [
        (("a",), "confirm"),
        (("b",), "confirm"),
    ]


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("\nzeroAccesPaths:\n  - a\n", 2, "Did you mean 'zeroAccessPaths'?"),
        ("guardedPaths: [a]", 1, "unknown key"),
        ("commands:\n- run: a\n  verdikt: block\n", 3, "Did you mean 'verdict'?"),
        ("commands:\n- run: a\n  verdict: allow\n", 3, "one of block, confirm"),
        ("commands:\n- id: git.reset-hard\n  verdict: confirm\n", 2, "use `levels`"),
        ("commands:\n- {id: guard.mine, run: a}\n", 2, "the guard's own"),
        ("commands:\n- {run: a, flags: [force]}\n", 2, "start with '-'"),
        ("bashToolPatterns:\n- reason: r\n  pattern: '(a'\n", 3, "not a valid regular expression"),
        ("bashToolPatterns:\n- pattern: '(a{9999}){9999}'\n", 2, "counted repeats"),
        ('bashToolPatterns:\n- pattern: "\\brm"\n', 2, "single quotes"),
        ('bashToolPatterns:\n- pattern: "rm\\s"\n', 2, "single quotes"),
        ("bashToolPatterns:\n- pattern: a\n  ask: maybe\n", 3, "true or false"),
        ("zeroAccessPaths:\n  - *.pem\n", 2, "Put quotes"),
        ("zeroAccessPaths:\n  - !a.pem\n", 2, "Put quotes"),
        ("zeroAccessPaths:\n  -a.pem\n", 1, "Put a space"),
        ("zeroAccessPaths:\n\t- a\n", 2, "tabs"),
        ("zeroAccessPaths:\n  - $KEYS/a\n", 2, "only ~, $HOME and $TMPDIR"),
        ("zeroAccessPaths:\n  - '[z-a]'\n", 2, "not a valid pattern"),
        ("zeroAccessPaths: [a]\nzeroAccessPaths: [b]\n", 2, "already set on line 1"),
        ("allow: [a]\n---\nallow: [b]\n", 3, "second document"),
        ("version: 2\nnewKey: 1\n", 1, "Upgrade"),
        ("mode: obsreve", 1, "Did you mean 'observe'?"),
        ("levels: [git]", 1, "'key: value'"),
        ("- a\n", 1, "'key: value'"),
        (b"\n# caf\xe9 au lait\n", 2, "UTF-8"),
        ('"\\e[2J": 1', 1, "\\x1b[2J"),
        pytest.param("[" * 100_000, 1, "nest", id="nesting"),
        pytest.param(ALIASES, 21, "aliases", id="aliases"),
        pytest.param("#" * (limits.RULE_FILE_BYTES + 1), 1, "at most", id="size"),
    ],
)
def test_an_error_names_file_line_and_cause(text, line, message):
    with pytest.raises(ConfigError, match=f"^rules.yaml:{line}: .*{re.escape(message)}"):
        parse_rule_file(text, "rules.yaml")


def test_a_runaway_regex_meets_its_deadline(monkeypatch):
    monkeypatch.setattr(limits, "REGEX_SECONDS", 0.02)
    with pytest.raises(LimitError, match="f:3"):
        TimedRegex(r"(a|aa)+$", "f:3").found_in("a" * 80 + "b")


PIECES = [*"ab|()*+?.^$ ", "[ab]", "[^|]", "[]a]", r"\b", r"\s", r"\|", r"\x61", "{0,2}", "{0}", "(?:", "(?!", "(?i)"]


@settings(max_examples=600, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_the_shortcuts_never_change_what_a_regex_finds(text):
    pattern = TimedRegex(text, "f:1")
    if not pattern.fault():
        for subject in ("", "a", "b", "ab", "ba", "A b", "a|b", "bb", "]"):
            assert not pattern.found_in(subject) or pattern.required_text() in subject.lower()


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("rm -rf out", " rm  '-rf'\t\"out\"\n", True),
        ("rm 'a b'", r"rm a\ b", True),
        ("a && b", "a&&b", True),
        ("a b", "a \\\n  b", True),
        ("rm 'a b'", "rm a b", False),
        ("rm '*'", "rm *", False),
        ("rm '$X'", 'rm "$X"', False),
        ("rm $X'y'", "rm $Xy", False),
        ("echo a rm b", "echo a\nrm b", False),
        ("echo ';' rm b", "echo ; rm b", False),
        ("rm '' a", "rm a", False),
        ("cat <<'E'\n$(a)\nE", "cat <<E\n$(a)\nE", False),
    ],
)
def test_spacing_and_quoting_count_only_where_bash_cares(one, other, same):
    assert (plain_spelling(one) == plain_spelling(other)) is same
