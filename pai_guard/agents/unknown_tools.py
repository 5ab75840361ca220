"""MCP and other tools that the guard does not know, judged by the names in a call."""

import re
import shlex
from collections.abc import Iterator

from pai_guard.actions import Action, Command
from pai_guard.agents.adapter import Json
from pai_guard.agents.tools import Operation, accesses, shell_word

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_COMMAND_KEYS = {"command", "commands", "cmd", "commandline", "shellcommand"}
_FOLDER_KEYS = {"cwd", "workdir", "workingdirectory", "workingdir", "directory"}
_PATH_ENDINGS = {"path", "paths", "file", "files", "filename", "filenames", "filepath", "dir", "directory", "folder"}
_SOURCES = {"source", "src", "from", "old"}
_TARGETS = {"destination", "dest", "dst", "target", "to", "new", "output", "out", "save"}
_CARRIERS = {"move": "mv", "copy": "cp -r"}
_VERBS = {
    word: kind
    for kind, words in {
        "read": "read get view open cat show search grep find upload attach send",
        "name": "list ls stat info tree glob exists",
        "write": "write edit create append save update patch replace insert modify download screenshot mkdir touch",
        "delete": "delete remove rm rmdir unlink trash",
        "move": "move mv rename",
        "copy": "copy cp",
    }.items()
    for word in words.split()
}


def guess_actions(tool: str, arguments: Json) -> Iterator[Action]:
    """The names of the tool and of its arguments say what is done to which path."""
    name = _words(tool.rpartition("__")[2])
    verb = next((_VERBS[word] for word in name if word in _VERBS), "read")
    commands = list(_commands(tool, arguments))
    yield from commands
    sources: list[str] = []
    targets: list[str] = []
    for key, value in _texts(arguments):
        words = _words(key)
        if not words or not value or "\n" in value or (commands and "".join(words) in _FOLDER_KEYS):
            continue
        is_end_of_move = verb in _CARRIERS and words[-1] in _SOURCES | _TARGETS
        if words[-1] in _PATH_ENDINGS or is_end_of_move or value.startswith("file://"):
            if verb in _CARRIERS:
                (targets if words[0] in _TARGETS else sources).append(value)
            elif verb != "name":
                yield from accesses(_operation(verb, words[0]), value)
    if sources:
        paths = map(shell_word, [*sources, *(targets[:1] or ["elsewhere"])])
        yield Command(" ".join([_CARRIERS[verb], "--", *paths]))


def _commands(tool: str, arguments: Json) -> Iterator[Command]:
    named = {"".join(_words(key)): value for key, value in arguments.items()}
    folder = next((value for key, value in named.items() if key in _FOLDER_KEYS and isinstance(value, str)), "")
    start = f"cd {shell_word(folder)} || exit\n" if folder else ""
    rest = named.get("args") or named.get("arguments")
    end = f" {shlex.join(map(str, rest))}" if isinstance(rest, list) else ""
    runs_scripts = {"shell", "bash", "sh", "terminal"}.intersection(_words(tool))
    for key, value in named.items():
        if key in _COMMAND_KEYS or (runs_scripts and key in ("script", "code")):
            if isinstance(value, list):
                value = ("\n".join if key == "commands" else shlex.join)(map(str, value))
            if isinstance(value, str):
                yield Command(start + value + end)


def _operation(verb: str, role: str) -> Operation:
    if verb == "delete":
        return "delete"
    return "write" if verb == "write" and role not in _SOURCES else "read"


def _words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


def _texts(value: object, key: str = "") -> Iterator[tuple[str, str]]:
    """Each text at any depth, with the nearest key above it."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, list):
        for entry in value:
            yield from _texts(entry, key)
    elif isinstance(value, dict):
        for inner, entry in value.items():
            yield from _texts(entry, inner)
