"""Noticing that this copy of the guard has been upgraded or edited."""

import os
from collections.abc import Iterable

from pai_guard.locations import PACKAGE, bundled

_IS_FROM_WHEEL = bundled("rules").startswith(f"{PACKAGE}/")


def own_files() -> list[str]:
    """The code and the built-in rules, and the folders in which a new rule file or library would appear."""
    paths = []
    for top in (PACKAGE, bundled("rules")):
        for folder, folders, names in os.walk(top):
            folders[:] = sorted(set(folders) - {"__pycache__", "bundled"})
            paths += [f"{folder}/{name}" for name in sorted(names) if name.endswith((".py", ".yaml"))]
            paths += [] if top == PACKAGE else [folder]
    return paths + ([os.path.dirname(PACKAGE)] if _IS_FROM_WHEEL else [])


def telling_files(paths: list[str]) -> list[str]:
    """Fewer to look at: an installer rewrites all the code or none."""
    return [path for path in paths if not (_IS_FROM_WHEEL and path.endswith(".py")) or path == f"{PACKAGE}/__init__.py"]


def change_times(paths: Iterable[str]) -> list[int]:
    """Empty if one is missing. Unlike the time of modification, these cannot be set back."""
    try:
        return [os.stat(path).st_ctime_ns for path in paths]
    except OSError:
        return []
