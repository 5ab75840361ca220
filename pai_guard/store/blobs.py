"""Files' contents, each kept once, under the name that git would give it."""

import os
from collections.abc import Collection
from contextlib import suppress
from hashlib import sha1
from typing import NamedTuple

from pai_guard.store.files import PRIVATE_FILE

_CHUNK_BYTES = 1 << 20


def digest_of_file(path: str) -> str:
    with open(path, "rb", buffering=0) as file:
        digest = sha1(b"blob %d\0" % os.fstat(file.fileno()).st_size, usedforsecurity=False)
        while chunk := file.read(_CHUNK_BYTES):
            digest.update(chunk)
    return digest.hexdigest()


def digest_of(content: bytes) -> str:
    return sha1(b"blob %d\0" % len(content) + content, usedforsecurity=False).hexdigest()


class Blobs(NamedTuple):
    """Writers hold their shelf's lock. Nothing is synced to disk, so readers check a blob against its name."""

    folder: str

    def path(self, digest: str) -> str:
        return f"{self.folder}/{digest}"

    def is_sound(self, digest: str) -> bool:
        return os.path.isfile(self.path(digest)) and digest_of_file(self.path(digest)) == digest

    def put(self, content: bytes) -> tuple[str, bool]:
        """The digest, and whether the blob is new."""
        digest = digest_of(content)
        if self.is_sound(digest):
            return digest, False
        with open(self._draft, "wb", opener=lambda path, flags: os.open(path, flags, PRIVATE_FILE)) as draft:
            draft.write(content)
        os.replace(self._draft, self.path(digest))
        return digest, True

    def put_file(self, path: str, size: int) -> tuple[str, bool]:
        if size <= _CHUNK_BYTES:
            with open(path, "rb", buffering=0) as file:
                return self.put(file.readall())
        import shutil

        shutil.copyfile(path, self._draft)
        os.chmod(self._draft, PRIVATE_FILE)
        digest = digest_of_file(self._draft)  # Of the copy: the file may be changing.
        is_new = not os.path.exists(self.path(digest))
        os.replace(self._draft, self.path(digest))
        return digest, is_new

    def drop_draft(self) -> None:
        with suppress(OSError):
            os.unlink(self._draft)

    def keep_only(self, digests: Collection[str]) -> None:
        for name in os.listdir(self.folder):
            if name not in digests:
                os.unlink(self.path(name))

    @property
    def _draft(self) -> str:
        return self.path("draft")
