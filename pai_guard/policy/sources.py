"""Finding rule files, and noticing when one has changed."""

import os
import stat
import time
from functools import cache, lru_cache
from itertools import takewhile
from typing import Any

from pai_guard import limits
from pai_guard.errors import ConfigError
from pai_guard.locations import RULE_FILE_NAME, bundled, user_rule_file
from pai_guard.machine.facts import lineage
from pai_guard.policy.pathpattern import Places
from pai_guard.policy.rulefile import RuleFile, parse_rule_file
from pai_guard.printable import printable
from pai_guard.store.cache import remembered

PROJECT_FILE_NAMES = (f".pi/{RULE_FILE_NAME}", RULE_FILE_NAME)
# File times are coarse: a file that changed this lately could change again and look the same.
_SETTLING_SECONDS = 2


@cache
def builtin_packs() -> tuple[RuleFile, ...]:
    return tuple(map(RuleFile.from_plain, remembered("packs", _read_packs)))


def _read_packs() -> list[dict[str, Any]]:
    folder = bundled("rules")
    paths = [os.path.join(folder, name) for name in sorted(os.listdir(folder)) if name.endswith(".yaml")]
    return [parse_rule_file(_read(path), path, builtin=True).plain() for path in paths]


@lru_cache(maxsize=256)
def project_files(places: Places, *starts: str) -> tuple[str, ...]:
    """Where a project's rule files may be, outermost first: in and above the project and the folders in use."""
    shared = {places.home, *places.temp_folders}
    folders = {places.root}
    for start in (places.root, *starts):
        folders.update(takewhile(lambda folder: folder not in shared, lineage(start)))
    paths = (os.path.join(folder, name) for folder in sorted(folders) for name in PROJECT_FILE_NAMES)
    return tuple(path for path in paths if path != user_rule_file(places.home))


def folder_of(path: str) -> str:
    """The folder that a project's rule file speaks for."""
    return os.path.dirname(path).removesuffix("/.pi") or "/"


def current_content(path: str) -> bytes | None:
    """None if there is no such file. Costs one stat unless the file has changed."""
    try:
        status = os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        if not os.access(folder_of(path), os.X_OK):
            return None  # Somebody else's folder, such as a HOME that a container's user does not own.
        raise _unreadable(path, error.strerror) from error
    try:
        status = os.stat(path) if stat.S_ISLNK(status.st_mode) else status
    except OSError as error:
        raise _unreadable(path, "it is a link that leads nowhere") from error
    if not stat.S_ISREG(status.st_mode):
        raise _unreadable(path, "it is not a plain file")
    if abs(time.time() - status.st_ctime) < _SETTLING_SECONDS:
        return _read(path)
    return _read_settled(path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(maxsize=32)
def _read_settled(path: str, *_stamp: int) -> bytes:
    return _read(path)


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(min(os.fstat(file.fileno()).st_size, limits.RULE_FILE_BYTES) + 1)
    except OSError as error:
        raise _unreadable(path, error.strerror) from error


def _unreadable(path: str, cause: str | None) -> ConfigError:
    return ConfigError(printable(f"{path}: cannot be read: {cause}."))
