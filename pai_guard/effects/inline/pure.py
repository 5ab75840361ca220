"""The verbs that only work out a value."""

import os
import re
import shlex
from collections.abc import Callable
from fnmatch import fnmatchcase

from pai_guard.effects.inline.script import Use, Verb
from pai_guard.effects.inline.values import (
    LONGEST_LIST,
    LONGEST_TEXT,
    Environment,
    Named,
    PathText,
    Value,
    either,
    items,
    origin,
    outcome,
    text,
    words,
)
from pai_guard.shell.marks import NAME, SECRET, UNKNOWN, is_known, is_open
from pai_guard.shell.patterns import search_in_time

_LONGEST_NAME = 255


def _add(use: Use) -> Value:
    terms = use.arguments
    if any(isinstance(term, list) for term in terms):
        return [item for term in terms for item in items(term)]
    return NAME if all(isinstance(term, int) for term in terms) else "".join(map(text, terms))


def _path(use: Use) -> Value:
    return PathText(os.path.join("", *words(use.arguments)) or ".")


def _like(use: Use, result: str) -> Value:
    return PathText(result) if isinstance(use.value(0), PathText) else result


def _absolute(use: Use) -> Value:
    path = os.path.join("", *words([item for item in use.arguments if not isinstance(item, int)]))
    return _like(use, path if is_open(path[:1]) else os.path.join(use.call.cwd, path))


def _expand_home(use: Use) -> Value:
    path = use.path
    return _like(use, text(use.script.variable("HOME")) + path[1:] if path.partition("/")[0] == "~" else path)


def _parent(use: Use) -> Value:
    return UNKNOWN if is_open(os.path.basename(use.path)) else _like(use, os.path.dirname(use.path) or ".")


def _on_known(change: Callable[..., Value], count: int = 1) -> Verb:
    """A verb that is followed only when it is given just `count` known strings."""

    def verb(use: Use) -> Value:
        if len(use.arguments) == count and all(isinstance(item, str) and is_known(item) for item in use.arguments):
            return change(*use.arguments)
        return origin(use.value(0))

    return verb


def _test(holds: Callable[[str, str], bool]) -> Verb:
    def verb(use: Use) -> Value:
        subject, choices = use.value(0), use.value(1)
        choices = choices if isinstance(choices, list) else [choices]
        if len(use.arguments) == 2 and all(isinstance(item, str) and is_known(item) for item in (subject, *choices)):
            return any(holds(text(subject), text(choice)) for choice in choices)
        return UNKNOWN

    return verb


_equal = _test(str.__eq__)


def _contains(use: Use) -> Value:
    whole, part = use.value(0), use.value(1)
    if isinstance(whole, list):
        return _equal(Use(use.script, [part, whole], {})) if whole else UNKNOWN
    return _test(str.__contains__)(use)


def _matches(anchored: bool) -> Verb:
    """Followed for names only, which is how code picks files from a listing."""

    def verb(use: Use) -> Value:
        pattern, name = text(use.option("source") or use.value(0)), use.text(1)
        if len(use.arguments) != 2 or use.keywords or len(name) > _LONGEST_NAME or not is_known(pattern + name):
            return outcome(use.arguments)
        found = search_in_time(pattern, name, anchored)
        return UNKNOWN if found is None else found

    return verb


def _is_kind(kind: str) -> Verb:
    def verb(use: Use) -> Value:
        found = None if use.call.remote or not is_known(use.path) else use.call.files.kind(use.call.path(use.path))
        return UNKNOWN if found is None else found == kind

    return verb


def _logic(deciding: bool) -> Verb:
    def verb(use: Use) -> Value:
        if any(value is deciding for value in use.arguments):
            return deciding
        open_values = [value for value in use.arguments if not isinstance(value, bool)]
        if not open_values:
            return not deciding
        first, last = open_values[0], open_values[-1]
        if deciding and isinstance(first, str) and first and first != UNKNOWN:
            return first
        return either(first, last) if deciding else last

    return verb


def _replace(use: Use) -> Value:
    subject, old, new = use.text(0), use.value(1), use.value(2)
    if not (isinstance(old, str) and isinstance(new, str) and is_known(old)):
        return origin(subject)
    if subject.count(old) * len(new) > LONGEST_TEXT:
        return origin(subject)
    count = use.value(3)
    return subject.replace(old, new, count if isinstance(count, int) else -1)


def _split(use: Use) -> Value:
    subject, separator = use.text(0), use.value(1)
    if is_open(subject) or len(use.arguments) > 2 or not is_known(text(separator or "")):
        return origin(subject)
    return list(subject.split(text(separator) if separator else None))


def _shell_words(use: Use) -> Value:
    try:
        return list(shlex.split(use.text(0)))
    except ValueError:
        return UNKNOWN


def _join(use: Use) -> Value:
    """Python names the separator first and the list second; JavaScript and Ruby, the other way round."""
    first, second = use.value(0), use.value(1)
    parts, separator = (first, second) if isinstance(first, list) else (second, first)
    if not isinstance(parts, list) or len(parts) * len(text(separator)) > LONGEST_TEXT:
        return origin(use.arguments)
    return text(separator).join(map(text, parts))


