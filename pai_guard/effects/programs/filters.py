"""Filters whose output is worked out, because it may go on to `xargs`, a shell or the agent."""

import re
from collections.abc import Callable
from itertools import groupby

from pai_guard.effects.call import Call
from pai_guard.effects.model import Change
from pai_guard.effects.roles import apply_roles, input_of
from pai_guard.effects.stream import Stream
from pai_guard.shell.escapes import decode_escapes
from pai_guard.shell.marks import FETCHED, NAME, SECRET, UNKNOWN, derived_from, is_known

_FIELDS = re.compile(r"(\d{1,6})(-(\d{0,6}))?")
_GLIMPSE = re.compile(r"(1?-)?[1-8]")
"""A secret's first few characters name only its kind."""


def _by_lines(source: Stream, change: Callable[[list[str]], list[str]]) -> Stream:
    def changed(text: str) -> str:
        if FETCHED in text or UNKNOWN in text.split("\n"):
            return derived_from(text)
        return "".join(f"{line}\n" for line in change(text.removesuffix("\n").split("\n") if text else []))

    return source.through(changed)


def _read_all(call: Call) -> Stream:
    for word in call.args.operands:
        call.read(word)
    return input_of(call, call.args.operands)


def cat(call: Call) -> Stream:
    source = _read_all(call)
    return source.through(derived_from) if call.args.has("-n", "-b", "-A", "-e") else source


def tee(call: Call) -> Stream:
    for word in call.args.operands:
        call.write(word, Change.APPEND if call.args.has("-a") else Change.REPLACE, call.stdin)
        if word in ("/dev/stderr", "/dev/tty"):
            call.walker.show(call.stdin)
    return call.stdin


def head_or_tail(call: Call) -> Stream:
    source, args = _read_all(call), call.args
    if args.has("-c"):
        return Stream(NAME) if _GLIMPSE.fullmatch(args.value("-c") or "") else source.through(derived_from)
    count = args.value("-n") or next((word[1:] for word in call.argv if re.fullmatch(r"-\d+", word)), "10")
    if not re.fullmatch(r"[-+]?\d{1,9}", count) or len(args.operands) > 1:
        return source.through(derived_from)
    if call.program == "head":
        part = slice(int(count))
    else:
        part = slice(max(int(count) - 1, 0), None) if count[0] == "+" else slice(-abs(int(count)) or 1 << 30, None)
    # The order of the environment is anybody's guess, so any part of it may hold the secret.
    return _by_lines(source, lambda lines: [*lines[part], *(line for line in lines if SECRET in line)])


def sort(call: Call) -> Stream:
    apply_roles(call)
    args = call.args
    key = _by_numbers if args.has("-n", "-V", "--numeric-sort", "--version-sort") else str

    def ordered(lines: list[str]) -> list[str]:
        return sorted(set(lines) if args.has("-u", "--unique") else lines, key=key, reverse=args.has("-r"))

    return _by_lines(input_of(call, args.operands), ordered)


def _by_numbers(line: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), line)


def uniq(call: Call) -> Stream:
    apply_roles(call)
    source = input_of(call, call.args.operands[:1])
    return (
        source.through(derived_from)
        if call.args.has("-c")
        else _by_lines(source, lambda lines: [line for line, _ in groupby(lines)])
    )


def cut(call: Call) -> Stream:
    apply_roles(call)
    source, delimiter = input_of(call, call.args.operands), call.args.value("-d") or "\t"
    if _GLIMPSE.fullmatch(call.args.value("-c", "-b") or ""):
        return Stream(f"{NAME}\n")
    fields = _FIELDS.fullmatch(call.args.value("-f") or "")
    if not fields or not is_known(delimiter) or call.args.has("--complement"):
        return source.through(derived_from)
    part = slice(int(fields[1]) - 1, int(fields[3] or 1 << 30) if fields[2] else int(fields[1]))

    def kept(line: str) -> str:
        return delimiter.join(line.split(delimiter)[part]) if delimiter in line else line

    return _by_lines(source, lambda lines: [kept(line) for line in lines])


def tr(call: Call) -> Stream:
    sets = [decode_escapes(word) for word in call.args.operands]
    is_simple = all(is_known(each) and not re.search(r".-.|\[:", each) for each in sets) and not call.args.has(
        "-c", "-s"
    )
    if is_simple and len(sets) == 1 and call.args.has("-d"):
        return call.stdin.through(lambda text: text.translate(dict.fromkeys(map(ord, sets[0]))))
    if is_simple and len(sets) == 2 and sets[1]:
        table = str.maketrans(sets[0], sets[1].ljust(len(sets[0]), sets[1][-1])[: len(sets[0])])
        return call.stdin.through(lambda text: text.translate(table))
    return call.stdin.through(lambda text: text if text.strip() == NAME else derived_from(text))


def decode(call: Call) -> Stream:
    apply_roles(call)
    source = input_of(call, call.args.operands[:1])
    mark = FETCHED if call.args.has("-d") else UNKNOWN
    return source.through(lambda text: SECRET if SECRET in text else mark)
