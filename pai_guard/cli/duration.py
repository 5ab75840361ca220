"""A length of time on the command line."""

import re

import click

from pai_guard.printable import printable

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_PART = r"(\d{1,9}(?:\.\d+)?) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?) ?"


def seconds_in(text: str) -> float:
    """Reads 90s, 30m, 1h30m or 2d."""
    if not re.fullmatch(f"(?:{_PART})+", text.lower()):
        raise click.BadParameter(f"'{printable(text, 40)}' is not a length of time such as 90s, 30m, 2h or 7d.")
    return sum(float(number) * _SECONDS[unit[0]] for number, unit in re.findall(_PART, text.lower()))
