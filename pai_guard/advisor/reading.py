"""The two tools of a specialist. They only read, only inside the project, and only what the guard lets through."""

import math
import os
import time
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

import regex

from pai_guard.actions import Context, FileAccess
from pai_guard.enforce.masking import masked
from pai_guard.errors import GuardError, LimitError
from pai_guard.machine.facts import Machine, is_within
from pai_guard.models.conversation import Tool
from pai_guard.policy.judge import judge
from pai_guard.workflow.caller import Caller

_SHOWN_LINES = 200
_SHOWN_MATCHES = 40
_LINE_CHARACTERS = 240
_RESULT_CHARACTERS = 10_000
_SEARCH_SECONDS = 5
_MOST_REPEATS = 10_000
_UNSEARCHED = (".git", ".venv", "node_modules", "__pycache__")
_PATH = {"type": "string", "description": "From the project's root."}


class Reader:
    def __init__(self, caller: Caller) -> None:
        self._root, self._env = caller.project.root, caller.env
        self._context = Context(self._root, caller.env)
        self._machine = Machine(self._context)
        self.refused: list[str] = []

    @property
    def tools(self) -> list[Tool]:
        read = {"type": "object", "properties": {"path": _PATH, "line": {"type": "integer"}}, "required": ["path"]}
        search = {
            "type": "object",
            "properties": {"pattern": {"type": "string"}, "path": _PATH},
            "required": ["pattern"],
        }
        return [
            Tool(
                "read", f"Read {_SHOWN_LINES} lines of a file, starting at `line`, or list a folder.", read, self.read
            ),
            Tool("search", "Find a regular expression in the files under `path`, ignoring case.", search, self.search),
        ]

    def read(self, arguments: Mapping[str, Any]) -> str:
        path, line = self._permitted(arguments.get("path")), str(arguments.get("line"))
        if os.path.isdir(path):
            return _joined([entry.name + "/" * entry.is_dir() for entry in self._machine.children(path)], "entries")
        if (text := self._machine.text(path)) is None:
            raise GuardError("There is no text file at this path.")
        start = max(1, int(line)) if line.isdecimal() and len(line) < 10 else 1
        lines = self._lines(text)[start - 1 :]
        return _joined([f"{number}: {each[:_LINE_CHARACTERS]}" for number, each in enumerate(lines, start)], "lines")

    def search(self, arguments: Mapping[str, Any]) -> str:
        if not isinstance(wanted := arguments.get("pattern"), str) or not 0 < len(wanted) <= 500:
            raise GuardError("Give a pattern of at most 500 characters.")
        if math.prod(int(count) or 1 for count in regex.findall(r"\{(\d+)", wanted)) > _MOST_REPEATS:
            raise GuardError("The pattern's repeat counts are too large.")  # They would take long to compile.
        try:
            pattern = regex.compile(wanted, regex.IGNORECASE | regex.MULTILINE)
        except regex.error:
            pattern = regex.compile(regex.escape(wanted), regex.IGNORECASE)
        found: list[str] = []
        try:
            for match in islice(self._matches(pattern, self._permitted(arguments.get("path") or ".")), _SHOWN_MATCHES):
                found.append(match)
        except TimeoutError:
            found.append("The search ran out of time. Narrow it.")
        return "\n".join(found + ["There may be more."] * (len(found) == _SHOWN_MATCHES)) or "No match."

    def _matches(self, pattern: "regex.Pattern[str]", start: str) -> Iterator[str]:
        deadline = time.monotonic() + _SEARCH_SECONDS

        def holds(text: str) -> bool:
            if (seconds := deadline - time.monotonic()) <= 0:
                raise TimeoutError
            return bool(pattern.search(text, timeout=seconds))

        for path in self._files(start):
            try:
                text = self._machine.text(path) or ""
            except LimitError:
                continue
            # A file that is withheld is passed over in silence, so that a guess at its content is never confirmed.
            if holds(text) and not self._objection(path):
                name = os.path.relpath(path, self._root)
                for number, line in enumerate(self._lines(text), 1):
                    if holds(line):
                        yield f"{name}:{number}: {line.strip()[:_LINE_CHARACTERS]}"

    def _files(self, start: str) -> list[str]:
        if not os.path.isdir(start):
            return [start]
        if repository := self._machine.repository(start):
            return repository.visible_files(start)
        return [entry.path for entry in self._machine.walk(start, lambda entry: entry.name in _UNSEARCHED)]

    def _lines(self, text: str) -> list[str]:
        """Masked as a whole, since a key can span lines."""
        return masked(text, self._env).removesuffix("\n").split("\n")

    def _permitted(self, given: object) -> str:
        if not isinstance(given, str) or not given.isprintable():
            raise GuardError("Give a path.")
        path = os.path.join(self._root, given)
        if objection := self._objection(path):
            self.refused.append(given)
            raise GuardError(f"Refused: {objection}")
        return os.path.realpath(path)

    def _objection(self, path: str) -> str:
        real = os.path.realpath(path)
        if not is_within(real, self._root) or ".git" in os.path.relpath(real, self._root).lower().split("/"):
            return "this is not one of the project's files."
        return judge(FileAccess("read", path), self._context).reason


def _joined(lines: list[str], what: str) -> str:
    shown = "\n".join(lines[:_SHOWN_LINES])[:_RESULT_CHARACTERS]
    rest = len(lines) - shown.count("\n") - 1
    return f"{shown}\n({rest} more {what})" if rest > 0 else shown or f"There are no {what}."