def _format(use: Use) -> Value:
    fillers = iter([item for value in use.arguments[1:] for item in (value if isinstance(value, list) else [value])])

    def fill(hole: re.Match[str]) -> str:
        name = hole[1] or ""
        if name.isdecimal():
            return use.text(int(name) + 1)
        return text(use.keywords.get(name) if name else next(fillers, None))

    return re.sub(r"\{(\w*)(?:[!:][^{}]*)?\}|%[-\d.]*[sdrf]", fill, use.text(0))


def _get(use: Use) -> Value:
    owner, key = use.value(0), use.text(1)
    if isinstance(owner, Environment):
        return use.script.variable(key, use.value(2, "default"))
    return owner.get(key, UNKNOWN) if isinstance(owner, dict) else outcome([owner])


def _entries(pick: Callable[[str, Value], Value]) -> Verb:
    def verb(use: Use) -> Value:
        owner = use.value(0)
        return [pick(*pair) for pair in owner.items()] if isinstance(owner, dict) else outcome([owner])

    return verb


def _append(use: Use) -> Value:
    if isinstance(owner := use.value(0), list):
        owner.extend(use.arguments[1:])
        if len(owner) > LONGEST_LIST:
            owner[:] = [origin(owner)]
    return None


def _extend(use: Use) -> Value:
    return _append(Use(use.script, [use.value(0), *items(use.value(1))], {}))


def _slice(use: Use) -> Value:
    owner, start, end = use.value(0), use.value(1), use.value(2)
    if isinstance(start, int | None) and isinstance(end, int | None):
        if isinstance(owner, list) or (isinstance(owner, str) and is_known(owner)):
            return owner[start:end]
        if owner == SECRET and end is None and (start or 0) >= 0:
            return SECRET
    return outcome([owner])


def _import(use: Use) -> Value:
    name = use.text(0).removeprefix("node:").replace("/promises", "").replace("fs-extra", "fs")
    if name.startswith((".", "/")):
        use.call.read(name)
    return Named(name)


PURE: dict[str, Verb] = {
    "unknown": lambda use: outcome(use.arguments),
    "same": lambda use: use.value(0),
    "members": lambda use: items(use.value(0)) if isinstance(use.value(0), dict) else use.value(0),
    "string": lambda use: use.text(0),
    "derive": lambda use: origin(use.arguments),
    "name": lambda use: NAME,
    "numbers": lambda use: [NAME],
    "concatenate": lambda use: "".join(map(text, use.arguments)),
    "add": _add,
    "path": _path,
    "path-join": lambda use: "/".join(filter(None, words(use.arguments))),
    "absolute": _absolute,
    "expand-home": _expand_home,
    "expand-variables": lambda use: re.sub(r"\$\{?(\w+)\}?", lambda name: text(use.script.variable(name[1])), use.path),
    "parent": _parent,
    "basename": _on_known(os.path.basename),
    "suffix": _on_known(lambda path: os.path.splitext(path)[1]),
    "path-parts": _on_known(lambda path: list(path.split("/"))),
    "home": lambda use: PathText(text(use.script.variable("HOME"))),
    "cwd": lambda use: PathText(use.call.cwd),
    "temp-root": lambda use: use.script.variable("TMPDIR", "/tmp"),
    "environment": lambda use: use.script.environment,
    "variable": lambda use: use.script.variable(use.text(0), use.value(1, "default")),
    "argv": lambda use: list(use.script.argv),
    "interpreter": lambda use: use.call.argv[0],
    "import": _import,
    "strip": lambda use: use.text(0).strip() if len(use.arguments) == 1 else origin(use.value(0)),
    "lower": _on_known(str.lower),
    "upper": _on_known(str.upper),
    "lines": _on_known(lambda whole: list(whole.splitlines())),
    "replace": _replace,
    "split": _split,
    "shell-words": _shell_words,
    "shell-quote": lambda use: shlex.quote(use.text(0)),
    "join": _join,
    "format": _format,
    "slice": _slice,
    "get": _get,
    "keys": _entries(lambda key, value: key),
    "values": _entries(lambda key, value: value),
    "entries": _entries(lambda key, value: [key, value]),
    "flatten": lambda use: [item for part in items(use.value(0)) for item in items(part)],
    "words": lambda use: list(words(use.arguments)),
    "append": _append,
    "extend": _extend,
    "equal": lambda use: UNKNOWN if isinstance(use.value(1), list) else _equal(use),
    "contains": _contains,
    "search": _matches(anchored=False),
    "match": _matches(anchored=True),
    "wildcard": _test(fnmatchcase),
    "is-folder": _is_kind("folder"),
    "is-file": _is_kind("file"),
    "starts-with": _test(str.startswith),
    "ends-with": _test(str.endswith),
    "not": lambda use: not use.value(0) if isinstance(use.value(0), bool) else UNKNOWN,
    "and": _logic(deciding=False),
    "or": _logic(deciding=True),
}
