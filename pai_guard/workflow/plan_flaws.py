"""What is wrong with criteria that shows without a model. The word lists are English."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from Stemmer import Stemmer  # type: ignore[import-not-found, unused-ignore]

from pai_guard.workflow.criteria import Criterion

_READ_CHARACTERS = 1000
_QUOTED = re.compile(r"""`[^`]*`|"[^"]*"|“[^”]*”|(?<!\w)'[^']*'(?!\w)""")
_PAIRS = re.compile(r"\b(between \S+(?: \S+){0,2}?|drag|terms|copy|search|find|back|trial) and\b")
_JOINT = re.compile(r"\b(?:and|as well as|but|plus|then)\b| & |;|(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)\. (?=\w)")
_VERBS = """
is are was were has have can cannot must should shall will does do doesn don never pass fail return show display render
load work send save store reject accept redirect create delete update write exit respond receive get include contain
support handle run succeed appear expire print emit validate match stay remain keep set clear close retry throw raise
compile build deploy notify remove add see use allow prevent persist complete finish log sign reset start stop
"""
_VAGUE = re.compile(
    r"\b(?:(?<!fail )(?<!fails )fast(?:er)?(?!-)|quick(?:ly)?|slow|good|better|best|nice(?:ly)?|great|proper(?:ly)?"
    r"|correctly|(?<!as )well(?!-)|appropriate(?:ly)?|reasonabl[ey]|acceptabl[ey]|adequate(?:ly)?|enough"
    r"|sufficient(?:ly)?|etc|as needed"
    r"|robust|efficient(?:ly)?|performant|scalable|reliabl[ey]|intuitive|(?:user.)?friendly|eas(?:y|ily)|seamless(?:ly)?"
    r"|smooth(?:ly)?|gracefully|maintainable|readable$|improved?|optimi[sz]ed|high.quality|polished|elegant"
    r"|as expected|(?:is|are|be|looks?|feels?) (?:clean|secure|simple|stable|fine|ok|right|modern)(?=$| and|,)"
    r"|^(?:it|everything|all|\w+) (?:works?|is done|is working)$)\b"
)
_MEASURE = re.compile(r"(?<![\w.-])\d|`")
_NEGATION = re.compile(r"\b(?:no|not|never|non|cannot|without|none)\b|n't")
_FILLER = (
    "a an the is are be been was will must should shall can do does to of for on in at by with when if it its that"
)
_SYNONYMS = ("show display render", "return respond", "invalid wrong incorrect bad", "delete remove", "pass succeed")
_LEAST_SHARED = 0.6


class Flaw(NamedTuple):
    kind: Literal["compound", "vague", "overlapping"]
    criteria: tuple[str, ...]
    advice: str


def find_flaws(criteria: Sequence[Criterion]) -> list[Flaw]:
    stemmer = Stemmer("english")
    verbs = frozenset(stemmer.stemWords(_VERBS.split()))
    flaws = []
    for criterion in criteria:
        text = criterion.text[:_READ_CHARACTERS].lower().rstrip(" .!")
        prose = _QUOTED.sub("it", text)
        if any(_is_statement(part, verbs, stemmer) for part in _JOINT.split(_PAIRS.sub(r"\1", prose))[1:]):
            flaws.append(Flaw("compound", (criterion.id,), "it joins things that can fail apart; split it"))
        if (vague := _VAGUE.search(prose)) and not (criterion.check or _MEASURE.search(text)):
            flaws.append(Flaw("vague", (criterion.id,), f"'{vague[0]}' cannot be tested; give a figure or an outcome"))
    return [*flaws, *_overlaps(criteria, stemmer)]


def _is_statement(part: str, verbs: frozenset[str], stemmer: Stemmer) -> bool:
    """As opposed to one more noun, as in "has a name and an email field"."""
    words = re.findall(r"\w+", part)
    # After an article, a word such as "log" or "build" is a noun.
    candidates = [word for before, word in zip(["", *words], words, strict=False) if before not in ("a", "an", "the")]
    return bool(verbs.intersection(stemmer.stemWords(candidates))) or (len(words) > 1 and words[-1].endswith("ed"))


def _overlaps(criteria: Sequence[Criterion], stemmer: Stemmer) -> Iterator[Flaw]:
    """One has all the other's words, and few more. Two that each have a word of their own are parallel cases."""
    meaning = {stem: stems[0] for stems in (stemmer.stemWords(line.split()) for line in _SYNONYMS) for stem in stems}
    filler = {*_FILLER.split(), "all", "every", "each", "successfully"}
    earlier: list[tuple[str, set[str], bool]] = []
    for criterion in criteria:
        text = criterion.text[:_READ_CHARACTERS].lower()
        words = [word for word in re.findall(r"\w+", text) if word not in filler]
        terms, is_negated = {meaning.get(stem, stem) for stem in stemmer.stemWords(words)}, bool(_NEGATION.search(text))
        for other_id, other, is_other_negated in earlier:
            fewer, more = sorted((terms, other), key=len)
            if is_negated == is_other_negated and fewer and fewer <= more and len(fewer) >= _LEAST_SHARED * len(more):
                yield Flaw("overlapping", (other_id, criterion.id), "they say much the same; merge or separate them")
                break
        earlier.append((criterion.id, terms, is_negated))
