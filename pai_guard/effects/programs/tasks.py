"""What task runners share: finding their files, and running a task's code."""

import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import yaml

from pai_guard.effects.call import Call
from pai_guard.effects.model import Delete, Effect, Hazard
from pai_guard.effects.stream import NOTHING, Stream
from pai_guard.machine.facts import lineage
from pai_guard.shell.marks import is_open

_DOUBTS = ("shell.unknown-code", "shell.unparsable", "files.unknown-delete")


def nearest(call: Call, *names: str, start: str = "") -> str | None:
    """The first of these files in the working folder, or else in the closest folder above it."""
    if call.remote or is_open(call.cwd):
        return None
    folders = sorted(lineage(start or call.cwd), key=len, reverse=True)
    paths = (os.path.join(folder, name) for folder in folders for name in names)
    return next((path for path in paths if call.files.kind(path) in ("file", "link")), None)


def text_of(call: Call, path: str | None) -> str:
    return (call.text_of(path) or "" if path else "").removeprefix("\ufeff").replace("\r\n", "\n")


def document(call: Call, path: str | None) -> dict[str, Any]:
    """A JSON, YAML or TOML file. A broken one is empty, since its program would run nothing from it."""
    text = text_of(call, path)
    try:
        if not path or path.endswith((".json", ".jsonc")):
            return section(json.loads(text))
        if path.endswith((".yaml", ".yml")):
            return section(yaml.load(text, yaml.CSafeLoader))
        import tomllib

        return tomllib.loads(text)
    except (ValueError, yaml.YAMLError):
        return {}


def section(value: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def listed(value: Any) -> list[Any]:
    """For fields that hold one item or a list of them."""
    return value if isinstance(value, list) else [] if value is None else [value]


def strings(value: Any) -> list[str]:
    return [item for item in listed(value) if isinstance(item, str)]


@contextmanager
def overlooking(call: Call, is_dropped: Callable[[Effect], bool]) -> Iterator[None]:
    steps = call.walker.steps
    start = len(steps)
    yield
    steps[start:] = [step for step in steps[start:] if not is_dropped(step.effect)]


def is_doubt(effect: Effect) -> bool:
    """Whether it says only that the guard could not work something out."""
    if isinstance(effect, Delete):
        return is_open(effect.path)
    return isinstance(effect, Hazard) and effect.rule in _DOUBTS


def run_task(
    call: Call,
    task: str,
    code: str,
    folder: str,
    arguments: Sequence[str] = (),
    env: Mapping[str, str] | None = None,
    lenient: bool = False,
) -> Stream:
    """A task that starts itself is followed once.

    What cannot be worked out is no finding in a template, or with `lenient`, unless the command line brought it in.
    """
    marker = f"task {task} in {folder}"
    if call.variable(marker):
        return NOTHING
    lenient = (lenient or is_open(code)) and not any(map(is_open, call.argv))
    with overlooking(call, lambda effect: lenient and is_doubt(effect)):
        return call.run_shell(code, [task, *arguments], cwd=folder, env={**(env or {}), marker: "1"})
