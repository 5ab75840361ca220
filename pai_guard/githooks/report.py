"""What a hook tells the person or the agent."""

import sys
from typing import NamedTuple

from pai_guard.enforce.pause import seconds_left
from pai_guard.githooks.protected import Protected
from pai_guard.printable import printable

_MOST_SHOWN = 20


class Objection(NamedTuple):
    rule: str
    harm: str
    instead: str


def conclude(action: str, protected: Protected, objections: list[Objection]) -> int:
    """The hook's exit status."""
    if not objections:
        return 0
    is_enforced = protected.rules.settings["mode"] == "enforce" and not seconds_left(protected.machine.home)
    lines = [
        f"pai-guard {'refused' if is_enforced else 'is paused or observing, and would have refused'} this {action}:"
    ]
    lines += [f"  [{rule}] {harm}" for rule, harm, _ in objections[:_MOST_SHOWN]]
    if len(objections) > _MOST_SHOWN:
        lines.append(f"  ... and {len(objections) - _MOST_SHOWN:,} more")
    lines += [*dict.fromkeys(objection.instead for objection in objections), *protected.rules.notices]
    print("\n".join(map(printable, lines)), file=sys.stderr)
    return int(is_enforced)
