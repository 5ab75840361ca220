"""Backslash escapes, as `$'...'`, `printf` and `echo -e` read them."""

import re

_LETTERS = dict(zip("abeEfnrtv\\'\"?", "\a\b\x1b\x1b\f\n\r\t\v\\'\"?", strict=True))
_OTHERS = r"x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{1,4}|U[0-9a-fA-F]{1,8}"
_ESCAPE = re.compile(rf"\\([0-7]{{1,3}}|{_OTHERS}|c.|.)", re.DOTALL)
_ECHO_ESCAPE = re.compile(rf"\\(0[0-7]{{0,3}}|[1-7][0-7]{{0,2}}|{_OTHERS}|[^'\"?])", re.DOTALL)


def decode_escapes(text: str, like_echo: bool = False) -> str:
    return (_ECHO_ESCAPE if like_echo else _ESCAPE).sub(_character, text)


def _character(match: re.Match[str]) -> str:
    escape = match[1]
    if escape[0] in "01234567":
        return chr(int(escape, 8) & 0xFF)
    if len(escape) == 1:
        return _LETTERS.get(escape, match[0])
    if escape[0] == "c":
        return chr(ord(escape[1]) & 0x1F)
    code = int(escape[1:], 16)
    return chr(code) if code < 0x110000 and not 0xD800 <= code < 0xE000 else "\ufffd"
