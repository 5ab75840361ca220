"""From the arguments of a tool to the actions that the guard judges."""

import os
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from pai_guard.actions import Action, Command, FileAccess
from pai_guard.agents.adapter import Json
from pai_guard.effects.patch import patched_files
from pai_guard.errors import GuardError

Operation = Literal["read", "write", "delete"]


class Tool(NamedTuple):
    actions: Callable[[Json], Iterable[Action]]
    folder: str = ""
    """The argument that names the folder to work in."""


HARMLESS = Tool(lambda arguments: ())
"""For a tool that only names files, or whose arguments would be guessed wrongly."""


def text_of(fields: Json, key: str, default: str | None = None) -> str:
    value = default if fields.get(key) is None else fields[key]
    if not isinstance(value, str):
        raise GuardError(f"The hook's input has no text for `{key}`.")
    return value


def shell(folder: str = "") -> Tool:
    return Tool(lambda arguments: [Command(text_of(arguments, "command"))], folder)


def file(operation: Operation, key: str) -> Tool:
    return Tool(lambda arguments: accesses(operation, text_of(arguments, key)))


def patch(key: str) -> Tool:
    def actions(arguments: Json) -> Iterator[Action]:
        for operation, path in patched_files(text_of(arguments, key)):
            yield from accesses(operation, path)

    return Tool(actions)


def search(path_key: str, options: Mapping[str, str], globs: Callable[[Json], Iterable[str]]) -> Tool:
    """A search is judged as the ripgrep command behind it. `options` maps arguments to ripgrep's; `=` takes a value."""

    def actions(arguments: Json) -> Iterator[Action]:
        given = [
            f"{option}{arguments[key]}" if option.endswith("=") else option
            for key, option in options.items()
            if arguments.get(key)
        ]
        given += [f"--glob={glob}" for glob in globs(arguments) if glob]
        start = shlex.join(["rg", "--hidden", *given, "-e", text_of(arguments, "pattern")])
        for path in _spellings(text_of(arguments, path_key, "") or "."):
            yield Command(f"{start} -- {shell_word(path)}")

    return Tool(actions)


def accesses(operation: Operation, path: str) -> list[Action]:
    return [FileAccess(operation, spelling) for spelling in _spellings(path)]


def shell_word(path: str) -> str:
    """Quoted, but for a leading `~`."""
    return f"~/{shlex.quote(path[2:])}" if f"{path}/".startswith("~/") else shlex.quote(path)


def _spellings(path: str) -> Iterable[str]:
    """Agents tidy a path before they open it, each in its own way, so every reading of it is judged."""
    tidy = path.strip().removeprefix("@")
    if tidy.startswith("file://"):
        from urllib.parse import unquote, urlsplit

        tidy = unquote(urlsplit(tidy).path)
    return dict.fromkeys((path, os.path.normpath(tidy) if ".." in tidy else tidy or path))
