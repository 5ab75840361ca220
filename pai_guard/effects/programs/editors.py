"""Programs that edit files in place or filter text. Their scripts and patterns are not paths."""

import re
from collections.abc import Callable, Sequence

from pai_guard.effects.call import Call
from pai_guard.effects.model import Change
from pai_guard.effects.roles import apply_option_roles, input_of
from pai_guard.effects.stream import NOTHING, OPAQUE, Stream, joined
from pai_guard.shell.marks import SECRET, derived_from

_JQ_VARIABLE = re.compile(r"(?:(?<![.\w$\"])env|\$ENV)\b(?!\s*:)(?:\.(\w+)|\[\"(\w+)\"\]|\((\w+)\))?")
_JQ_PLAIN_STRING = re.compile(r'(?<!\[)"[^"\\]*"(?!\])')
_JQ_DROPS_VALUES = re.compile(r"(^|\|)\s*(keys(_unsorted)?(\[\])?|length|type|empty|has\([^()]*\))\s*$")
_PATCHED_FILE = re.compile(r"^--- ([^\t\r\n]+)[^\n]*\n\+\+\+ ([^\t\r\n]+)", re.MULTILINE)
_EX_SHELL = re.compile(r"^[: \t]*+(?:sil(?:ent)?!?\s+)?(?:[%\d,$]*|[rw]\s+)!(.+)", re.MULTILINE)
_EX_WRITE = re.compile(
    r"(?:^|\|)[: \t]*+(?:wq?a?|x(?:it)?|wq?all|write|update|saveas)!?(?:[ \t]+([^\s|!]+))?[ \t]*(?=$|\|)", re.MULTILINE
)


def read_input(call: Call, files: Sequence[str]) -> Stream:
    for file in files:
        call.read(file)
    return input_of(call, files)


def filtered(source: Stream, change: Callable[[str], str | None]) -> Stream:
    """`change` gives None for text that it cannot work out. Whether a secret comes through depends on the result."""

    def result() -> str:
        changed = change(source.text)
        return derived_from(source.text) if changed is None else changed

    return Stream(result() if source.may_hold_secret else result)


def _edit(call: Call, files: Sequence[str]) -> Stream:
    for file in files:
        call.write(file, Change.EDIT)
    return NOTHING


def jq(call: Call) -> Stream | None:
    apply_option_roles(call)
    operands = call.args.operands
    is_scripted = call.args.has("--from-file") or (
        call.program == "yq" and len(operands) == 1 and re.fullmatch(r"[\w/.-]+\.ya?ml", operands[0])
    )
    program, files = ("", operands) if is_scripted or not operands else (operands[0], operands[1:])
    if call.args.has("--args", "--jsonargs"):
        files = []
    if call.args.has("--inplace"):
        return _edit(call, files[:1])
    source = read_input(call, files)
    if _JQ_DROPS_VALUES.search(program):
        return OPAQUE
    passed = "".join(given.value for given in call.args.given("--arg", "--argjson"))
    for match in _JQ_VARIABLE.finditer(_JQ_PLAIN_STRING.sub("", program)):
        name = match[1] or match[2] or match[3]
        passed += (call.variable(name) or "") if name else SECRET * bool(call.secret_variables())
    return Stream(SECRET) if SECRET in passed else source.through(derived_from)


def sd(call: Call) -> Stream | None:
    files = call.args.operands[2:]
    return (
        _edit(call, files)
        if files and not call.args.has("--preview")
        else read_input(call, files).through(derived_from)
    )


def sponge(call: Call) -> Stream | None:
    for file in call.args.operands[:1]:
        call.write(file, Change.APPEND if call.args.has("-a") else Change.REPLACE, call.stdin)
    return NOTHING if call.args.operands else call.stdin


def formatter(call: Call) -> Stream | None:
    """It rewrites its operands when given an option that its table names `--write`, and otherwise reads them."""
    apply_option_roles(call)
    for word in call.args.operands:
        call.write(word, Change.EDIT) if call.args.has("--write") else call.read(word)
    return None if call.args.operands else call.stdin.through(derived_from)


def editor(call: Call) -> Stream | None:
    """ed, ex and vi. With no script to go by, opening a file counts as reading it."""
    files = [word for word in call.args.operands if not word.startswith("+") and word != "-"]
    commands = [*call.args.values("-c"), *(word[1:] for word in call.args.operands if word.startswith("+"))]
    script = "\n".join([*commands, re.sub(r"(?ms)^[\d,$]*[aic]$.*?(?:^\.$|\Z)", "", call.stdin.text)])
    for file in files:
        call.read(file)
    for match in _EX_WRITE.finditer(script):
        _edit(call, [match[1]] if match[1] else files)
    if not script.strip() and not call.args.has("-R"):
        _edit(call, files)
    return joined([OPAQUE, *(call.run_shell(match[1]) for match in _EX_SHELL.finditer(script))])


def patch(call: Call) -> Stream | None:
    apply_option_roles(call)
    operands = call.args.operands
    diff = read_input(call, call.args.values("--input") or operands[1:2])
    if call.args.has("--output"):
        return read_input(call, operands[:1]).through(derived_from)
    if operands:
        return _edit(call, operands[:1])
    strip = call.args.value("--strip") or ""
    for old, new in _PATCHED_FILE.findall(diff.text):
        parts = (old if new == "/dev/null" else new).strip('" ').split("/")
        path = "/".join(parts[int(strip) :] if strip.isdecimal() else parts[-1:])
        call.delete(path) if new == "/dev/null" else call.write(path, Change.EDIT)
    return None
