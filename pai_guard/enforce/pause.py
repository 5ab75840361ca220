"""A person's pause of the guard, for all of their projects. It ends by itself."""

import os
import time

from pai_guard.locations import state_folder
from pai_guard.store.document import Document

LONGEST_SECONDS = 24 * 3600


def _document(home: str) -> Document:
    return Document(os.path.join(state_folder(home), "pause.json"))


def seconds_left(home: str) -> float:
    return max(0.0, float(_document(home).read().get("until", 0)) - time.time())


def pause_for(home: str, seconds: float) -> None:
    """Zero seconds end a pause."""
    with _document(home).edit() as state:
        state["until"] = time.time() + seconds
