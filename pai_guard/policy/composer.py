"""YAML text to nodes."""

from collections.abc import Iterator

import yaml

from pai_guard import limits
from pai_guard.policy.nodes import Node
from pai_guard.printable import printable

_NULLS = ("", "~", "null")
_QUOTE_IT = "Put quotes around a value that starts with * or !."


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
