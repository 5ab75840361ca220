"""Making an approval permanent, as an `allow` entry in the user's rule file."""

import math

import yaml

from pai_guard.errors import ConfigError
from pai_guard.locations import user_rule_file
from pai_guard.policy.rulefile import parse_rule_file
from pai_guard.store.user_files import read_text, write_text


def allow_always(home: str, command: str) -> str:
    """Returns the file, whose comments and layout are kept."""
    path = user_rule_file(home)
    old = read_text(path) or "version: 1\n"
    allowed = _allowed(old, path)
    if command.strip() in allowed:
        return path
    entry = yaml.safe_dump(command, default_style='"', width=math.inf, allow_unicode=True).strip()
    new = _with_entry(old, entry, "\r\n" if "\r\n" in old else "\n")
    try:
        is_right = _allowed(new, path) == allowed | {command.strip()}
    except ConfigError:
        is_right = False
    if not is_right:
        raise ConfigError(f"Cannot add to {path} in the way that it is laid out.", f"Add {entry} to `allow` yourself.")
    write_text(path, new)
    return path


def _allowed(text: str, path: str) -> set[str]:
    return {entry.text for entry in parse_rule_file(text, path).lists.get("allow", ())}


def _with_entry(text: str, entry: str, newline: str) -> str:
    root = yaml.compose(text, yaml.SafeLoader)
    members = root.value if isinstance(root, yaml.MappingNode) else []
    key, node = next(((key, node) for key, node in members if key.value == "allow"), (None, None))
    if key is None or node is None:
        indent = " " * (members[0][0].start_mark.column if members else 0)
        return f"{text.rstrip()}{newline}{newline}{indent}allow:{newline}{indent}  - {entry}{newline}"
    start, end = node.start_mark.index, node.end_mark.index
    if not isinstance(node, yaml.SequenceNode):
        entries = [entry, text[start:end]] if node.tag.endswith(":str") else [entry]
        return f"{text[:start].rstrip(' ')} [{', '.join(entries)}]{text[end:]}"
    if node.flow_style:
        return f"{text[: start + 1]}{entry}{', ' if node.value else ''}{text[start + 1 :]}"
    return f"{text[:start]}- {entry}{newline}{' ' * node.start_mark.column}{text[start:]}"
