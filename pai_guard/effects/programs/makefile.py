"""Reading a Makefile: its rules and variables. What cannot be worked out expands to the UNKNOWN mark."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from pai_guard.effects.call import Call
from pai_guard.effects.programs.tasks import is_doubt, overlooking, text_of
from pai_guard.shell.marks import SECRET, UNKNOWN, is_known

_ASSIGNMENT = re.compile(r"(?:(export|override)\s+)*([\w.-]+)\s*(:{0,3}=|[?+!]=)\s*(.*)")
_RULE = re.compile(r"((?:\$[({][^)}]*[)}]|[^:=])+)::?(.*)")
_CONDITION = re.compile(r"(else\s+)?(ifn?eq|ifn?def)\s*(.*)")
_COMMENT = re.compile(r"(?<!\\)#.*")
_BRACKET = re.compile(r"[(){},]")
_DEFAULTS = {"RM": "rm -f", "MAKE": "make", "CC": "cc", "CXX": "c++", "AR": "ar", "SHELL": "/bin/sh"}


@dataclass(slots=True)
class Rule:
    prerequisites: list[str] = field(default_factory=list)
    recipe: list[str] = field(default_factory=list)
    variables: dict[str, str] = field(default_factory=dict)


class Makefile:
    def __init__(self, call: Call, overrides: Mapping[str, str]) -> None:
        self.rules: dict[str, Rule] = {}
        self.variables = _DEFAULTS | {"CURDIR": call.cwd}
        self.exported: set[str] = set()
        self._call = call
        self._overrides = overrides
        self._files: list[str] = []
        self._is_whole = True

    def load(self, path: str) -> None:
        if path in self._files:
            return
        self._files.append(path)
        self.variables["MAKEFILE_LIST"] = " ".join(self._files)
        text = text_of(self._call, path)
        if os.path.basename(path).startswith(".env"):
            secrets = self._call.text_of(path, even_secret=True) or ""
            self.variables |= dict.fromkeys(re.findall(r"^(?:export )?(\w+)=", secrets, re.MULTILINE), SECRET)
            return
        self._is_whole &= bool(text)
        lines = self._active(iter(re.sub(r"\\\n[ \t]*", " ", text).split("\n")))
        current: list[Rule] = []
        for line in lines:
            if line.startswith("\t") and current:
                for rule in current:
                    rule.recipe.append(line[1:])
            elif statement := _COMMENT.sub("", line).strip():
                current = self._statement(statement, lines)

    def expand(self, text: str, local: Mapping[str, str] | None = None) -> str:
        parts, position = [], 0
        while (start := text.find("$", position)) >= 0:
            parts.append(text[position:start])
            is_bracketed = text[start + 1 : start + 2] in ("(", "{")
            position = _end_of(text, start + 2, ")}") + 1 if is_bracketed else start + 2
            inner = text[start + 2 : position - 1] if is_bracketed else text[start + 1 : position]
            parts.append("$" if inner == "$" else self._reference(inner, local or {}))
        expanded = "".join(parts) + text[position:]
        self._call.walker.spend(len(expanded) // 200)
        return expanded

    def _active(self, lines: Iterator[str]) -> Iterator[str]:
        """Leaves out branches that are known not to be taken. Of an undecided one, the first is taken."""
        branches: list[tuple[bool, bool]] = []  # whether this branch is taken, and whether any was so far
        for line in lines:
            statement = "" if line.startswith("\t") else _COMMENT.sub("", line).strip()
            condition = _CONDITION.fullmatch(statement)
            if condition or statement == "else":
                was_taken = branches.pop()[1] if branches and statement.startswith("else") else False
                is_taken = not was_taken and (not condition or self._holds(condition[2], condition[3]))
                branches.append((is_taken, was_taken or is_taken))
            elif statement == "endif":
                del branches[-1:]
            elif all(is_taken for is_taken, _ in branches):
                yield line

    def _holds(self, test: str, operands: str) -> bool:
        if test.endswith("def"):
            return bool(self.expand(f"$({operands})")) == (test == "ifdef")
        sides = _arguments(operands[1:-1]) if operands.startswith("(") else re.findall(r"""["'](.*?)["']""", operands)
        values = {self.expand(side).strip() for side in sides}
        return not all(map(is_known, values)) or (len(values) == 1) == (test == "ifeq")

    def _statement(self, statement: str, lines: Iterator[str]) -> list[Rule]:
        """Returns the rules to which the recipe lines that follow belong."""
        keyword, *rest = statement.split()
        if keyword == "define" and rest:
            self.variables[rest[0]] = "\n".join(iter(lambda: next(lines, "endef").strip(), "endef"))
        elif assignment := _ASSIGNMENT.fullmatch(statement):
            self._assign(self.variables, assignment)
        elif keyword in ("include", "-include", "sinclude"):
            for word in self.expand(" ".join(rest)).split():
                for path in self._call.glob(word) or [word]:
                    self.load(path)
        elif keyword == "export":
            self.exported.update(rest)
        elif rule := _RULE.fullmatch(statement):
            return self._add_rules(self.expand(rule[1]).split(), rule[2].strip())
        return []

    def _assign(self, variables: dict[str, str], assignment: re.Match[str]) -> None:
        keyword, name, operator, value = assignment.groups()
        earlier = variables.get(name, self._call.variable(name))
        if keyword == "export":
            self.exported.add(name)
        if operator == "?=" and earlier is not None:
            return
        # Values are expanded only when used, so a simple variable takes in its own earlier value now.
        value = value.replace(f"$({name})", earlier or "").replace(f"${{{name}}}", earlier or "")
        self._call.walker.spend(len(value) // 200)
        variables[name] = {"+=": f"{earlier or ''} {value}".strip(), "!=": f"$(shell {value})"}.get(operator, value)

    def _add_rules(self, targets: list[str], rest: str) -> list[Rule]:
        rules = [self.rules.setdefault(target, Rule()) for target in targets]
        prerequisites, _, recipe = rest.partition(";")
        for rule in rules:
            if assignment := _ASSIGNMENT.fullmatch(rest):
                self._assign(rule.variables, assignment)
            else:
                rule.prerequisites.append(prerequisites.replace("|", " "))
                rule.recipe += [recipe] if recipe else []
        return rules

    def _reference(self, inner: str, local: Mapping[str, str]) -> str:
        self._call.walker.spend()
        function, space, rest = inner.partition(" ")
        if space:
            return self._function(function, rest, local)
        name, _, substitution = self.expand(inner, local).partition(":")
        raw = next((scope[name] for scope in (self._overrides, local, self.variables) if name in scope), None)
        if raw is None:
            return self._call.variable(name) or ("" if self._is_whole and name.isidentifier() else UNKNOWN)
        value = self.expand(raw, {**local, name: UNKNOWN}) if name not in self._overrides else raw
        old, equals, new = substitution.partition("=")
        return _substituted(*((old, new) if "%" in old else ("%" + old, "%" + new)), value) if equals else value

    def _function(self, name: str, text: str, local: Mapping[str, str]) -> str:
        call = self._call
        if name == "shell":
            with overlooking(call, is_doubt):
                return " ".join(call.run_shell(self.expand(text, local)).text.split())
        if name in ("if", "foreach", "eval"):
            return UNKNOWN
        first, *rest = [self.expand(argument, local) for argument in _arguments(text)]
        words = (rest[-1] if rest else first).split()
        match name, rest:
            case "call", _:
                numbered = {str(place): value for place, value in enumerate(rest, 1)}
                return self._reference(first.strip(), {**local, **numbered})
            case "subst", [new, value]:
                return value.replace(first, new)
            case "patsubst", [new, value]:
                return _substituted(first.strip(), new, value)
            case "addprefix" | "addsuffix", [_]:
                return " ".join(first + word if name == "addprefix" else word + first for word in words)
            case "wildcard", _:
                return " ".join(path for word in words for path in call.glob(word) if call.files.kind(call.path(path)))
            case "abspath" | "realpath", _:
                return " ".join(map(call.path, words))
            case "strip" | "sort", _:
                return " ".join(words)
        return "" if name in ("info", "warning", "error") else UNKNOWN


def _end_of(text: str, start: int, ends: str) -> int:
    depth = 0
    for bracket in _BRACKET.finditer(text, start):
        if not depth and bracket[0] in ends:
            return bracket.start()
        depth += (bracket[0] in "({") - (bracket[0] in ")}")
    return len(text)


def _arguments(text: str) -> list[str]:
    arguments, start = [], 0
    while start <= len(text):
        end = _end_of(text, start, ",")
        arguments.append(text[start:end])
        start = end + 1
    return arguments


def stem_of(pattern: str, word: str) -> str | None:
    prefix, percent, suffix = pattern.partition("%")
    fits = percent and len(word) >= len(pattern) - 1 and word.startswith(prefix) and word.endswith(suffix)
    return word[len(prefix) : len(word) - len(suffix)] if fits else None


def _substituted(pattern: str, new: str, text: str) -> str:
    return " ".join(
        word if (stem := stem_of(pattern, word)) is None else new.replace("%", stem) for word in text.split()
    )
