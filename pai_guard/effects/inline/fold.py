"""Follows constants through a tree, and hands the calls that a language's table lists to their verbs."""

import re
from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence

from pai_guard.effects.call import Call
from pai_guard.effects.inline import tree
from pai_guard.effects.inline.script import Script, Use, verbs_by_name
from pai_guard.effects.inline.tree import Function, Node
from pai_guard.effects.inline.values import (
    Environment,
    Handle,
    Named,
    PathText,
    Value,
    bounded,
    either,
    items,
    origin,
    outcome,
    text,
)
from pai_guard.effects.inline.verbs import VERBS
from pai_guard.effects.stream import OPAQUE, Stream, joined
from pai_guard.shell.marks import UNKNOWN, is_open

_DELETES = re.compile(r"unlink|remove|\brm|rimraf|delete", re.IGNORECASE)
_READS = re.compile(r"read|open|copy|\.write\(|\.add\(")
_TURNS = 20_000
"""Loop turns and calls that are followed one by one. After that, each runs once with unknown values."""
_PROPERTY = "@"


def run_code(
    call: Call,
    language: str,
    parse: Callable[[str], Node],
    code: str,
    argv: Sequence[str] = (),
    names: Mapping[str, Value] | None = None,
    prints_result: bool = False,
) -> Stream:
    """Emit what the code would do, and return what it would print."""
    script = Script(call, language, parse, argv, bool(_DELETES.search(code)), bool(_READS.search(code)))
    result = _Folder(script, names or {}).run(code)
    for root, paths in script.selections.items():
        call.delete_selection(root, paths)
    if prints_result:
        script.printed.append(Stream(text(result) + "\n"))
    return joined(script.printed) if script.printed else OPAQUE


