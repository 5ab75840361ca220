"""Fuzzes the shell parser, which may only return a tree or refuse.

pip install atheris
python tests/fuzz/fuzz_scanner.py -max_total_time=120 -timeout=5 [CORPUS_FOLDER]
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["pai_guard"]):
    from pai_guard.errors import LimitError, ParseError
    from pai_guard.shell.parser import parse, parse_word

# Coverage does not see into regular expressions, so each byte above ASCII stands for a token.
TOKENS = [
    *(f"{word} " for word in ("if", "then", "elif", "else", "fi", "while", "do", "done", "for", "in", "case", "esac")),
    *(f" {word} " for word in ("function", "coproc", "time", "declare", "eval", "[[", "]]", "=~", "-f", "{", "}")),
    *("$(", "${", "$((", "((", "))", "$[", "$'", "<(", "@(", "a=(", "a[", "]=", ":-", "//", "()"),
    *("<<E", "<<-'E'", "\nE\n", "\\\n", "&&", ";;", "2>&", "; "),
]


def check(data):
    text = "".join(chr(byte) if byte < 128 else TOKENS[byte % len(TOKENS)] for byte in data)
    for reader in (parse, parse_word):
        with suppress(ParseError, LimitError):
            reader(text)


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
