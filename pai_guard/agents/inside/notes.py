"""What must be remembered from one hook of a conversation to the next."""

import os
import time
from contextlib import suppress
from hashlib import sha256

from pai_guard.locations import state_folder
from pai_guard.store.document import Document

_KEPT_SECONDS = 14 * 24 * 3600


def notes_on(home: str, subject: str) -> Document:
    return Document(os.path.join(_folder(home), f"{sha256(ascii(subject).encode()).hexdigest()[:24]}.json"))


def drop_old_notes(home: str) -> None:
    with suppress(OSError), os.scandir(_folder(home)) as entries:
        for entry in entries:
            if entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
                os.unlink(entry)


def _folder(home: str) -> str:
    return os.path.join(state_folder(home), "transcripts")
