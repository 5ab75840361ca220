"""A loop's criteria. The plan decides their words and ticks; a check exists only in the protected state."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from pai_guard.workflow.prd import Entry, one_line

PREFIX, ANTI_PREFIX = "ISC-", "ISC-A-"


@dataclass
class Criterion:
    id: str
    text: str
    check: str = ""
    by: str = "person"
    is_done: bool = False
    is_in_plan: bool = False
    """So its absence from the plan means that someone took it out."""

    @property
    def outlives_its_line(self) -> bool:
        return bool(self.check) or not self.is_in_plan


def next_number(ids: Iterable[str], prefix: str) -> int:
    numbers = (each.removeprefix(prefix) for each in ids)
    return max((int(number) for number in numbers if number.isdecimal()), default=0) + 1


def pair(entries: Sequence[Entry], criteria: Sequence[Criterion]) -> tuple[list[Criterion | None], list[Criterion]]:
    """The criterion of each entry, and those left over. Words count before ids, since people renumber."""
    left = {id(criterion): criterion for criterion in criteria}
    paired: list[Criterion | None] = [None] * len(entries)
    for part in (slice(0, 2), slice(0, 1), slice(1, 2)):
        by_key = {(one_line(each.text), each.id)[part]: each for each in reversed(left.values())}
        for at, entry in enumerate(entries):
            if paired[at] is None and (found := by_key.pop((entry.text, entry.id)[part], None)):
                paired[at] = left.pop(id(found))
    return paired, list(left.values())


def merged(entries: Sequence[Entry], criteria: Sequence[Criterion]) -> list[Criterion]:
    """The criteria after the edits to a plan that has these entries."""
    paired, left = pair(entries, criteria)
    typed = {entry.id for entry in entries}
    result = []
    for entry, known in zip(entries, paired, strict=True):
        known = known or Criterion("", entry.text, by="plan")
        name = entry.id or ("" if known.id in typed else known.id)
        text = known.text if one_line(known.text) == entry.text else entry.text
        result.append(replace(known, id=name, text=text, is_done=entry.is_done, is_in_plan=True))
    result += [replace(each, is_in_plan=False) for each in left if each.outlives_its_line]
    ids, taken = [each.id for each in (*result, *criteria)], {""}
    numbers = {prefix: count(next_number(ids, prefix)) for prefix in (PREFIX, ANTI_PREFIX)}
    for criterion in result:
        if criterion.id in taken:
            prefix = ANTI_PREFIX if criterion.id.startswith(ANTI_PREFIX) else PREFIX
            criterion.id = f"{prefix}{next(numbers[prefix])}"
        taken.add(criterion.id)
    return result
