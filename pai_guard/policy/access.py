"""The verdict on reading, writing and deleting paths."""

import os
from collections.abc import Iterable, Iterator, Sequence

from pai_guard.effects.model import BulkDelete, Change, Delete, Read, Write
from pai_guard.machine.facts import Machine, is_within
from pai_guard.policy.disposable import Disposables
from pai_guard.policy.losses import Losses
from pai_guard.policy.pathpattern import SYSTEM_TREES
from pai_guard.policy.paths import PathMatch
from pai_guard.policy.protection import Protections
from pai_guard.policy.ruleset import RuleSet
from pai_guard.shell.marks import is_open
from pai_guard.verdict import Level

Objection = tuple[str, str, str]
Hit = tuple[str, str, PathMatch]

_RULES = {
    "guarded": "guard.files",
    "zeroAccess": "paths.zero-access",
    "readOnly": "paths.read-only",
    "noDelete": "paths.no-delete",
}
_KINDS = tuple(_RULES)
_KINDS_FOR_CHANGE = {
    Change.EMPTY: _KINDS,
    Change.FOLDER: ("guarded", "readOnly"),
    Change.TEMPLATE: ("guarded", "readOnly"),
    Change.TIGHTEN: ("guarded", "readOnly"),
}
_KINDS_FOR_WRITING = ("guarded", "zeroAccess", "readOnly")
_SYSTEM_STATE = ("/var/lib", "/var/log", "/private/var")


