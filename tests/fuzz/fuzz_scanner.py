"""Fuzzes the shell parser, which may only return a tree or refuse, and the judgement behind it. Nothing is run.

pip install atheris
python tests/fuzz/fuzz_scanner.py -max_total_time=600 -timeout=20 [CORPUS_FOLDER]
"""

import sys
import tempfile
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["pai_guard"]):
    from pai_guard import limits
    from pai_guard.actions import Command, Context
    from pai_guard.errors import LimitError, ParseError
    from pai_guard.policy.judge import judge
    from pai_guard.shell.parser import parse, parse_word

# Coverage does not see into regular expressions, so each byte above ASCII stands for a token.
TOKENS = [
    *(f"{word} " for word in ("if", "then", "elif", "else", "fi", "while", "do", "done", "for", "in", "case", "esac")),
    *(f" {word} " for word in ("function", "coproc", "time", "declare", "eval", "[[", "]]", "=~", "-f", "{", "}")),
    *("$(", "${", "$((", "((", "))", "$[", "$'", "<(", "@(", "a=(", "a[", "]=", ":-", "//", "()"),
    *("<<E", "<<-'E'", "\nE\n", "\\\n", "&&", ";;", "2>&", "; "),
    *(f"{word} " for word in ("cd", "set", "read", "printf", "echo", "shift", "trap", "sh -c", "xargs", "find", "rm")),
    *(f"{word} " for word in ("cp", "mv", "ln -s", "tar", "rsync", "sed", "awk", "grep", "cut", "tr", "head", "env")),
]
limits.WALKED_FILES = 2000  # So that `mv / x` does not time out on the size of this disk.
HOME = tempfile.TemporaryDirectory()
CONTEXT = Context(HOME.name, {"HOME": HOME.name})


def check(data):
    text = "".join(chr(byte) if byte < 128 else TOKENS[byte % len(TOKENS)] for byte in data)
    with suppress(ParseError, LimitError):
        parse_word(text)
    verdict = judge(Command(text), CONTEXT)
    assert verdict.rule != "guard.error", (text, verdict.reason)
    try:
        parse(text)
    except (ParseError, LimitError):
        assert verdict.level != "allow", text


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
