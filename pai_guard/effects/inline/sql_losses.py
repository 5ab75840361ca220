"""Which statements lose data."""

from collections.abc import Iterator

from pai_guard.shell.marks import UNKNOWN

_ONLY_DESCRIBES = frozenset(("CREATE", "GRANT", "REVOKE", "DENY", "COMMENT", "SHOW", "HELP", "DESCRIBE", "DESC"))
_HOLDS_DATA = frozenset(("TABLE", "TABLES", "DATABASE", "SCHEMA", "KEYSPACE", "OWNED", "COLUMNFAMILY"))
_NOT_A_COLUMN = frozenset(
    "CONSTRAINT INDEX KEY PRIMARY FOREIGN CHECK DEFAULT NOT IDENTITY EXPRESSION UNIQUE PROJECTION TRIGGER".split()  # noqa: SIM905
)
_BEFORE_A_CLAUSE = frozenset(("ON", "FOR", "DO", "KEY", "OF", "OR", "."))
_AFTER_A_CONDITION = frozenset(("RETURNING", "ORDER", "LIMIT", ";"))
_COMPARISONS = {"=": int.__eq__, "<>": int.__ne__, "!=": int.__ne__, ">": int.__gt__, "<": int.__lt__}


def losses(words: list[str]) -> Iterator[str]:
    """The ids of the rules that a statement meets."""
    head = words[0]
    if head in _ONLY_DESCRIBES or (head == "EXPLAIN" and not {"ANALYZE", "ANALYSE"} & set(words[:8])):
        return
    if head == "ALTER":
        yield from _alterations(words)
        return
    padded = ["", *words, "", ""]
    for place, word in enumerate(words):
        if word in ("DROP", "TRUNCATE", "DELETE", "UPDATE", "ALTER") and padded[place] not in _BEFORE_A_CLAUSE:
            yield from _loss(words, place, padded[place], padded[place + 2])


def _loss(words: list[str], place: int, before: str, after: str) -> Iterator[str]:
    verb = words[place]
    starts = before in ("", ";", "(", ")", "BEGIN", "THEN", "ELSE", "LOOP") or words[0] in ("IF", "USE", "SET")
    if verb == "DROP" and after in _HOLDS_DATA:
        yield "database.drop"
    elif verb == "DROP" and after in ("TYPE", "DOMAIN", "EXTENSION") and words[-1] == "CASCADE":
        yield "database.drop-column"
    elif verb == "ALTER" and after == "TABLE":
        yield from _alterations(words[place:])
    elif verb == "TRUNCATE" and starts and after not in ("(", ""):
        yield "database.truncate"
    elif words[0] == "MERGE" or not after:
        return
    elif verb == "DELETE" and (starts or after == "FROM") and not _is_filtered(_own_words(words, place)):
        yield "database.delete-all"
    elif verb == "UPDATE" and "SET" in (own := _own_words(words, place)) and not _is_filtered(own):
        yield "database.update-all"


def _alterations(words: list[str]) -> Iterator[str]:
    if words[1:2] != ["TABLE"]:
        return
    for place, word in enumerate(words[:-1]):
        if word in ("DROP", "TRUNCATE") and words[place + 1] not in _NOT_A_COLUMN:
            yield "database.drop-column"
        elif word == "DELETE" and words[place + 1] == "WHERE" and not _is_filtered(words[place:]):
            yield "database.delete-all"


def _own_words(words: list[str], start: int) -> list[str]:
    """The statement that begins here, less its subqueries."""
    own: list[str] = []
    kept: list[bool] = []
    for place in range(start, len(words)):
        word = words[place]
        if word == ";" or (word == ")" and not kept):
            break
        if word == "(":
            kept.append(kept[-1:] != [False] and words[place + 1 : place + 2] not in (["SELECT"], ["WITH"]))
        if not kept or kept[-1]:
            own.append(word)
        if word == ")":
            kept.pop()
    return own


def _is_filtered(words: list[str]) -> bool:
    if "WHERE" not in words:
        # An inner join picks rows, and an unknown tail may hold the condition.
        return ("JOIN" in words and "LEFT" not in words) or _ends_unknown(words)
    condition = words[words.index("WHERE") + 1 :]
    end = next((place for place, word in enumerate(condition) if word in _AFTER_A_CONDITION), None)
    return not _is_always_true(condition[:end])


def _ends_unknown(words: list[str]) -> bool:
    return words[-1] == UNKNOWN and words[-2:-1] not in (["FROM"], ["="], ["."])


def _parts(words: list[str], separator: str) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    depth = 0
    for word in words:
        depth += (word == "(") - (word == ")")
        if word == separator and not depth:
            parts.append([])
        else:
            parts[-1].append(word)
    return parts


def _is_always_true(condition: list[str]) -> bool:
    for separator, combine in (("OR", any), ("AND", all)):
        if len(parts := _parts(condition, separator)) > 1:
            return combine(map(_is_always_true, parts))
    match condition:
        case ["(", *inner, ")"]:
            return _is_always_true(inner)
        case ["TRUE" | "1"] | ["NOT", "FALSE" | "0"]:
            return True
        case [left, comparison, right] if comparison in _COMPARISONS and (left + right).isdecimal():
            return _COMPARISONS[comparison](int(left), int(right))
        case [left, "=", right]:
            return left == right and left.isascii()
    return False