class _Folder:
    def __init__(self, script: Script, names: Mapping[str, Value]) -> None:
        self.script = script
        self.table = verbs_by_name(script.language)
        self.names: ChainMap[str, Value] = ChainMap(dict(names))
        self.turns = _TURNS
        self.leaving: tree.Leave | None = None
        self.returned: list[Value] = []
        self.running: set[int | str] = set()
        self.exhausted: set[int] = set()

    def run(self, code: str) -> Value:
        if code in self.running or not self.script.call.code_is_known(code):
            return UNKNOWN
        self.running.add(code)
        value = self.fold(self.script.parse(code))
        self.running.discard(code)
        return value

    def fold(self, node: Node) -> Value:
        match node:
            case tree.Constant(value):
                return value
            case tree.Variable(name):
                return self.names[name] if name in self.names else self.named(name)
            case tree.Apply():
                return bounded(self.apply(node))
            case tree.Member(owner, key):
                return self.member(self.fold(owner), self.fold(key))
            case tree.Assign(target, source):
                return self.bind(target, self.fold(source))
            case tree.Block(nodes):
                return self.block(nodes)
            case tree.Items(members):
                return bounded(self.fold_all(members))
            case tree.Pairs(pairs):
                return {text(self.fold(key)): self.fold(member) for key, member in pairs}
            case tree.Branch():
                return self.branch(node)
            case tree.Loop(target, source, body):
                sequence = self.fold(source)
                turn = tree.perhaps(body) if isinstance(sequence, str) else body
                return self.each(sequence, lambda item: self.turn(target, item, turn))
            case tree.Leave(result):
                if result:
                    self.returned.append(self.fold(result))
                self.leaving = node
                return None
            case tree.Spread(inner):
                return self.fold(inner)
        return node

    def fold_all(self, nodes: Sequence[Node]) -> list[Value]:
        values: list[Value] = []
        for node in nodes:
            value = self.fold(node)
            values.extend(items(value) if isinstance(node, tree.Spread) else [value])
        return values

    def block(self, nodes: Sequence[Node]) -> Value:
        value: Value = None
        for node in nodes:
            value = self.fold(node)
            if self.leaving:
                break
        return value

    def named(self, name: str) -> Value:
        verb = self.table.get(_PROPERTY + name)
        return self.use(verb, []) if verb else Named(name)

    def member(self, owner: Value, key: Value) -> Value:
        name = text(key)
        if isinstance(owner, Named):
            return self.named(f"{owner.name}.{name}")
        if isinstance(owner, Environment):
            return self.script.variable(name)
        if isinstance(owner, dict):
            return owner.get(name, UNKNOWN)
        if isinstance(owner, list) and isinstance(key, int) and -len(owner) <= key < len(owner):
            return owner[key]
        if verb := self.table.get(f"{_PROPERTY}{_kind(owner)}.{name}"):
            return self.use(verb, [owner.path if isinstance(owner, Handle) else owner])
        return owner if _kind(owner) == "database" else outcome([owner])

    def bind(self, target: Node, value: Value) -> Value:
        match target:
            case tree.Variable(name):
                self.names[name] = value
            case tree.Items(targets):
                for place, inner in enumerate(targets):
                    self.bind(inner, self.member(value, place))
            case tree.Pairs(pairs):
                for key, inner in pairs:
                    self.bind(inner, self.member(value, self.fold(key)))
            case tree.Member(holder, key):
                owner, name = self.fold(holder), text(self.fold(key))
                if isinstance(owner, Environment):
                    self.script.exported[name] = text(value)
                elif isinstance(owner, dict):
                    owner[name] = value
                elif isinstance(owner, list):
                    owner.append(value)
        return value

    def apart(self, action: Callable[[], Value]) -> tuple[Value, dict[str, Value]]:
        """Do something, keeping what it assigns apart from the names so far."""
        outer, assigned = self.names, dict[str, Value]()
        self.names = outer.new_child(assigned)
        value = action()
        self.names = outer
        return value, assigned

    def branch(self, node: tree.Branch) -> Value:
        test = self.fold(node.test)
        if isinstance(test, bool):
            return self.fold(node.then if test else node.otherwise)
        first, one = self.apart(lambda: self.fold(node.then))
        left, self.leaving = self.leaving, None
        second, other = self.apart(lambda: self.fold(node.otherwise))
        self.leaving = left and self.leaving
        for name in one.keys() | other.keys():
            before = self.names.get(name)
            self.names[name] = either(one.get(name, before), other.get(name, before))
        return either(first, second)

    def each(self, source: Value, visit: Callable[[Value], Value]) -> Value:
        members = list(items(self.use("read-lines", [source]) if _kind(source) == "file" else source))
        if len(members) > max(self.turns, 1):
            members = [origin(members)]
        self.turns -= len(members)
        return [result for item in members if (result := visit(item)) is not None]

    def turn(self, target: Node, item: Value, body: Node) -> Value:
        self.bind(target, item)
        value = self.fold(body)
        self.leaving = None
        return value

    def apply(self, node: tree.Apply) -> Value:
        function = node.function
        owner = self.fold(function.owner) if isinstance(function, tree.Member) else None
        arguments = self.fold_all(node.arguments)
        keywords = {name: self.fold(value) for name, value in node.keywords}
        if isinstance(function, str):
            return self.use(function, arguments, keywords)
        if isinstance(function, tree.Member):
            return self.method(owner, text(self.fold(function.key)), arguments, keywords)
        return self.invoke(self.fold(function), arguments, keywords)

    def method(self, owner: Value, name: str, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        if isinstance(owner, Named) and (full := f"{owner.name}.{name}") in self.table:
            return self.invoke(Named(full), arguments, keywords)
        if verb := self.table.get(f"{_kind(owner)}.{name}") or self.table.get("." + name):
            return self.use(verb, [owner, *arguments], keywords)
        if isinstance(owner, dict) and isinstance(member := owner.get(name), Function):
            return self.enter(member, arguments, keywords)
        if isinstance(member := self.names.get("." + name), Function):
            return self.enter(member, [owner, *arguments], keywords)
        if isinstance(owner, Named) and isinstance(value := self.member(owner, name), str | list | dict):
            return value
        result = self.unknown([owner, *arguments, *keywords.values()])
        return owner if _kind(owner) == "database" else result

    def invoke(self, function: Value, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        if isinstance(function, Function):
            return self.enter(function, arguments, keywords)
        if isinstance(function, Named) and (verb := self.table.get(function.name)):
            return self.use(verb, arguments, keywords)
        if isinstance(function, str) and (verb := self.table.get(function)):
            return self.use(verb, arguments, keywords)
        return self.unknown([*arguments, *keywords.values()])

    def unknown(self, arguments: list[Value]) -> Value:
        """A call that no table lists may call the functions that it is given."""
        result = outcome(arguments)
        for argument in arguments:
            if isinstance(argument, Function):
                self.enter(argument, [result] * len(argument.parameters), {})
        return result

    def use(self, verb: str, arguments: list[Value], keywords: dict[str, Value] | None = None) -> Value:
        first = arguments[0] if arguments else None
        if verb == "evaluate":
            return self.run(text(first))
        if verb == "member" and len(arguments) > 1:
            return self.member(first, arguments[1])
        if verb == "import-all" and isinstance(first, Named):
            prefix = first.name + "."
            full_names = (name.removeprefix(_PROPERTY) for name in self.table)
            self.names.update(
                {name.removeprefix(prefix): self.named(name) for name in full_names if name.startswith(prefix)}
            )
        if verb in ("each", "filter", "then") and len(arguments) > 1:
            return self.with_callback(verb, arguments)
        result = VERBS.get(verb, VERBS["same"])(Use(self.script, arguments, keywords or {}))
        for callback in arguments:
            if isinstance(callback, Function) and verb != "same":
                self.enter(callback, [result] * len(callback.parameters), {})
        return result

    def with_callback(self, verb: str, arguments: list[Value]) -> Value:
        source, function = arguments[:2]
        if self.script.language in ("python", "php"):
            source, function = function, source
        if verb == "then":
            return self.invoke(function, [source], {})
        if verb == "each":
            return self.each(source, lambda item: self.invoke(function, [item], {}))
        return self.each(source, lambda item: None if self.invoke(function, [item], {}) is False else item)

    def enter(self, function: Function, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        key = id(function)
        if key in self.running or key in self.exhausted:
            return outcome(arguments)
        self.turns -= 1
        if self.turns < 0:
            self.exhausted.add(key)
            arguments, keywords = [origin(arguments)] * len(function.parameters), {}
        self.running.add(key)
        returned, self.returned = self.returned, []
        outer, self.names = self.names, self.names.new_child()
        for place, parameter in enumerate(function.parameters):
            name = parameter.target.name if isinstance(parameter.target, tree.Variable) else ""
            given = arguments[place] if place < len(arguments) else keywords.get(name)
            if isinstance(parameter.target, tree.Spread):
                self.bind(parameter.target.items, arguments[place:])
                arguments = []
            self.bind(parameter.target, self.fold(parameter.value) if given is None else given)
        _, assigned = self.apart(lambda: self.fold(function.body))
        self.names = outer
        # A callback that gathers its input into an outer variable.
        outer.update({name: value for name, value in assigned.items() if name in outer and _is_opaque(value)})
        result: Value = None
        for value in self.returned:
            result = either(result, value)
        self.returned, self.leaving = returned, None
        self.running.discard(key)
        return result


def _is_opaque(value: Value) -> bool:
    return isinstance(value, str) and is_open(value)


def _kind(value: Value) -> str:
    if isinstance(value, Handle):
        return value.kind
    if isinstance(value, str):
        return "Path" if isinstance(value, PathText) else "text"
    return "list" if isinstance(value, list) else "object"
