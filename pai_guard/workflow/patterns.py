"""Finding the learnings that say the same thing, in the same words or in others."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from typing import NamedTuple

REPEATS = 3
_SIMILAR = 0.5
_CANDIDATES = 12
"""How many of the latest wordings with a given word a new one is compared with, which keeps the search linear."""

_FILLER = """
a about after again all also always an and any are as at be because been before being but by can could did do does
doing don done each every first for from get got had has have how i if in into is it its just keep kept ll make me more
most much must my need needed needs never no not of off on once one only or other our out over please prior really
remember s same should so some still sure t than that the their them then there these they this those time to too up us
use used using ve very was way we were what when which while who why will with without would yet you your agent didn
doesn wasn isn weren ensure lot many several
"""
# The first word of a line stands for the rest. Endings need no entry.
_SYNONYMS = """
miss forget forgot forgotten overlook skip omit ignore neglect lack
edge corner boundary
case condition scenario
test spec pytest unittest suite
run ran execute launch
slow sluggish laggy
fail failure broke broken break crash
error exception
bug defect
check verify validate validation confirm
doc document documentation readme docstring
delete remove erase
database db
config configuration setting
dependency package library
write wrote written
change edit modify
big large huge
commit checkin
lint linter
auth authentication login
secret credential password
wrong incorrect
deploy deployment release ship
"""


class Pattern(NamedTuple):
    text: str
    """The wording that has most in common with the others."""
    times: int
    wordings: list[str]


class _Vocabulary:
    def __init__(self) -> None:
        from Stemmer import Stemmer  # type: ignore[import-not-found, unused-ignore]

        self._stems = Stemmer("english").stemWords
        groups = [self._stems(line.split()) for line in _SYNONYMS.strip().splitlines()]
        self._meaning = {stem: group[0] for group in groups for stem in group}
        self._filler = frozenset(_FILLER.split())

    def terms(self, text: str) -> frozenset[str]:
        words = [word for word in re.findall(r"[^\W_]+", text[:1000].casefold()) if word not in self._filler]
        return frozenset(self._meaning.get(stem, stem) for stem in self._stems(words))


def find_patterns(texts: Iterable[str]) -> list[Pattern]:
    """Those that recur `REPEATS` times or more, most frequent first."""
    counts = Counter(texts)
    if counts.total() < REPEATS:
        return []
    vocabulary = _Vocabulary()
    wordings: dict[frozenset[str], list[str]] = defaultdict(list)
    for text in counts:
        wordings[vocabulary.terms(text) or frozenset([text.casefold()])].append(text)
    patterns = []
    for group in _groups(wordings):
        if (times := sum(counts[text] for terms in group for text in wordings[terms])) >= REPEATS:
            weight = Counter(term for terms in group for text in wordings[terms] for term in [*terms] * counts[text])
            group.sort(key=lambda terms: -sum(map(weight.__getitem__, terms)) / (len(terms) + 1))
            said = [text for terms in group for text in sorted(wordings[terms], key=lambda text: -counts[text])]
            patterns.append(Pattern(said[0], times, said[:5]))
    return sorted(patterns, key=lambda pattern: -pattern.times)


def most_relevant(task: str, texts: list[str], most: int) -> list[str]:
    """Those that share words with the task, then those that recur, then the latest. `texts` is oldest first."""
    if not texts:
        return []
    vocabulary = _Vocabulary()
    wanted, recurring = vocabulary.terms(task), {pattern.text for pattern in find_patterns(texts)}
    ranked = {text: (len(wanted & vocabulary.terms(text)), text in recurring) for text in reversed(texts)}
    return sorted(ranked, key=ranked.__getitem__, reverse=True)[:most]


def _groups(all_terms: Iterable[frozenset[str]]) -> list[list[frozenset[str]]]:
    """A wording joins the group of the one most like it. Only a group's first few attract, so that it cannot drift."""
    groups: list[list[frozenset[str]]] = []
    group_of: dict[frozenset[str], list[frozenset[str]]] = {}
    latest: dict[str, deque[frozenset[str]]] = defaultdict(lambda: deque(maxlen=_CANDIDATES))
    for terms in all_terms:
        best, group = 0.0, []
        for other, shared in Counter(other for term in sorted(terms) for other in latest[term]).items():
            if shared > 1 and (likeness := 2 * len(terms & other) / (len(terms) + len(other))) > max(best, _SIMILAR):
                best, group = likeness, group_of[other]
        if not group:
            groups.append(group)
        group.append(terms)
        if len(group) <= REPEATS:
            group_of[terms] = group
            for term in terms:
                latest[term].append(terms)
    return groups
