"""Backslash escapes, as the languages with C's kind of strings share them."""

import re

_ESCAPE = re.compile(r"\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|([0-3][0-7]{2})|(.))", re.DOTALL)
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r", "0": "\0", "\n": ""}


def _character(escape: re.Match[str]) -> str:
    if escape[4]:
        return _CONTROLS.get(escape[4], escape[4])
    return chr(int(escape[3], 8) if escape[3] else int(escape[1] or escape[2], 16))


def unescaped(text: str) -> str:
    return _ESCAPE.sub(_character, text)
