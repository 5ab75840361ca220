"""The loosenings that a person has accepted. They are pinned outside the project, so a clone brings none along."""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from pai_guard.locations import state_folder

if TYPE_CHECKING:
    from pai_guard.store.document import Document


class Origin(NamedTuple):
    """A project's rule file, named so that it is the same in every worktree."""

    owner: str
    """The repository's git folder; without git, the folder that the file speaks for."""
    file: str


class Loosening(NamedTuple):
    origin: Origin
    text: str
    source: str
    narrowed_by: tuple[str, ...] = ()
    """Entries that take part of it back. Without them it would be wider than what was trusted."""


def trust_file(home: str) -> str:
    return os.path.join(state_folder(home), "trust.json")


def _document(home: str) -> "Document":
    from pai_guard.store.document import Document

    return Document(trust_file(home))


def read_pins(home: str) -> dict[str, Any]:
    pins: dict[str, Any] = _document(home).read().get("projects", {})
    return pins


def is_pinned(loosening: Loosening, pins: Mapping[str, Any]) -> bool:
    owner, file = loosening.origin
    narrowed_by = pins.get(owner, {}).get(file, {}).get(loosening.text)
    return narrowed_by is not None and set(narrowed_by) <= set(loosening.narrowed_by)


def pin(home: str, origins: Iterable[Origin], loosenings: Iterable[Loosening]) -> None:
    """Make these all that is trusted in those files."""
    with _document(home).edit() as data:
        projects = data.setdefault("projects", {})
        for owner, file in origins:
            projects.get(owner, {}).pop(file, None)
        for (owner, file), text, _, narrowed_by in loosenings:
            projects.setdefault(owner, {}).setdefault(file, {})[text] = narrowed_by


def revoke(home: str, owners: Iterable[str]) -> None:
    with _document(home).edit() as data:
        for owner in owners:
            data.get("projects", {}).pop(owner, None)
