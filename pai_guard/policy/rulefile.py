"""One rule file, read and checked by itself. `docs/rules.md` describes the format."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pai_guard import limits
from pai_guard.policy.nodes import Node
from pai_guard.policy.pathpattern import pattern_fault
from pai_guard.policy.regexes import TimedRegex
from pai_guard.policy.rule import Rule
from pai_guard.policy.settings import SETTINGS, Choice, Value
from pai_guard.verdict import Level

VERSION = 1
PATH_KINDS = ("zeroAccess", "readOnly", "noDelete", "disposable", "guarded")
_USER_KEYS = ("version", "commands", "bashToolPatterns", "levels", "allow", *SETTINGS)
_USER_KEYS += tuple(f"{kind}Paths" for kind in PATH_KINDS if kind != "guarded")
_PACK_KEYS = (*(key for key in _USER_KEYS if key != "levels"), "guardedPaths")
_SHARED_KEYS = ("id", "reason", "instead", "examples")
_LEVELS = {"block": Level.BLOCK, "confirm": Level.CONFIRM, "off": None}
_ID = re.compile(r"[\w-]+(\.[\w-]+)*")


class Entry(NamedTuple):
    text: str
    source: str


@dataclass(slots=True)
class RuleFile:
    path: str
    builtin: bool
    rules: list[Rule] = field(default_factory=list)
    levels: dict[str, tuple[Level | None, Node]] = field(default_factory=dict)
    lists: dict[str, list[Entry]] = field(default_factory=dict)
    """`allow`, the path lists and the list settings, by key."""
    choices: dict[str, tuple[Value, str]] = field(default_factory=dict)
    """The other settings, each with its source."""

    def plain(self) -> dict[str, Any]:
        """A built-in pack as JSON data. Those have no `levels`."""
        return {"path": self.path, "rules": self.rules, "lists": self.lists, "choices": self.choices}

    @classmethod
    def from_plain(cls, pack: dict[str, Any]) -> "RuleFile":
        lists = {key: [Entry(*entry) for entry in entries] for key, entries in pack["lists"].items()}
        choices = {key: (value, source) for key, (value, source) in pack["choices"].items()}
        return cls(pack["path"], True, [_restored(fields) for fields in pack["rules"]], {}, lists, choices)


def _restored(fields: list[Any]) -> Rule:
    rule = Rule._make(tuple(value) if isinstance(value, list) else value for value in fields)
    return rule._replace(level=rule.level and Level(rule.level), pattern=rule.pattern and TimedRegex(*rule.pattern))


def parse_rule_file(content: bytes | str, path: str, builtin: bool = False) -> RuleFile:
    """Raises ConfigError, with file and line. The ids under `levels` are checked when layers merge."""
    from pai_guard.policy.composer import read_yaml  # PyYAML is slow to import, and the packs come from a cache.

    if len(content) > limits.RULE_FILE_BYTES:
        raise Node(None, path, 1).error(f"a rule file may hold {limits.RULE_FILE_BYTES:,} bytes at most.")
    document = read_yaml(content, path)
    _check_version(document)
    file = RuleFile(path, builtin)
    for key, node in document.mapping("a rule file", _PACK_KEYS if builtin else _USER_KEYS).items():
        if key == "commands":
            file.rules += [_command_rule(entry, builtin) for entry in node.entries(key)]
        elif key == "bashToolPatterns":
            file.rules += [_pattern_rule(entry, builtin) for entry in node.entries(key)]
        elif key == "levels":
            file.levels = {name: (_level(value), value) for name, value in node.mapping(key).items()}
        elif isinstance(setting := SETTINGS.get(key), Choice):
            file.choices[key] = setting.read(key, node), node.source
        elif key != "version":
            file.lists[key] = [_entry(key, entry, builtin) for entry in node.entries(key)]
    return file


def _check_version(document: Node) -> None:
    node = document.mapping("a rule file").get("version")
    if node and node.text("version") not in (f"{VERSION}", f"{VERSION}.0"):
        raise node.error(f"this pai-guard reads version {VERSION} of the format only.", "Upgrade pai-guard.")


def _level(node: Node) -> Level | None:
    # A program that rewrites the file with a YAML library turns `off` into `false`.
    return None if node.value == "false" else _LEVELS[node.choice("a level", _LEVELS)]


def _entry(key: str, node: Node, builtin: bool) -> Entry:
    text = node.text(f"an entry of {key}").strip()
    if key.endswith("Paths") and not builtin and (fault := pattern_fault(text)):
        raise node.error(f"this entry of {key} {fault}.")
    return Entry(text, node.source)


def _command_rule(node: Node, builtin: bool) -> Rule:
    keys = node.mapping("a rule", (*_SHARED_KEYS, "verdict", "run", "flags", "unless", "ignoreCase"))
    runs, flags, unless = (keys[key].texts(key) if key in keys else () for key in ("run", "flags", "unless"))
    if not runs and not builtin:
        raise node.error("a rule needs `run`.", "To change a rule that exists, use `levels`.")
    if any(run.split()[0].startswith("-") for run in runs):
        raise keys["run"].error("run must start with a program.")
    for key, entries in (("flags", flags), ("unless", unless)):
        if not builtin and not all(entry.lstrip().startswith(("-", "+")) for entry in entries):
            raise keys[key].error(f"each entry of {key} must start with '-'.", "Other words belong in `run`.")
    level = Level(keys["verdict"].choice("verdict", ("block", "confirm"))) if "verdict" in keys else Level.BLOCK
    rule = _rule(node, keys, f"custom.{_slug(' '.join(runs[:1]))}", level, builtin)
    ignore_case = "ignoreCase" in keys and keys["ignoreCase"].boolean("ignoreCase")
    return rule._replace(runs=runs, flags=flags, unless=unless, ignore_case=ignore_case)


def _pattern_rule(node: Node, builtin: bool) -> Rule:
    keys = node.mapping("an entry of bashToolPatterns", (*_SHARED_KEYS, "pattern", "ask"))
    if "pattern" not in keys:
        raise node.error("an entry of bashToolPatterns needs `pattern`.")
    written = keys["pattern"]
    pattern = TimedRegex(written.text("pattern").rstrip("\n"), written.source)
    if "\b" in pattern.text:
        raise written.error("in double quotes, \\b is a backspace.", "Use single quotes around the pattern.")
    if fault := pattern.fault():
        raise written.error(f"not a valid regular expression: {fault}.")
    level = Level.CONFIRM if "ask" in keys and keys["ask"].boolean("ask") else Level.BLOCK
    label = _optional(keys, "reason") or re.sub(r"\\.", " ", pattern.text)
    rule = _rule(node, keys, f"pattern.{_slug(label)}", level, builtin)
    # These files give a label, such as "sudo rm", where our own reasons read on from the command.
    return rule._replace(pattern=pattern, reason=f"matches a rule: {_optional(keys, 'reason') or pattern.text}")


def _rule(node: Node, keys: dict[str, Node], default_id: str, level: Level, builtin: bool) -> Rule:
    name = _optional(keys, "id") or default_id
    if not _ID.fullmatch(name):
        raise keys["id"].error("an id is made of letters, digits, '-' and dots, such as team.no-deploy.")
    if name.partition(".")[0] == "guard" and not builtin:
        raise keys["id"].error("ids that start with 'guard' are the guard's own.")
    examples = keys["examples"].mapping("examples", ("stops", "passes")) if "examples" in keys else {}
    stops, passes = (examples[key].texts(key) if key in examples else () for key in ("stops", "passes"))
    reason = _optional(keys, "reason") or "is against a rule"
    return Rule(name, level, reason, _optional(keys, "instead"), node.source, builtin, stops=stops, passes=passes)


def _optional(keys: dict[str, Node], key: str) -> str:
    return " ".join(keys[key].text(key).split()) if key in keys and keys[key].value else ""


def _slug(text: str) -> str:
    return "-".join(re.findall(r"\w+", text.lower())[:6]) or "rule"
