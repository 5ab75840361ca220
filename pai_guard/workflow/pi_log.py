"""Reading pi-pai's entries from a Pi session log."""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any, NamedTuple

from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.store.files import reporting

_MILLISECONDS_FROM = 1e11


class Entry(NamedTuple):
    kind: str
    """Its `customType`, without `pai-`."""
    data: dict[str, Any]
    digest: str
    """The same whenever, and from whichever copy of the log, it is read."""
    where: str
    written: object
    """Pi's own time for the line."""

    def error(self, message: str) -> GuardError:
        return GuardError(f"{self.where}: {message}", "Nothing was imported.")

    def text(self, key: str, is_required: bool = True) -> str:
        value = self.data.get(key)
        text = str(value).strip() if isinstance(value, str | int | float) else ""
        if not text and (is_required or isinstance(value, dict | list)):
            raise self.error(f"a pai-{self.kind} entry needs text as its '{key}'.")
        return text

    @property
    def time(self) -> float:
        """0 where the entry has none, so that it counts as the oldest."""
        value = self.data.get("ts") or self.written or 0
        try:
            if isinstance(value, str) and not value.replace(".", "", 1).isdecimal():
                moment = datetime.fromisoformat(value.strip())
                return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
            number = float(str(value))
            return datetime.fromtimestamp(number / 1000 if number > _MILLISECONDS_FROM else number, UTC).timestamp()
        except (OSError, OverflowError, ValueError):
            raise self.error(f"'{printable(str(value), 40)}' is no ISO 8601 or Unix time.") from None


def read_entries(path: str) -> Iterator[Entry]:
    seen: Counter[str] = Counter()
    for number, line in _lines(path):
        where = f"{path}:{number}"
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise GuardError(f"{where}: this line is not a JSON object.", "Mend or remove it; nothing was imported.")
        kind, data = record.get("customType"), record.get("data") or {}
        if record.get("type") == "custom" and isinstance(kind, str) and kind.startswith("pai-"):
            if not isinstance(data, dict):
                raise GuardError(f"{where}: 'data' is not an object.", "Nothing was imported.")
            written = None if data.get("ts") else record.get("timestamp")
            content = json.dumps([kind, data, written], sort_keys=True)
            seen[content] += 1
            digest = sha256(f"{seen[content]}{content}".encode()).hexdigest()[:20]
            yield Entry(kind.removeprefix("pai-"), data, digest, where, written)


def _lines(path: str) -> Iterator[tuple[int, str]]:
    try:
        with reporting("read", path), open(path, encoding="utf-8-sig") as file:
            yield from ((number, line) for number, line in enumerate(file, 1) if not line.isspace())
    except UnicodeDecodeError:
        raise GuardError(f"{path} is not UTF-8 text.", "Save it as UTF-8.") from None
