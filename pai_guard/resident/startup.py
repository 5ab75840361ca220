"""What a process does that has no resident one to ask: start quickly, and leave one behind for the next call."""

import fcntl
import os
import sys
import time
from contextlib import suppress

from pai_guard.locations import PACKAGE, state_folder
from pai_guard.resident import client
from pai_guard.shell import grammar
from pai_guard.store import cache
from pai_guard.store.files import PRIVATE_FILE, make_private_folder

MOST_SERVERS = 8
"""A sandbox that makes a mount namespace for each command would otherwise leave a process for each."""
_LONGEST_SOCKET_PATH = 103 if sys.platform == "darwin" else 107
# This copy of the package goes on the path before any other that `site` would add.
_SERVE = (
    "import site, sys; sys.path.append(sys.argv[1]); site.main(); "
    "from pai_guard.resident.server import main; main(*sys.argv[2:])"
)


def use_disk_cache() -> None:
    home = client.own_home()
    folder = os.path.join(state_folder(home), "cache", client.digest(PACKAGE))
    if _make_private(home, folder):
        cache.keep_in(folder)
        grammar.keep_shapes_with(cache.remembered)


def is_wanted(cwd: str, env: dict[str, str]) -> bool:
    """The `server` setting. A broken rule file leaves the default, and is reported by the judgement."""
    from pai_guard.actions import Context
    from pai_guard.errors import GuardError
    from pai_guard.machine.facts import Machine
    from pai_guard.policy.layers import load_rules

    try:
        return bool(load_rules(Machine(Context(cwd, env))).settings["server"])
    except GuardError:
        return True


def start_server(cwd: str) -> None:
    """Unless it runs, is not wanted, or cannot. This never waits for it, and never fails."""
    home, idle = client.own_home(), os.environ.get(client.IDLE_VARIABLE, "")
    with suppress(OSError):
        path = client.socket_path(home)
        if idle == "0" or len(os.fsencode(path)) > _LONGEST_SOCKET_PATH or not is_wanted(cwd, dict(os.environ)):
            return
        if _make_private(home, os.path.dirname(path)) and _count_others(path) < MOST_SERVERS:
            lock = _claim(path)
            try:
                with suppress(FileNotFoundError):
                    os.unlink(path)
                python = [sys.executable, "-I", "-S", "-X", "utf8"]
                _detach([*python, "-c", _SERVE, os.path.dirname(PACKAGE), path, idle], lock)
            finally:
                os.close(lock)


def await_server() -> str:
    """This caller's socket, once a process that is just starting listens on it. Empty if there is none."""
    path = client.socket_path(client.own_home())
    if not client.is_private(os.path.dirname(path)):
        return ""
    deadline = time.monotonic() + client.ANSWERING_SECONDS
    while _is_alive(path) and not _listens(path) and time.monotonic() < deadline:
        time.sleep(0.01)
    return path


def vacate(path: str) -> None:
    """For the holder of a socket's lock."""
    for name in (path, f"{path}.lock"):
        with suppress(FileNotFoundError):
            os.unlink(name)


def _make_private(home: str, folder: str) -> bool:
    """Under `sudo`, HOME may be somebody else's, where root must leave nothing."""
    with suppress(OSError):
        if os.stat(home).st_uid == os.geteuid():
            make_private_folder(folder)
    return bool(home) and client.is_private(folder)


def _claim(path: str) -> int:
    """The lock that a socket's process holds for life. Raises OSError if it is taken."""
    lock = os.open(f"{path}.lock", os.O_RDWR | os.O_CREAT, PRIVATE_FILE)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if not os.fstat(lock).st_nlink:
            raise FileNotFoundError("Its last holder has just removed it.")
    except OSError:
        os.close(lock)
        raise
    return lock


def _is_alive(path: str) -> bool:
    """Whether a process holds this socket's lock. What a killed one has left is removed."""
    try:
        lock = _claim(path)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    vacate(path)
    os.close(lock)
    return False


def _listens(path: str) -> bool:
    import socket

    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(client.TAKING_SECONDS)
        return connection.connect_ex(path) == 0


def _count_others(own: str) -> int:
    folder = os.path.dirname(own)
    paths = {os.path.join(folder, name.removesuffix(".lock")) for name in os.listdir(folder)}
    return sum(map(_is_alive, paths - {own}))


def _detach(argv: list[str], lock: int) -> None:
    """Start a process that is nobody's child, and has the lock as its input and none of the caller's streams."""
    if child := os.fork():
        os.waitpid(child, 0)
        return
    try:
        os.setsid()
        if not os.fork():
            os.chdir("/")
            os.dup2(fcntl.fcntl(lock, fcntl.F_DUPFD, 3), 0)
            nowhere = fcntl.fcntl(os.open(os.devnull, os.O_RDWR), fcntl.F_DUPFD, 3)
            os.dup2(nowhere, 1)
            os.dup2(nowhere, 2)
            os.closerange(3, max(map(int, os.listdir("/dev/fd"))) + 1)
            os.execve(argv[0], argv, {name: os.environ[name] for name in ("HOME", "PATH") if name in os.environ})
    finally:
        os._exit(0)
