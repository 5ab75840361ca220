"""The resident process: a thread for each connection, for as long as it is used and its code is current."""

import gc
import json
import os
import resource
import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module
from pkgutil import walk_packages
from typing import NoReturn

from pai_guard.installed import change_times, own_files, telling_files
from pai_guard.resident import client

IDLE_SECONDS = 1800
_TICK_SECONDS = 1.0
# Python seldom gives memory back, so the process makes way for a new one after a huge command.
_MOST_BYTES = 100_000_000
# Each system call hands the interpreter to a busy thread for this long. The default is 5 ms.
_SWITCH_SECONDS = 0.0001


def main(path: str, idle: str) -> NoReturn:
    """Standard input is the socket's lock, already held."""
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    for maybe_ignored_by_starter in (signal.SIGCHLD, signal.SIGTERM):
        signal.signal(maybe_ignored_by_starter, signal.SIG_DFL)
    sys.setswitchinterval(_SWITCH_SECONDS)
    Server(path, int(idle) if idle.isdecimal() else IDLE_SECONDS).run()


class _Watch:
    def __init__(self, paths: list[str]) -> None:
        self.paths = paths
        self._times = change_times(paths)

    def has_changed(self) -> bool:
        return change_times(self.paths) != self._times


class Server:
    def __init__(self, path: str, idle_seconds: int) -> None:
        self._leaving = threading.Event()
        self._path = path
        self._idle_seconds = idle_seconds
        # Noted before the code loads, so that a change meanwhile counts as one.
        self._all_files = _Watch(own_files())
        self._telling_files = _Watch(telling_files(self._all_files.paths))
        self._started = self._last_used = time.monotonic()
        self._calls = 0
        self._busy_since: dict[socket.socket, float] = {}

    def run(self) -> NoReturn:
        from pai_guard.resident.startup import vacate

        _load_everything()
        listener = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM)
        if os.fstat(0).st_nlink:
            listener.bind(self._path)
            listener.listen(socket.SOMAXCONN)
            threading.Thread(target=self._accept, args=(listener,), daemon=True).start()
        while not self._is_done() and not self._leaving.wait(_TICK_SECONDS):
            pass
        self._leaving.set()
        if os.fstat(0).st_nlink:
            vacate(self._path)
        while self._busy_since and not self._is_stuck():
            time.sleep(0.005)
        os._exit(0)

    def _is_done(self) -> bool:
        is_idle = not self._busy_since and time.monotonic() - self._last_used > self._idle_seconds
        is_unreachable = not os.fstat(0).st_nlink or not os.path.exists(self._path)
        is_unfit = self._is_stuck() or _peak_bytes() > _MOST_BYTES or self._all_files.has_changed()
        return is_idle or is_unreachable or is_unfit

    def _is_stuck(self) -> bool:
        return any(time.monotonic() - start > client.ANSWERING_SECONDS for start in self._busy_since.copy().values())

    def _accept(self, listener: socket.socket) -> None:
        try:
            while True:
                threading.Thread(target=self._converse, args=(listener.accept()[0],), daemon=True).start()
        finally:
            self._leaving.set()

    def _converse(self, connection: socket.socket) -> None:
        with connection, suppress(OSError, ValueError):
            while True:
                request = client.receive(connection)
                self._busy_since[connection] = time.monotonic()
                try:
                    # This fails if the caller has given up, so that no call is decided twice.
                    connection.sendall(client.TAKEN)
                    connection.sendall(client.pack(self._reply(request)))
                finally:
                    del self._busy_since[connection]

    def _reply(self, request: list[bytes]) -> list[bytes]:
        from pai_guard.resident import services, startup

        if request[1:] in ([b"status"], [b"stop"]):
            if request[1] == b"stop":
                self._leaving.set()
            return [json.dumps(self._status()).encode()]
        if self._telling_files.has_changed():
            self._leaving.set()
        if self._leaving.is_set() or request[:1] != [client.PROTOCOL]:
            return []
        call = services.Call.unpack(request[1:])
        if not startup.is_wanted(call.cwd, call.env):
            if not startup.is_wanted("/", call.env):
                self._leaving.set()
            return []
        self._last_used = time.monotonic()
        self._calls += 1
        try:
            return services.serve(call)
        except Exception:  # The caller will meet the same fault, and report it.
            return []

    def _status(self) -> dict[str, object]:
        return {
            "pid": os.getpid(),
            "socket": self._path,
            "seconds": round(time.monotonic() - self._started),
            "calls": self._calls,
            "peak_bytes": _peak_bytes(),
            "idle_seconds": self._idle_seconds,
        }


def _load_everything() -> None:
    """So that no call waits for an import, and no two threads meet in one."""
    from pai_guard import effects
    from pai_guard.resident import services, startup

    startup.use_disk_cache()
    for module in walk_packages(effects.__path__, f"{effects.__name__}."):
        import_module(module.name)
    services.load()
    gc.collect()
    gc.freeze()


def _peak_bytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
