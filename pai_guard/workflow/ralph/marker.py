"""Whether an answer says that the task is done."""

import re

MARKER = "RALPH_DONE"
# Emphasis and a full stop are how models write it; an indent, a quote or a list item only mentions it.
_ALONE = re.compile(rf" {{0,3}}(?:#+ )?[*_`]*{MARKER}[*_`.!]*\s*")
_FENCE = re.compile(r"\s*(?:```[^`]*|~~~.*)")


def claims_completion(answer: str) -> bool:
    """True if the marker has a line to itself, outside code blocks."""
    is_code = False
    for line in answer.splitlines():
        if _FENCE.fullmatch(line):
            is_code = not is_code
        elif not is_code and _ALONE.fullmatch(line):
            return True
    return False


def defused(text: str) -> str:
    """The text such that echoing it, or any of its lines, claims nothing."""
    return "\n".join(f"(the line {MARKER})" if _ALONE.fullmatch(line.strip()) else line for line in text.splitlines())
