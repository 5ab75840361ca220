"""Whether a rating or a learning is positive, neutral or negative."""

import re
from typing import Literal

Sentiment = Literal["positive", "neutral", "negative"]
SENTIMENTS: tuple[Sentiment, ...] = ("positive", "neutral", "negative")
FACES = {"positive": "😊", "neutral": "😐", "negative": "😞"}
HIGH_SCORE, LOW_SCORE = 7, 3

_GOOD = (
    r"good|great|excellent|amazing|awesome|brilliant|fantastic|perfect(?:ly)?|nice(?:ly)?|clean(?:ly|er)?|clear(?:er)?"
    r"|fast(?:er)?|quick(?:ly|er)?|solid|smooth(?:ly)?|elegant|helpful|useful|correct(?:ly)?|accurate|thorough|robust"
    r"|reliable|readable|tidy|better|best|well|work(?:s|ed|ing)|love[sd]?|liked|happy|pleased|impress(?:ive|ed)"
    r"|success(?:ful(?:ly)?)?|improved|fixed|solved|pass(?:es|ed|ing)|thanks"
)
_BAD = (
    r"bad(?:ly)?|poor(?:ly)?|terrible|awful|horrible|wrong(?:ly)?|slow(?:ly|er)?|bugs?|buggy|broken?|breaks?|breaking"
    r"|fail(?:s|ed|ing|ures?)?|miss(?:es|ed|ing)|errors?|crash(?:es|ed|ing)?|mess(?:y|ed)?|sloppy|ugly|useless|unclear"
    r"|confus(?:ing|ed)|incorrect|incomplete|inaccurate|unreliable|unhelpful|flaky|worse|worst|hate[sd]?|annoy(?:ing|ed)"
    r"|frustrat(?:ing|ed)|disappoint(?:ing|ed)|forg[eo]t|ignored|regress(?:ed|ions?)|wasted?|stuck|bloated|mistakes?"
    r"|problems?|issues?|hallucinat\w+|complaints?"
)
_GOOD_IF_PRESENT = r"work|like|help|pass|compile"  # These tell something only when denied: "doesn't work".
_DENIAL = (
    r"no|not|never|none|nothing|neither|nor|without|hardly|barely|zero|fewer|less|cannot|\w+n't"
    r"|(?:did|does|do|is|was|ca|could)nt"
)
_CLAUSE_END = r"[.,;:!?]|but|though|although|yet|however|and|only"
_REPAIR = r"fix(?:es|ed)|solved|resolved|caught"
_REACH = 3


def sentiment_of(text: str, score: int | None = None) -> Sentiment:
    """A high or low score decides alone; in between, the words do."""
    if score is not None and not LOW_SCORE < score < HIGH_SCORE:
        return "positive" if score >= HIGH_SCORE else "negative"
    balance = denied = repaired = 0
    for word in re.findall(r"[\w']+|[.,;:!?]", text.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")):
        if re.fullmatch(_CLAUSE_END, word):
            denied = repaired = 0
        elif re.fullmatch(_DENIAL, word):
            denied = _REACH
        else:
            balance += _weight(word, bool(denied), bool(repaired))
            repaired = _REACH if re.fullmatch(_REPAIR, word) and not denied else max(0, repaired - 1)
            denied = max(0, denied - 1)
    return "positive" if balance > 0 else "negative" if balance < 0 else "neutral"


def _weight(word: str, is_denied: bool, is_repaired: bool) -> int:
    if re.fullmatch(_BAD, word):
        return 0 if is_denied or is_repaired else -1  # "Not bad" is no complaint, and no praise either.
    if re.fullmatch(_GOOD, word):
        return -1 if is_denied else 1
    return -1 if is_denied and re.fullmatch(_GOOD_IF_PRESENT, word) else 0
