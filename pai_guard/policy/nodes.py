"""YAML in which every value knows its line, so that every complaint can name it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import yaml

from pai_guard import limits
from pai_guard.errors import ConfigError
from pai_guard.policy.suggest import did_you_mean
from pai_guard.printable import printable

_NULLS = ("", "~", "null")
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_QUOTE_IT = "Put quotes around a value that starts with * or !."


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


def read_yaml(content: bytes | str, file: str) -> Node:
    try:
        return _Composer(yaml.parse(content, yaml.CBaseLoader), file).document()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        if error.context_mark and "scanning" in (error.context or ""):
            mark = error.context_mark
        hint = _QUOTE_IT if error.context in ("while scanning an alias", "while scanning a tag") else ""
        if "cannot start any token" in (error.problem or ""):
            hint = "Indent with spaces, not tabs, and put quotes around a value that starts with @, % or `."
        if "escape" in (error.problem or ""):
            hint = "Use single quotes around text with backslashes."
        raise Node(None, file, mark.line + 1 if mark else 1).error(f"not valid YAML: {error.problem}.", hint) from None
    except yaml.reader.ReaderError as error:
        before = (content.encode() if isinstance(content, str) else content)[: error.position]
        place = Node(None, file, before.count(b"\n") + 1)
        raise place.error(f"not readable as text: {error.reason}.", "Save the file as UTF-8.") from None


class _Composer:
    """PyYAML's own composer overflows the C stack on deep nesting, and lets a repeated key drop the first."""

    def __init__(self, events: Iterator[yaml.Event], file: str) -> None:
        self.events = events
        self.file = file
        self.anchors: dict[str, Node] = {}

    def document(self) -> Node:
        nodes = (self.node(event, 0) for event in self.events if isinstance(event, yaml.NodeEvent))
        documents = [node for node in nodes if node.value is not None]
        if len(documents) > 1:
            raise documents[1].error("a second document starts here.", "Remove the '---' line above it.")
        return documents[0] if documents else Node(None, self.file, 1)

    def node(self, event: yaml.NodeEvent, depth: int) -> Node:
        node = Node(None, self.file, event.start_mark.line + 1 if event.start_mark else 1)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise node.error("not valid YAML: an alias has no anchor.", _QUOTE_IT)
            anchored = self.anchors[event.anchor]
            return Node(anchored.value, self.file, node.line, anchored.size)
        if (getattr(event, "tag", None) or "").startswith("!"):
            raise node.error("YAML reads a leading ! as a tag.", _QUOTE_IT)
        if isinstance(event, yaml.ScalarEvent):
            node.value = None if not event.style and event.value in _NULLS else event.value
            node.size += len(event.value)
        else:
            self.fill(node, isinstance(event, yaml.MappingStartEvent), depth)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def fill(self, node: Node, is_mapping: bool, depth: int) -> None:
        if depth > limits.NESTING:
            raise node.error(f"nested more than {limits.NESTING} deep.")
        children = []
        while isinstance(event := next(self.events), yaml.NodeEvent):
            children.append(child := self.node(event, depth + 1))
            node.size += child.size
            if node.size > 2 * limits.RULE_FILE_BYTES:
                raise child.error(f"aliases make the file larger than {limits.RULE_FILE_BYTES:,} bytes.")
        node.value = _paired(children) if is_mapping else children


def _paired(children: list[Node]) -> dict[str, Node]:
    pairs: dict[str, Node] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        name = key.text("a key")
        if name in pairs:
            raise key.error(f"'{printable(name, 60)}' is already set on line {pairs[name].line}.", "Join the two.")
        value.line = key.line
        pairs[name] = value
    return pairs.pop("<<").mapping("a merge") | pairs if "<<" in pairs else pairs
