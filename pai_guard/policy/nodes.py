"""YAML in which every value knows its line, so that every complaint can name it."""

from collections.abc import Collection
from dataclasses import dataclass

from pai_guard.errors import ConfigError
from pai_guard.policy.suggest import did_you_mean
from pai_guard.printable import printable

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(slots=True)
class Node:
    value: "str | list[Node] | dict[str, Node] | None"
    file: str
    line: int
    """For a value under a key, the key's line."""
    size: int = 1
    """The characters and values that it holds, with each alias spelled out."""

    @property
    def source(self) -> str:
        return f"{self.file}:{self.line}"

    def error(self, message: str, hint: str = "") -> ConfigError:
        return ConfigError(printable(f"{self.source}: {message}"), printable(hint))

    def text(self, what: str) -> str:
        if isinstance(self.value, dict):
            raise self.error(f"{what} must be text.", "Put quotes around text that holds ': '.")
        if not isinstance(self.value, str) or not self.value.strip():
            raise self.error(f"{what} must be text, and not empty.")
        return self.value

    def choice(self, what: str, choices: Collection[str]) -> str:
        word = self.text(what).strip().lower()
        if word not in choices:
            message = f"{what} must be one of {', '.join(choices)}, not '{printable(word, 60)}'."
            raise self.error(message, did_you_mean(word, choices))
        return word

    def boolean(self, what: str) -> bool:
        if not isinstance(self.value, str) or self.value.lower() not in _BOOLEANS:
            raise self.error(f"{what} must be true or false.")
        return _BOOLEANS[self.value.lower()]

    def entries(self, what: str) -> "list[Node]":
        """A list. One text stands for a list of one."""
        if isinstance(self.value, dict):
            raise self.error(f"{what} must be a list.", "Start each entry with '- '.")
        if isinstance(self.value, str):
            if self.value.startswith("-") and not what.startswith(("flags", "unless")):
                raise self.error(f"{what} must be a list.", "Put a space after each '-'.")
            return [self]
        return [entry for entry in self.value or () if entry.value is not None]

    def texts(self, what: str) -> tuple[str, ...]:
        return tuple(entry.text(f"an entry of {what}") for entry in self.entries(what))

    def mapping(self, what: str, keys: Collection[str] | None = None) -> "dict[str, Node]":
        if self.value is None:
            return {}
        if not isinstance(self.value, dict):
            raise self.error(f"{what} must be made of 'key: value' lines.")
        for key, node in self.value.items():
            if keys is not None and key not in keys:
                hint = did_you_mean(key, keys) or f"The keys are {', '.join(keys)}."
                raise node.error(f"unknown key '{printable(key, 60)}' in {what}.", hint)
        return self.value
