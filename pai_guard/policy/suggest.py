"""Help with a mistyped name."""

from collections.abc import Iterable


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or nothing if none is near."""
    from difflib import get_close_matches

    by_folded = {candidate.lower(): candidate for candidate in known}
    nearest = get_close_matches(name[:200].lower(), by_folded, n=1)
    return f"Did you mean '{by_folded[nearest[0]]}'?" if nearest else ""
