"""Counting model calls before they are made, so that the limits hold across processes and failures count."""

import time
from typing import NamedTuple

from pai_guard.advisor import closeout
from pai_guard.advisor.ledger import conversation_of
from pai_guard.errors import GuardError
from pai_guard.printable import counted
from pai_guard.store.document import Document
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.project import understanding

_KEPT_SCOPES = 500


class Scope(NamedTuple):
    key: str
    name: str


def scope_of(caller: Caller) -> Scope:
    if conversation := conversation_of(caller):
        return Scope(conversation, "in this conversation")
    if (record := closeout.latest(caller.project)) and not record.ended:
        return Scope(f"closeout-{record.id}", "in this closeout")
    return Scope(time.strftime("%Y-%m-%d"), "today")


def calls_made(caller: Caller, slot: str) -> int:
    document = _document(caller)
    with understanding(document.path):
        return int(document.read().get(scope_of(caller).key, {}).get(slot, 0))


def count_call(caller: Caller, slot: str, limit: int | None = None) -> None:
    scope, document = scope_of(caller), _document(caller)
    with document.edit() as scopes, understanding(document.path):
        counts = scopes.pop(scope.key, {})
        if limit is not None and counts.get(slot, 0) >= limit:
            raise GuardError(f"The limit of {counted(limit, f'{slot} call')} {scope.name} is reached.")
        scopes[scope.key] = counts | {slot: counts.get(slot, 0) + 1}
        for key in list(scopes)[:-_KEPT_SCOPES]:
            del scopes[key]
    closeout.collect(caller.project, lambda record: record.calls.update({slot: record.calls.get(slot, 0) + 1}))


def _document(caller: Caller) -> Document:
    return Document(caller.project.protected("advisor/calls.json"))
