"""All that the resident process does for a caller. A caller that has none runs the same functions itself.

None of them approves, trusts, restores or runs anything, nor reads the process's own folder or environment.
"""

import json
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pai_guard.enforce.wrapper import Launch


class Call(NamedTuple):
    service: bytes
    cwd: str
    env: dict[str, str]
    arguments: list[bytes]

    @classmethod
    def unpack(cls, request: list[bytes]) -> "Call":
        service, cwd, env, *arguments = request
        entries = (entry.partition("=") for entry in os.fsdecode(env).split("\0"))
        return cls(service, os.fsdecode(cwd), {name: value for name, is_set, value in entries if is_set}, arguments)


def serve(call: Call) -> list[bytes]:
    """The reply. An empty one leaves the work to the caller."""
    service = _SERVICES.get(call.service)
    return service(call) if service else []


def load() -> None:
    """Import and read what the services will need."""
    import pai_guard.agents.hook
    import pai_guard.cli.guard.check
    import pai_guard.cli.guard.verdicts
    import pai_guard.enforce.wrapper  # noqa: F401
    from pai_guard.effects.table import bundled_tables, known_programs
    from pai_guard.policy.sources import builtin_packs
    from pai_guard.shell.parser import parse

    builtin_packs()
    known_programs()
    bundled_tables("inline")
    parse("a | b")


def _hook(call: Call) -> list[bytes]:
    """Any event of any agent: the agent and its payload in; the exit status, output and error output back."""
    from pai_guard.agents.hook import answer

    agent, payload = call.arguments
    stdout, stderr, status = answer(os.fsdecode(agent), payload, call.cwd, call.env)
    return [b"%d" % status, stdout, stderr]


def _check(call: Call) -> list[bytes]:
    """The arguments of `pai-guard check` in; the same three back."""
    from pai_guard.cli.guard.check import check_for_caller

    report = check_for_caller([*map(os.fsdecode, call.arguments)], call.cwd, call.env)
    return [_text(str(field)) for field in report or ()]


def _argv(call: Call) -> list[bytes]:
    """From the wrapper: whether it has a terminal, and a command line in; a clearance back."""
    from pai_guard.enforce.wrapper import needs_caller, read_launch

    argv = [*map(os.fsdecode, call.arguments[1:])]
    return [] if needs_caller(argv) else _clearance(read_launch(argv, call.env), call)


def _launch(call: Call) -> list[bytes]:
    """The same, for a command line that the wrapper has had to read itself."""
    from pai_guard.enforce.wrapper import Launch

    return _clearance(Launch(*json.loads(call.arguments[1])), call)


def _clearance(launch: "Launch", call: Call) -> list[bytes]:
    from pai_guard.enforce.wrapper import clear

    refusal, question, program, argv = clear(launch, call.cwd, call.env, has_terminal=bool(call.arguments[0]))
    return [_text(refusal), _text(question), *map(os.fsencode, (program, *argv))]


def _text(text: str) -> bytes:
    return text.encode(errors="backslashreplace")


_SERVICES: dict[bytes, Callable[[Call], list[bytes]]] = {
    b"hook": _hook,
    b"check": _check,
    b"argv": _argv,
    b"launch": _launch,
}
