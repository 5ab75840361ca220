"""The names in an env file. Whatever might be a piece of a value is left out."""

import io
import os
import re

from dotenv.parser import Binding, parse_stream

from pai_guard import limits
from pai_guard.errors import GuardError, LimitError

_NAME = re.compile(r"[^\W\d][\w.-]*")
_CONVENTIONAL_NAME = re.compile(r"[A-Z][A-Z\d]*(_[A-Z\d]+)+|[a-z][a-z\d]*(_[a-z\d]+)+|[A-Z]{1,15}")
_ENCODED_LENGTH = 16


def variable_names(path: str) -> tuple[list[str], list[int]]:
    """The names, in order and once each, and the numbers of the lines that were left out."""
    names, skipped, in_value = {}, [], False
    for binding in parse_stream(io.StringIO(_text(path))):
        if binding.key is None and not binding.error:
            continue
        text, line = binding.original
        if binding.key and _is_assignment(binding, in_value):
            names[binding.key] = in_value = False
        else:
            skipped.append(line + text[: len(text) - len(text.lstrip())].count("\n"))
            in_value = True
        in_value = in_value or text.rstrip().endswith("\\") or "-----BEGIN" in text
    if skipped and not names:
        raise GuardError(f"{path} is not an env file in UTF-8: no line has the form NAME=value.")
    return list(names), skipped


def _is_assignment(binding: Binding, in_value: bool) -> bool:
    """The last line of an unquoted key in base64 ends in `=`, and so looks like one."""
    name = binding.key or ""
    if binding.value is None or not _NAME.fullmatch(name):
        return False
    may_be_base64 = not binding.value.strip("=\"'") and (in_value or len(name) >= _ENCODED_LENGTH)
    return not may_be_base64 or bool(_CONVENTIONAL_NAME.fullmatch(name))


def _text(path: str) -> str:
    if not os.path.isfile(path):
        raise GuardError(f"{path} is not a file." if os.path.exists(path) else f"{path} does not exist.")
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            text = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise GuardError(f"Cannot read {path}: {error.strerror}.") from error
    if len(text) > limits.FILE_BYTES:
        raise LimitError(f"{path} is longer than {limits.FILE_BYTES:,} bytes.")
    return text
