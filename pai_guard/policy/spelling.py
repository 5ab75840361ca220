"""Telling whether two commands differ only in spacing and quoting."""

import re

_QUOTED = r"""'[^']*'|"(?:\\.|[^"\\])*+\""""
_TOKEN = re.compile(
    rf"""(?P<kept>\$\w*(?:{_QUOTED})|(?<!\S)(?:''|"")+(?!\S))"""
    rf"|(?P<quoted>{_QUOTED})|\\(?P<escaped>.)|[ \t]*+(?P<operator>&&|\|\||[;|\n])[ \t]*|[ \t](?:[ \t]|\\\n)*",
    re.DOTALL,
)
_SPECIAL = re.compile(r"[^\w./:=@%+-]")


def plain_spelling(command: str) -> str:
    """Quotes that change what bash does, as around `*` or `$NAME`, still count."""
    command = command.strip()
    return command if "<<" in command else _TOKEN.sub(_plain, command)


def _plain(token: re.Match[str]) -> str:
    literal = token["escaped"] or (token["quoted"] or "")[1:-1]
    if token["kept"] or (token[0].startswith('"') and re.search(r"[$`\\]", literal)):
        return token[0]
    if token["escaped"] == "\n":
        return ""
    if token["quoted"] or token["escaped"]:
        return _SPECIAL.sub(r"\\\g<0>", literal)
    return token["operator"] or " "
