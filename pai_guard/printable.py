"""Other people's text, made safe to show."""


def printable(text: str, limit: int | None = None) -> str:
    """One line in which control characters and terminal escapes are spelled out, cut to `limit`."""
    if limit is not None and len(text) > limit:
        text = text[: limit - 1] + "…"
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
