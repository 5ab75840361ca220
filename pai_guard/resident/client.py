"""Reaching the resident process. Every tool call loads this, so it imports next to nothing: even `os` costs 1 ms.

A message is a line of lengths, then the fields of those lengths. A request is PROTOCOL, the name of a service, the
caller's folder and environment, and that service's arguments. The server sends TAKEN, then the reply. An empty reply
leaves the work to the caller. hooks/forward.js speaks this too.
"""

import _signal  # type: ignore[import-not-found]
import _socket
import posix
import sys

PROTOCOL = b"1"
TAKEN = b"+"
TAKING_SECONDS = 2
ANSWERING_SECONDS = 20
IDLE_VARIABLE = "PAI_GUARD_IDLE_SECONDS"
_PRIME = 2**48 - 59


def pack(fields: list[bytes]) -> bytes:
    return b"".join([b" ".join([b"%d" % len(field) for field in fields]), b"\n", *fields])


def receive(connection: _socket.socket) -> list[bytes]:
    """One message. Raises OSError if the other side leaves first, and ValueError for what is no message."""
    header, newline, body = _chunk(connection).partition(b"\n")
    while not newline:
        header, newline, body = (header + _chunk(connection)).partition(b"\n")
    lengths, content = [int(length) for length in header.split()], bytearray(body)
    while len(content) < sum(lengths):
        content += _chunk(connection)
    fields, start = [], 0
    for length in lengths:
        fields.append(bytes(content[start : start + length]))
        start += length
    return fields


def _chunk(connection: _socket.socket) -> bytes:
    if chunk := connection.recv(65536):
        return chunk
    raise ConnectionResetError


def digest(*facts: object) -> str:
    return f"{int.from_bytes(ascii(facts).encode()) % _PRIME:012x}"


def socket_folder(home: str) -> str:
    return f"{home}/.local/state/pai-guard/run"


def socket_path(home: str) -> str:
    """Callers share a process only if they run the same installation and see the same files."""
    try:
        mounts = posix.readlink("/proc/self/ns/mnt")
    except OSError:
        mounts = ""
    installation = posix.stat(__file__.rpartition("/")[0]).st_ino, sys.executable.rpartition("/")[0], sys.hexversion
    return f"{socket_folder(home)}/{digest(installation, mounts, posix.stat('/').st_ino, posix.uname().nodename)}"


def is_private(folder: str) -> bool:
    try:
        status = posix.lstat(folder)
    except OSError:
        return False
    return status.st_uid == posix.geteuid() and status.st_mode & 0o170077 == 0o040000


def own_home() -> str:
    """Empty if HOME names no place for a socket."""
    home = posix.environ.get(b"HOME", b"").decode(sys.getfilesystemencoding(), "surrogateescape")
    return home if home.startswith("/") else ""


def address() -> str:
    """Of this caller's resident process, running or not. Empty if there is to be none, or no safe place for one."""
    home = own_home()
    is_wanted = home and posix.environ.get(IDLE_VARIABLE.encode()) != b"0"
    return socket_path(home) if is_wanted and is_private(socket_folder(home)) else ""


def ask(path: str, request: list[bytes]) -> list[bytes]:
    """The reply, or nothing if the caller must do the work. A process that hangs is ended, to make way for another."""
    if not path:
        return []
    try:
        connection = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM)
    except OSError:
        return []
    server = 0
    try:
        connection.settimeout(TAKING_SECONDS)
        connection.connect(path)
        server = _peer(connection)
        connection.sendall(pack([PROTOCOL, *request]))
        if connection.recv(1) == TAKEN:
            connection.settimeout(ANSWERING_SECONDS)
            return receive(connection)
    except TimeoutError:
        _end(server)
    except (OSError, ValueError):
        pass
    finally:
        connection.close()
    return []


def _peer(connection: _socket.socket) -> int:
    """Its process id; 0 if it lies outside this namespace."""
    if sys.platform == "darwin":
        return connection.getsockopt(0, 2)  # SOL_LOCAL, LOCAL_PEERPID
    return int.from_bytes(connection.getsockopt(_socket.SOL_SOCKET, _socket.SO_PEERCRED, 12)[:4], sys.byteorder)


def _end(process: int) -> None:
    try:
        if process > 1:
            posix.kill(process, _signal.SIGKILL)
    except OSError:
        pass
