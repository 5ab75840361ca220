"""just: the recipes that are named, and those on which they depend."""

import os
import re
from typing import NamedTuple

from pai_guard.effects.call import Call
from pai_guard.effects.programs.tasks import nearest, run_task, text_of
from pai_guard.effects.roles import apply_option_roles
from pai_guard.effects.stream import Stream, joined
from pai_guard.shell.marks import UNKNOWN

_QUOTED = r"""(?:"[^"\n]*"|'[^'\n]*')"""
_VARIABLE = re.compile(r"^(?:export +|alias +)?([\w-]+) *:= *(.*)", re.MULTILINE)
_RECIPE = re.compile(rf"""^@?([\w-]+)((?:{_QUOTED}|[^:\n"'])*):(?!=)([^#\n]*).*((?:\n+[ \t].*)*)""", re.MULTILINE)
_PARAMETER = re.compile(rf"([*+]?)\$?([\w-]+)(?:=({_QUOTED}|\S+))?")
_DEPENDENCY = re.compile(r"\(([^)]*)\)|([\w-]+)")
_TERM = re.compile(rf"{_QUOTED}|[\w-]+(?:\(\))?|\S")
_INTERPOLATION = re.compile(r"\{\{(.*?)\}\}")


class _Recipe(NamedTuple):
    parameters: list[tuple[str, str, str]]
    dependencies: str
    body: str


def just(call: Call) -> Stream | None:
    apply_option_roles(call)
    path = call.args.value("--justfile") or nearest(call, "justfile", "Justfile", ".justfile", "JUSTFILE")
    if not path:
        return None
    justfile = _Justfile(call, call.path(path))
    words = list(call.args.operands)
    while words and "=" in words[0]:
        name, _, value = words.pop(0).partition("=")
        justfile.variables[name] = value
    words = words or list(justfile.recipes)[:1]
    while words:
        words = justfile.run(words[0], words[1:])
    return joined(justfile.outputs) if justfile.outputs else None


class _Justfile:
    def __init__(self, call: Call, path: str) -> None:
        text = re.sub(r"\\\n[ \t]*", " ", text_of(call, path))
        self.outputs: list[Stream] = []
        self.recipes = {
            name: _Recipe(_PARAMETER.findall(parameters), dependencies, body)
            for name, parameters, dependencies, body in _RECIPE.findall(text)
        }
        self._call = call
        self._folder = call.path(call.args.value("--working-directory") or os.path.dirname(path))
        self._done: set[tuple[str, ...]] = set()
        self.variables = {"justfile_directory()": os.path.dirname(path), "invocation_directory()": call.cwd}
        for name, expression in _VARIABLE.findall(text):
            if expression.strip() in self.recipes:
                self.recipes[name] = self.recipes[expression.strip()]
            self.variables[name] = _value(expression, self.variables)
        self.variables |= {given.values[0]: given.value for given in call.args.given("--set") if given.values}

    def run(self, name: str, words: list[str]) -> list[str]:
        """Returns the words that the recipe did not take as arguments."""
        recipe = self.recipes.get(name)
        if not recipe or (name, *words) in self._done:
            return []
        self._done.add((name, *words))
        arguments, rest = {}, words
        for is_variadic, parameter, default in recipe.parameters:
            count = len(rest) if is_variadic else 1
            arguments[parameter], rest = " ".join(rest[:count]) or _value(default, self.variables), rest[count:]
        scope = self.variables | arguments
        for with_arguments, plain in _DEPENDENCY.findall(recipe.dependencies):
            dependency, *terms = _TERM.findall(with_arguments) or [plain]
            self.run(dependency, [_value(term, scope) for term in terms])
        body = _INTERPOLATION.sub(lambda match: _value(match[1], scope), recipe.body).strip()
        if not body.startswith("#!"):
            pieces = [line.lstrip("@- \t") for line in body.split("\n")]
        else:
            pieces = [re.sub(r"\n[ \t]+", "\n", body)] if re.match(r".*sh\b", body) else []
        self.outputs += [run_task(self._call, name, code, self._folder, words, arguments) for code in pieces]
        return rest


def _value(expression: str, scope: dict[str, str]) -> str:
    """Strings and variables, joined by `+` or `/`."""
    value = ""
    for term in _TERM.findall(expression):
        if term == "#":
            break
        part = term[1:-1] if term[0] in "\"'" else {"+": "", "/": "/"}.get(term, scope.get(term))
        if part is None:
            return UNKNOWN
        value += part
    return value
