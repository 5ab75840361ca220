"""Text files that people edit too, such as an agent's settings. Unlike state files, they keep their permissions."""

import os
import stat

from pai_guard.errors import ConfigError
from pai_guard.store.files import replace_file, reporting


def read_text(path: str) -> str:
    """Empty if there is no such file."""
    with reporting("read", path):
        try:
            with open(path, encoding="utf-8-sig", newline="") as file:
                return file.read()
        except FileNotFoundError:
            return ""
        except UnicodeDecodeError:
            raise ConfigError(f"{path} is not UTF-8 text.", "Save it as UTF-8.") from None


def write_text(path: str, text: str) -> None:
    with reporting("write", path):
        os.makedirs(os.path.dirname(os.path.realpath(path)), exist_ok=True)
        mode = stat.S_IMODE(os.stat(path).st_mode) if os.path.exists(path) else 0o644
    if not mode & stat.S_IWUSR:  # Replacing the file would get round that.
        raise ConfigError(f"{path} is read-only, and was left as it is.", "Make it writable, and try again.")
    replace_file(path, text.encode(), mode)