class PathJudge:
    def __init__(self, rules: RuleSet, machine: Machine) -> None:
        self._rules = rules
        self._machine = machine
        self._protections = Protections(rules, machine)
        self._disposables = Disposables(rules.paths, machine)
        self._losses = Losses(machine)

    def is_throwaway(self, folder: str) -> bool:
        return bool(folder) and folder in self._disposables

    def objections(self, effect: Read | Write | Delete | BulkDelete) -> Iterator[Objection]:
        match effect:
            case Read():
                return self._read(effect)
            case Write():
                return self._write(effect)
            case Delete():
                return self._delete_elsewhere(effect) if effect.remote else self._delete(effect)
            case BulkDelete():
                return self._bulk_delete(effect)

    def _read(self, effect: Read) -> Iterator[Objection]:
        path, reveals = effect.path, effect.reveals
        hits: Iterable[Hit] = self._direct(("zeroAccess",), path, effect.named)
        if hits and effect.own and self._disposables.is_scratch(path):
            return
        if effect.recursive and self._machine.kind(path) == "folder":
            look = self._protections.files_in("zeroAccess", path) if hits else None
            hits = look or self._protections.under(("zeroAccess",), path)
            hits = (hit for hit in hits if self._machine.kind(hit[1]) == "file")
        for kind, found, match in hits:
            if reveals is None or reveals(found if effect.recursive else path):
                rule, detail, source = self._objection(kind, found, match)
                yield ("paths.secret-in-folder" if found not in (path, effect.named) else rule), detail, source
                return

    def _write(self, effect: Write) -> Iterator[Objection]:
        path, machine = effect.path, self._machine
        kinds = _KINDS_FOR_CHANGE.get(effect.change, _KINDS_FOR_WRITING)
        if effect.change is Change.FOLDER and machine.kind(path):
            kinds = _KINDS_FOR_WRITING  # Something is unpacked or copied into it.
        hits = self._direct(kinds, path, effect.named, effect.change is Change.FOLDER)
        if effect.recursive and effect.change in (Change.MODE, Change.TIGHTEN) and self._is_home_or_system(path):
            yield "files.recursive-mode", self._losses.shown(path), ""
        if effect.recursive and machine.kind(path) == "folder":
            # Opening up a whole tree does not switch off the rule files in it.
            inner = [kind for kind in kinds if kind != "guarded" or effect.change is not Change.TIGHTEN]
            hits += self._first_under(inner, path, hits)
        for kind, found, match in hits:
            if not (kind != "guarded" and match.builtin and not match.absolute and self._disposables.is_scratch(path)):
                yield self._objection(kind, found, match)

    def _delete(self, effect: Delete) -> Iterator[Objection]:
        path, machine = effect.path, self._machine
        found = machine.kind(path)
        is_tree = effect.recursive and not effect.moved and (found in ("folder", None) or effect.wholesale)
        hits = self._direct(_KINDS, path, is_folder=effect.recursive and found is None)
        if not (hits or effect.recursive or effect.globbed or is_open(path)):
            return
        is_free = (effect.own and self._rules.paths.has_disposable) or path in self._disposables
        if is_tree and not is_free:
            yield self._tree_objection(path)
        elif is_open(path) and not is_free and not effect.moved:
            yield "files.unknown-delete", self._losses.shown(path), ""
        elif effect.wholesale and os.path.dirname(path) in machine.temp_folders:
            yield "files.empty-temp", os.path.dirname(path), ""
        elif effect.globbed and found and not (is_free or effect.moved or machine.is_in_project(path)):
            yield "files.glob-outside-project", self._losses.shown(os.path.dirname(path)), ""
        is_temp = path in machine.temp_folders and not self._disposables.holds_something_precious(path)
        if effect.wholesale and os.path.dirname(path) == "/":
            hits += _first_of_each(self._protections.anchored_under(_KINDS, path))  # `/*` needs no closer look.
        elif found == "folder":
            hits += self._held_in_disposable(path) if is_free or is_temp else self._first_under(_KINDS, path, hits)
        for kind, held, match in hits:
            is_carried_off = effect.moved and kind == "zeroAccess" and not effect.own and held == path
            if not (is_free and match.builtin and kind != "guarded") or is_carried_off:
                yield self._objection(kind, held, match)

    def _delete_elsewhere(self, effect: Delete) -> Iterator[Objection]:
        if not self._disposables.holds_elsewhere(effect.path):
            rule = "files.unknown-delete" if is_open(effect.path) else "files.recursive-delete"
            yield rule, f"{effect.path.replace('/~', '~', 1)} is on another machine or in a container", ""

    def _bulk_delete(self, effect: BulkDelete) -> Iterator[Objection]:
        if any(map(is_open, (effect.root, *effect.paths))) and effect.root not in self._disposables:
            yield "files.unknown-delete", self._losses.shown(effect.root), ""
        hits = (hit for path in effect.paths for hit in self._direct(_KINDS, path))
        kept = (hit for hit in hits if hit[0] == "guarded" or not hit[2].builtin or hit[1] not in self._disposables)
        yield from (self._objection(*hit) for hit in _first_of_each(kept))
        if effect.paths and not self._disposables.is_scratch(effect.root):
            lost = [path for path in self._losses.unrecoverable(effect.paths) if path not in self._disposables]
            if lost:
                yield "files.bulk-delete", self._losses.listed(lost), ""

    def _tree_objection(self, path: str) -> Objection:
        if is_open(path):
            return "files.unknown-delete", self._losses.shown(path), ""
        if path in self._machine.temp_folders and not self._disposables.holds_something_precious(path):
            return "files.empty-temp", path, ""
        return "files.recursive-delete", self._losses.described(path), ""

    def _first_under(self, kinds: Sequence[str], folder: str, known: list[Hit]) -> list[Hit]:
        """One protected path of each kind in a folder. It is not walked when that could not change the verdict."""
        anchored = _first_of_each(self._protections.anchored_under(kinds, folder))
        if any(self._is_decisive(kind, match) for kind, _, match in (*known, *anchored)):
            return anchored
        return _first_of_each(self._protections.under(kinds, folder))

    def _is_decisive(self, kind: str, match: PathMatch) -> bool:
        is_system = kind == "readOnly" and match.builtin
        return kind == "guarded" or (is_system and self._rules.by_id[_RULES[kind]].level is Level.BLOCK)

    def _held_in_disposable(self, folder: str) -> list[Hit]:
        """Only the guard itself and users' entries count there."""
        kinds = [kind for kind in _RULES if self._protections.has_user_entries(kind)]
        users = (hit for hit in self._protections.under(kinds, folder) if not hit[2].builtin)
        return _first_of_each(self._protections.anchored_under(("guarded",), folder)) + _first_of_each(users)

    def _direct(self, kinds: tuple[str, ...], path: str, named: str = "", is_folder: bool = False) -> list[Hit]:
        is_folder = is_folder or self._machine.kind(path) == "folder"
        return [
            (kind, each, match)
            for kind in kinds
            for each in ((path, named) if named else (path,))
            if (match := self._protections.on(kind, each, is_folder))
        ]

    def _is_home_or_system(self, path: str) -> bool:
        machine = self._machine
        if is_within(machine.home, path):
            return True
        is_system = bool(SYSTEM_TREES.fullmatch(path)) or path in _SYSTEM_STATE
        return is_system and path not in machine.temp_folders and not machine.project_repository(path)

    def _objection(self, kind: str, path: str, match: PathMatch) -> Objection:
        shown = self._losses.shown(path)
        is_plain = match.pattern.rstrip("/") in (path, shown.rstrip("/"))
        return _RULES[kind], shown if is_plain else f"{shown} matches {match.pattern}", match.source


def _first_of_each(hits: Iterable[Hit]) -> list[Hit]:
    first: dict[str, Hit] = {}
    for hit in hits:
        first.setdefault(hit[0], hit)
    return list(first.values())
