"""Where the hook and `pai-guard` start: ask the resident process, or else do the work here.

Like the client, this imports nothing more until it has to.
"""

import _signal  # type: ignore[import-not-found]
import posix
import sys

from pai_guard.resident import client

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import NoReturn

DEADLINE_SECONDS = 20


def main() -> None:
    """The `pai-guard` command."""
    if sys.argv[1:2] == ["check"]:
        try:
            request = [b"check", posix.getcwdb(), own_environment(), *encoded(sys.argv[2:])]
            if reply := client.ask(client.address(), request):
                _finish(reply)
        except OSError:
            pass  # A deleted folder, or an output that takes nothing: the command line says which.
    prepare()
    from pai_guard.cli.main import main

    main()


def hook(agent: str) -> "NoReturn":
    """Answer the payload on standard input, whatever its event. hooks/launch.py makes a refusal of any exception."""
    if agent == "--address":
        _finish([b"0", *encoded([client.address()]), b""])
    _set_deadline(DEADLINE_SECONDS)
    request = [b"hook", current_folder(), own_environment(), *encoded([agent]), sys.stdin.buffer.read()]
    _signal.alarm(0)
    reply = client.ask(client.address(), request)
    if not reply:
        _set_deadline(DEADLINE_SECONDS)
        # Python runs no handler while C code spins. This timer's signal ends the process without one.
        _signal.setitimer(_signal.ITIMER_PROF, DEADLINE_SECONDS + 5)
        import site

        site.main()
        reply = serve_here(request)
    _finish(reply)


def serve_here(request: list[bytes]) -> list[bytes]:
    """What the resident process would have replied. One is started for the next call."""
    prepare()
    from pai_guard.resident import services, startup

    call = services.Call.unpack(request)
    reply = services.serve(call)
    startup.start_server(call.cwd)
    return reply


def prepare() -> None:
    """For a process that is about to load the guard."""
    import gc

    gc.set_threshold(50_000)  # Imports make many objects and no garbage.
    from pai_guard.resident.startup import use_disk_cache

    use_disk_cache()


def current_folder() -> bytes:
    try:
        return posix.getcwdb()
    except FileNotFoundError:  # Bash starts in a deleted folder too, and `cd` gets it out.
        return posix.environ.get(b"PWD") or b"/"


def own_environment() -> bytes:
    return b"\0".join([b"%s=%s" % entry for entry in posix.environ.items()])


def encoded(words: "Iterable[str]") -> list[bytes]:
    return [word.encode(sys.getfilesystemencoding(), "surrogateescape") for word in words]


def _set_deadline(seconds: int) -> None:
    def refuse(*_: object) -> None:
        # Not an Exception, which the judge would catch.
        raise SystemExit(f"it had no verdict after {seconds} seconds")

    _signal.signal(_signal.SIGALRM, refuse)
    _signal.alarm(seconds)


def _finish(reply: list[bytes]) -> "NoReturn":
    status, *outputs = reply
    for descriptor, content in enumerate(outputs, 1):
        while content:
            content = content[posix.write(descriptor, content) :]
    posix._exit(int(status))
