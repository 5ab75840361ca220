"""Redirections: what a command's input holds, and where its output goes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from pai_guard.effects.model import Change
from pai_guard.effects.scope import ShellScope
from pai_guard.effects.stream import OPAQUE, Input, Stream, joined
from pai_guard.shell.expansion import Expander
from pai_guard.shell.marks import FETCHED
from pai_guard.shell.syntax import Redirect

if TYPE_CHECKING:
    from pai_guard.effects.walk import Walker

_CHANGES = {">>": Change.APPEND, "&>>": Change.APPEND, "<>": Change.EDIT}
_OWN_OUTPUT = ("1", "/dev/stdout", "/dev/fd/1")
_SHOWN_OUTPUT = ("2", "/dev/stderr", "/dev/fd/2", "/dev/tty")


@contextmanager
def redirected(walker: Walker, redirects: tuple[Redirect, ...], scope: ShellScope) -> Iterator[None]:
    stdin, stdout = walker.frame.stdin, walker.frame.stdout
    writes: list[tuple[str, Change, list[Stream]]] = []
    for redirect in redirects:
        operator = redirect.operator
        if operator in ("<", "<<", "<<<", "<&"):
            stream = _input(walker, redirect, scope)
            stdin = Input(stream) if redirect.descriptor in ("", "0") else stdin
            continue
        if operator == "<>" and redirect.descriptor in ("", "0"):
            stdin = Input(OPAQUE)
        is_output = redirect.descriptor in ("", "1") and operator != "<>"
        for word in scope.expander.arguments([redirect.target]):
            is_descriptor = operator == ">&" and (word.rstrip("-") or "0").isdigit()
            if word in _OWN_OUTPUT + _SHOWN_OUTPUT and (is_descriptor or "/" in word):
                stdout = None if is_output and word in _SHOWN_OUTPUT else stdout
            elif not is_descriptor:
                printed = [] if is_output else [OPAQUE]
                stdout = printed if is_output else stdout
                writes.append((word, _CHANGES.get(operator, Change.REPLACE), printed))
    with walker.inside(stdin=stdin, stdout=stdout, part=walker.frame.part, line=walker.frame.line):
        yield
    for word, change, printed in writes:
        if scope.state.remote:
            walker.files.write_elsewhere(word, change)
        else:
            walker.files.write(scope.state.cwd, "./-" if word == "-" else word, change, joined(printed))


def _input(walker: Walker, redirect: Redirect, scope: ShellScope) -> Stream:
    if redirect.operator == "<<":
        return Stream(Expander(scope, in_document=True).text(redirect.target))
    if redirect.operator == "<<<":
        return Stream(scope.expander.text(redirect.target) + "\n")
    stream = OPAQUE
    for word in scope.expander.arguments([redirect.target]):
        if word.startswith(("/dev/tcp/", "/dev/udp/")):
            stream = Stream(FETCHED)
        elif redirect.operator == "<" and not scope.state.remote:
            walker.files.read(scope.state.cwd, word)
            stream = walker.files.stream(walker.files.resolve(scope.state.cwd, word))
    return stream
