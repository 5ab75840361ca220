"""An agent's JSON settings. Only the member that changes is rewritten; the rest stays as the person typed it."""

import json
import os
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pai_guard.agents.adapter import Json
from pai_guard.errors import ConfigError
from pai_guard.store.files import reporting
from pai_guard.store.user_files import read_text, write_text

_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|//[^\r\n]*|/\*.*?\*/', re.DOTALL)
_PUNCTUATION = re.compile(r"[\s,:]*")
_MEND = "Mend it and try again; it was left as it is."


class _Member(NamedTuple):
    key: str
    start: int
    value_start: int
    end: int


class SettingsFile:
    def __init__(self, path: str, allows_comments: bool = False) -> None:
        self.path = path
        text = read_text(path)
        self._text = text if text.strip() else "{}\n"
        self._bare = _STRING_OR_COMMENT.sub(_blank_comment, self._text) if allows_comments else self._text
        try:
            self.values: Json = json.loads(self._bare)
        except json.JSONDecodeError as error:
            raise ConfigError(f"{path}:{error.lineno} is not valid JSON: {error.msg}.", _MEND) from None
        if not isinstance(self.values, dict):
            raise ConfigError(f"{path} does not hold a JSON object.", _MEND)

    def with_member(self, key: str, value: Any) -> str:
        """The file's text with a top-level member set or, for None, removed."""
        text, members = self._text, list(self._members())
        same = [member for member in members if member.key == key]
        if len(same) > 1:
            raise ConfigError(f'{self.path} has "{key}" more than once.', _MEND)
        if not same:
            return text if value is None else self._appended(members, key, value)
        _, start, value_start, end = member = same[0]
        if text[start:end] != self._bare[start:end]:
            raise ConfigError(f'{self.path} has comments inside "{key}", which would be lost.', "Move them above it.")
        if value is not None:
            return text[:value_start] + self._dumped(value) + text[end:]
        before, after = text[:start], text[end:]
        if member != members[-1]:
            comma = self._bare.index(",", end)
            return before + text[end:comma] + text[comma + 1 :].lstrip()
        if len(members) > 1:
            comma = self._bare.rindex(",", 0, start)
            before = text[:comma] + text[comma + 1 : start]
        kept = before.rstrip()
        ends_in_comment = "//" in kept.rpartition("\n")[2] and not after.startswith(("\r", "\n"))
        return (before if ends_in_comment else kept) + after

    def _appended(self, members: list[_Member], key: str, value: Any) -> str:
        text, close = self._text, self._bare.rindex("}")
        end = len(text[:close].rstrip())
        comma_at = members[-1].end if members else end
        head = text[:comma_at] + ("," if members else "") + text[comma_at:end]
        tail = text[end:] if members or end < close else self._newline + text[end:]
        return f"{head}{self._newline}{self._indent}{json.dumps(key)}: {self._dumped(value)}{tail}"

    def _members(self) -> Iterator[_Member]:
        bare, decoder = self._bare, json.JSONDecoder()

        def skip(position: int) -> int:
            return position + len(_PUNCTUATION.match(bare, position)[0])  # type: ignore[index]

        start = skip(bare.index("{") + 1)
        while bare[start] != "}":
            key, end = decoder.raw_decode(bare, start)
            value_start = skip(end)
            end = decoder.raw_decode(bare, value_start)[1]
            yield _Member(key, start, value_start, end)
            start = skip(end)

    def _dumped(self, value: Any) -> str:
        return json.dumps(value, indent=self._indent, ensure_ascii=False).replace("\n", self._newline + self._indent)

    @property
    def _newline(self) -> str:
        return "\r\n" if "\r\n" in self._text else "\n"

    @property
    def _indent(self) -> str:
        found = re.search(r'\n([ \t]+)"', self._bare)
        return found[1] if found else "  "


def save_settings(path: str, text: str, dry_run: bool) -> bool:
    """A file that would hold nothing is removed. Returns True, for the change."""
    if dry_run:
        return True
    if "".join(text.split()) in ("", "{}") and not os.path.islink(path):
        with reporting("remove", path):
            os.unlink(path)
    else:
        write_text(path, text)
    return True


def section(values: Json, *keys: str) -> Json:
    """The object under these keys, or an empty one."""
    for key in keys:
        inner = values.get(key)
        values = inner if isinstance(inner, dict) else {}
    return values


def _blank_comment(match: re.Match[str]) -> str:
    return match[0] if match[0].startswith('"') else re.sub(r"[^\n]", " ", match[0])
