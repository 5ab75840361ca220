"""Other people's text, made safe to show."""

_TYPOGRAPHIC = "\u00a0\u2009\u202f\u3000\u200c\u200d"
"""Spaces and joiners that belong to ordinary writing and emoji, though Python counts them as unprintable."""


def printable(text: str, limit: int | None = None) -> str:
    """One line in which control characters and terminal escapes are spelled out, cut to `limit`."""
    if limit is not None and len(text) > limit:
        text = text[: limit - 1] + "…"
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() or each in _TYPOGRAPHIC else ascii(each)[1:-1] for each in text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
