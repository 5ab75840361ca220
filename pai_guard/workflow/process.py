"""Running a program so that nothing of it outlives its turn, however that ends."""

import os
import re
import selectors
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Literal, NamedTuple

import psutil

from pai_guard.errors import GuardError
from pai_guard.printable import printable

OnLine = Callable[[str], object]
_POLL_SECONDS = 0.1
_GRACE_SECONDS = 3
_LONGEST_LINE = 16_000_000
# It is told the group's id, and then each new list of the others. Its input closes if we die, even by `kill -9`.
_WATCHDOG = f"""
while read -r line; do pids=$line; done
kill -s TERM -- "-$1" $pids; sleep {_GRACE_SECONDS}; kill -s KILL -- "-$1" $pids
"""


class Job(NamedTuple):
    argv: Sequence[str]
    folder: str
    env: Mapping[str, str]
    seconds: float
    stdin: str = ""


class Ended(NamedTuple):
    status: int
    cut_short: Literal["", "timeout", "stopped"]


def plain(output: str) -> str:
    """Without colours and cursor movements."""
    return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", output)


def supervise(job: Job, on_output: OnLine, on_error: OnLine, should_stop: Callable[[], bool]) -> Ended:
    """The program has no terminal. Its lines are handed over as they come."""
    deadline = time.monotonic() + job.seconds
    cut_short: Literal["", "timeout", "stopped"] = ""
    with _start(job) as process, _watchdog(process.pid) as tell_watchdog, selectors.DefaultSelector() as streams:
        family: set[psutil.Process] = set()
        try:
            for stream, on_line in ((process.stdout, on_output), (process.stderr, on_error)):
                assert stream is not None
                streams.register(stream, selectors.EVENT_READ, _Lines(stream, on_line))
            next_look = 0.0
            while process.poll() is None and not cut_short:
                _pump(streams, _POLL_SECONDS if streams.get_map() else 0.005)
                if (now := time.monotonic()) >= next_look:
                    next_look = now + 2 * _POLL_SECONDS
                    family = {each for each in family if each.is_running()} | _descendants(process.pid)
                    tell_watchdog(family)
                    cut_short = "stopped" if should_stop() else "timeout" if now > deadline else ""
        finally:
            _end(process, family)
        drained_by = time.monotonic() + 1  # A daemon that it started may still hold the pipes.
        while _pump(streams, 0) and time.monotonic() < drained_by:
            pass
        for key in streams.get_map().values():
            key.data.flush()
    return Ended(process.returncode, cut_short)


class _Lines:
    def __init__(self, stream: IO[bytes], on_line: OnLine) -> None:
        self._descriptor, self._on_line, self._rest = stream.fileno(), on_line, bytearray()

    def read(self) -> bool:
        """False at the end of the stream."""
        chunk = os.read(self._descriptor, 1 << 16)
        *ends, rest = chunk.split(b"\n")
        for end in ends:
            self._rest += end
            self._emit()
        self._rest += rest
        if not chunk or len(self._rest) > _LONGEST_LINE:
            self.flush()
        return bool(chunk)

    def flush(self) -> None:
        if self._rest:
            self._emit()

    def _emit(self) -> None:
        line, self._rest = self._rest.decode(errors="replace"), bytearray()
        self._on_line(line.removesuffix("\r"))


def _pump(streams: selectors.BaseSelector, seconds: float) -> bool:
    ready = streams.select(seconds)
    for key, _ in ready:
        if not key.data.read():
            streams.unregister(key.fileobj)
    return bool(ready)


def _start(job: Job) -> "subprocess.Popen[bytes]":
    with tempfile.TemporaryFile() as stdin:
        stdin.write(job.stdin.encode(errors="replace"))
        stdin.seek(0)
        try:
            return subprocess.Popen(
                job.argv,
                cwd=job.folder,
                env={**job.env, "PWD": job.folder},
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise GuardError(printable(f"Cannot start {job.argv[0]}: {error}.")) from None


@contextmanager
def _watchdog(group: int) -> Iterator[Callable[[set[psutil.Process]], None]]:
    argv, quiet = ["/bin/sh", "-c", _WATCHDOG, "sh", str(group)], subprocess.DEVNULL
    with subprocess.Popen(argv, 0, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True) as dog:

        def tell(family: set[psutil.Process]) -> None:
            assert dog.stdin is not None
            with suppress(BrokenPipeError):
                dog.stdin.write(f"{' '.join(str(member.pid) for member in family)}\n".encode())

        try:
            yield tell
        finally:
            dog.kill()


def _descendants(pid: int) -> set[psutil.Process]:
    """Agents put their shells into process groups of their own, so ending the agent's group is not enough."""
    try:
        return set(psutil.Process(pid).children(recursive=True))
    except psutil.Error:
        return set()


def _end(process: "subprocess.Popen[bytes]", family: set[psutil.Process]) -> None:
    if process.poll() is None:
        family |= _descendants(process.pid)
    for number in (signal.SIGTERM, signal.SIGKILL):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, number)
        for member in family:
            with suppress(psutil.Error):
                member.send_signal(number)
        deadline = time.monotonic() + _GRACE_SECONDS
        while (process.poll() is None or any(map(_is_alive, family))) and time.monotonic() < deadline:
            time.sleep(0.02)


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
