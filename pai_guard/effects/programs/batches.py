"""Programs that start a command for each item of a list."""

import re
import shlex
from collections.abc import Sequence

from pai_guard.effects.call import Call
from pai_guard.effects.loops import representatives, split_further
from pai_guard.effects.roles import apply_option_roles, input_of
from pai_guard.effects.stream import NOTHING, TERMINAL, Stream, joined
from pai_guard.effects.table import find_program
from pai_guard.shell.escapes import decode_escapes
from pai_guard.shell.marks import UNKNOWN, derived_from, is_known

_ITEM = re.compile(r"""(?:"[^"\n]*"|'[^'\n]*'|\\.|[^ \t\n"'\\])+""", re.DOTALL)
_LINE = re.compile(r"""(?!\s)(?:"[^"\n]*"|'[^'\n]*'|\\.|[^\n"'\\])+""", re.DOTALL)
_WELL_QUOTED = re.compile(rf"(?:[ \t\n]*+(?>{_ITEM.pattern})(?![\"']))*+", re.DOTALL)
_QUOTING = re.compile(r""""([^"]*)"|'([^']*)'|\\(.)""", re.DOTALL)
_TAKE_MANY_ALIKE = ("rm", "cat", "grep", "rg", "head", "tail", "chmod", "chown", "unlink", "shred")


def xargs(call: Call) -> Stream:
    apply_option_roles(call)
    args = call.args
    template = args.operands or ["echo"]
    source = input_of(call, args.values("-a"))
    if template[0] == "echo" and not args.options:
        return source.through(lambda _: " ".join([*template[1:], *_listed(call, source, "")]) + "\n")
    if only_names_its_operands(template) and not source.may_hold_secret:
        return call.run([*template, UNKNOWN], stdin=NOTHING)
    placeholder = args.value("-I", "-J") or next((given.value or "{}" for given in args.given("-i")), None)
    delimiter = "\0" if args.has("-0") else decode_escapes(args.value("-d") or "")
    items = _listed(call, source, delimiter, _LINE if placeholder else _ITEM)
    singly = split_further(items) if source.is_literal else items
    if placeholder:
        return run_for_each(call, template, singly, placeholder)
    if not items and source.is_literal and not args.has("-r"):
        return call.run(template, stdin=NOTHING)
    size = args.value("-n", "-L") or ""
    if size == "1":
        return run_for_each(call, [*template, "\0"], singly, "\0")
    count = int(size) if size.isdecimal() and 0 < len(size) < 6 and int(size) else len(items) or 1
    batches = [items[start : start + count] for start in range(0, len(items), count)]
    return joined([call.run([*template, *batch], stdin=NOTHING) for batch in batches or [[placeholder_file(call)]]])


def parallel(call: Call) -> Stream:
    apply_option_roles(call)
    words = call.args.operands
    end = words.index(":::") if ":::" in words else len(words)
    source = input_of(call, call.args.values("-a"))
    items = [word for word in words[end:] if word != ":::"] or _listed(
        call, source, "\0" if call.args.has("-0") else "\n"
    )
    code, placeholder = " ".join(words[:end]), call.args.value("-I") or "{}"
    if not code:
        return joined([call.run_shell(item, stdin=NOTHING) for item in items])
    code = re.sub(r"\{(\.|//?|/\.|\d+)\}", UNKNOWN, code if "{" in code or placeholder in code else code + " {}")
    scripts = [code.replace(placeholder, shlex.quote(item)) for item in representatives(items) or [UNKNOWN]]
    return joined([call.run_shell(script, stdin=NOTHING) for script in scripts])


def run_for_each(call: Call, template: Sequence[str], items: list[str], placeholder: str = "{}") -> Stream:
    items = items or [placeholder_file(call)]
    if template and template[-1] == placeholder and find_program(template[0]).name in _TAKE_MANY_ALIKE:
        return call.run([*template[:-1], *items], stdin=NOTHING)
    commands = ([word.replace(placeholder, item) for word in template] for item in representatives(items))
    return joined([call.run(command, stdin=NOTHING) for command in commands])


def placeholder_file(call: Call) -> str:
    """Stands in when a list is empty now, so that the command is still judged."""
    return call.make_temporary(folder=False)


def only_names_its_operands(argv: Sequence[str]) -> bool:
    """Then there is no need to work out the list, which may take a walk over a big tree."""
    program = find_program(argv[0])
    return program.name == "ls" or (program.operands == ["text"] and not program.handler and not program.subcommands)


def _listed(call: Call, source: Stream, delimiter: str, pattern: re.Pattern[str] = _ITEM) -> list[str]:
    text = UNKNOWN if source is TERMINAL else source.text
    if delimiter:
        items = text.removesuffix(delimiter).split(delimiter) if text.strip() else []
    else:
        if source.is_literal and pattern is _ITEM:
            end = _WELL_QUOTED.match(text).end()  # type: ignore[union-attr]
            # xargs stops at an open quote, unless unknown text after it closes it.
            text = text[:end] + ("" if is_known(text[end:]) else f" {derived_from(text[end:])}")
        items = _items(text, pattern) if "\0" not in text else [derived_from(text)]
    if not source.is_literal:
        call.files.note_listing(items)
    return items


def _items(text: str, pattern: re.Pattern[str] = _ITEM) -> list[str]:
    return [_QUOTING.sub(lambda match: match[match.lastindex or 0], item) for item in pattern.findall(text)]
