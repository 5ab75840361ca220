"""The files that make the slash commands known to an agent without a shim. The hook does the work."""

import json
import os
from contextlib import suppress
from typing import NamedTuple

from pai_guard.agents.adapter import Place
from pai_guard.agents.inside.commands import SLASH_ROOTS
from pai_guard.agents.registry import ADAPTERS
from pai_guard.errors import GuardError
from pai_guard.store.files import reporting
from pai_guard.store.user_files import read_text, write_text

_MARK = "# Written by `pai-guard install`, which replaces any edit."
_BODY = (
    "pai-guard adds the request that this command stands for. Carry that out. If there is none, do nothing, and tell "
    "the person that pai-guard's hook did not answer and to run `pai-guard doctor`.\n"
)
_MARKDOWN = "---\n{mark}\nname: {root}\ndescription: {description}\ndisable-model-invocation: true\n---\n{body}"
# The first of each agent's is the command itself.
_FILES = {
    "claude": {"commands/{root}.md": _MARKDOWN},
    "codex": {
        "skills/{root}/SKILL.md": _MARKDOWN,
        "skills/{root}/agents/openai.yaml": "{mark}\npolicy:\n  allow_implicit_invocation: false\n",
    },
    "gemini": {"commands/{root}.toml": '{mark}\ndescription = {description}\nprompt = "/{root} {{{{args}}}}"\n'},
}
_RIVALS = {"claude": "skills/{root}/SKILL.md", "codex": "../.agents/skills/{root}/SKILL.md"}


class SlashFiles(NamedTuple):
    """A command that the person already has under one of the names stays theirs."""

    agent: str
    place: Place

    @property
    def path(self) -> str:
        return os.path.join(_folder(self.agent, self.place), next(iter(_FILES[self.agent])).partition("/")[0])

    @property
    def taken(self) -> list[str]:
        return [root for root in SLASH_ROOTS if _is_taken(self.agent, root, self.place)]

    def install(self, dry_run: bool = False) -> bool:
        changed = {path: text for path, text in self._files().items() if read_text(path) != text}
        for path, text in () if dry_run else changed.items():
            write_text(path, text)
        return bool(changed)

    def uninstall(self, dry_run: bool = False) -> bool:
        found = [path for root in SLASH_ROOTS for path in self._files_of(root) if _is_ours(path)]
        for path in () if dry_run else found:
            with reporting("remove", path):
                os.unlink(path)
            with suppress(OSError):
                while (path := os.path.dirname(path)).startswith(self.path):
                    os.rmdir(path)
        return bool(found)

    def _files(self) -> dict[str, str]:
        taken = self.taken
        return {path: text for root in SLASH_ROOTS if root not in taken for path, text in self._files_of(root).items()}

    def _files_of(self, root: str) -> dict[str, str]:
        fields = {"root": root, "mark": _MARK, "body": _BODY, "description": json.dumps(SLASH_ROOTS[root].description)}
        folder = _folder(self.agent, self.place)
        return {
            f"{folder}/{name.format(root=root)}": text.format(**fields) for name, text in _FILES[self.agent].items()
        }


def is_somebody_elses(agent: str, root: str, project: Place) -> bool:
    return any(_is_taken(agent, root, place) for place in (project, project._replace(project="")))


def _is_taken(agent: str, root: str, place: Place) -> bool:
    names = filter(None, (next(iter(_FILES[agent])), _RIVALS.get(agent)))
    paths = (os.path.normpath(os.path.join(_folder(agent, place), name.format(root=root))) for name in names)
    return any(os.path.lexists(path) and not _is_ours(path) for path in paths)


def _is_ours(path: str) -> bool:
    try:
        return _MARK in read_text(path)
    except GuardError:
        return False


def _folder(agent: str, place: Place) -> str:
    return os.path.dirname(ADAPTERS[agent].installation(place).path)
