"""The slash commands and the tools. Each stands for a command line of `pai-guard`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from pai_guard.advisor.specialists import SPECIALISTS
from pai_guard.agents.adapter import Json


class Slash(NamedTuple):
    words: str
    """What comes between `pai-guard` and the typed text."""
    description: str


SLASH_ROOTS = {
    "pai": Slash("", "Mission, goals, the loop and personas; /pai help lists it all"),
    "rate": Slash("rate", "Rate the work: /rate 1-10 [context]"),
    "ralph": Slash("ralph", "Work on a task until it is done: /ralph TASK, status, stop or resume"),
    "check-plan": Slash("check-plan", "Have a local model score the plan's criteria"),
    "seed": Slash("seed", "Keep an idea for later: plant, list, done or dismiss"),
    "workstream": Slash("workstream", "Lines of work: create, list, switch, status or complete"),
    "profile": Slash("profile", "Show or set the profile of the usage budget"),
    "pi-rogue": Slash("", "status, help, doctor, or closeout start, add-evidence, record, show and export"),
    "pi-rogue-advisor": Slash("advisor", "Ask for a second opinion; or status, settings, model and board"),
}
_TYPED = re.compile(r"\s*/([\w-]+)(?:\s+(.*))?", re.DOTALL)


def read_slash(prompt: str) -> tuple[str, str] | None:
    """The root and the command line, if the prompt is one of the slash commands."""
    typed = _TYPED.fullmatch(prompt)
    if typed is None or typed[1] not in SLASH_ROOTS:
        return None
    return typed[1], f"{SLASH_ROOTS[typed[1]].words} {typed[2] or ''}".strip()


class OwnTool(NamedTuple):
    description: str
    words: Callable[[Json], list[str]]
    """From the call's arguments, which the command itself checks."""
    properties: Json
    required: tuple[str, ...] = ()

    @property
    def schema(self) -> Json:
        return {"type": "object", "properties": self.properties, "required": list(self.required)}


def command_words(command: str, given: Json, *operands: str, options: tuple[str, ...] = ()) -> list[str]:
    """No argument can pass for an option."""
    chosen = [f"--{name}={given[name]}" for name in options if given.get(name)]
    return [command, *chosen, "--", *(str(given[name]) for name in operands if given.get(name) is not None)]


def _advisor_words(given: Json) -> list[str]:
    role, question = str(given.get("role") or "advisor"), str(given.get("question") or "")
    if role in ("advisor", "head"):
        return ["advisor", *(["board", "head"] if role == "head" else []), "ask", "--", question]
    return ["advisor", "board", "specialist", "ask", "--", role, question]


TOOLS = {
    "advisor": OwnTool(
        "Get a short second opinion from another model, for a hard decision or when you are stuck. It costs money.",
        _advisor_words,
        {
            "question": {"type": "string", "description": "With all that is needed: your conversation is not sent."},
            "role": {
                "type": "string",
                "enum": ["advisor", "head", *SPECIALISTS],
                "description": "The advisor (default) sees only the question; head also the session's changes, checks "
                "and failures; the others also read the project, and allow only a few calls.",
            },
        },
        ("question",),
    ),
    "pai_status": OwnTool(
        "Show the project's mission, goals, loop phase and criteria, rating trend and latest learnings.",
        lambda given: ["status"],
        {},
    ),
    "pai_learn": OwnTool(
        "Record something learned that later work on this project should know.",
        lambda given: command_words("learn", given, "insight", options=("category", "sentiment")),
        {
            "insight": {"type": "string", "description": "One or two sentences."},
            "category": {"type": "string", "description": "A word to file it under."},
            "sentiment": {"type": "string", "enum": ["positive", "neutral", "negative"]},
        },
        ("insight",),
    ),
    "pai_rate": OwnTool(
        "Rate the work just done. The rating is recorded as yours, not the person's.",
        lambda given: command_words("rate", given, "score", "context"),
        {
            "score": {"type": "integer", "minimum": 1, "maximum": 10},
            "context": {"type": "string", "description": "What went well or badly."},
        },
        ("score",),
    ),
}
