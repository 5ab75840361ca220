"""Programs whose output is names, which scripts go on to use as paths."""

import os

from pai_guard.effects.call import Call
from pai_guard.effects.stream import OPAQUE, Stream
from pai_guard.shell.marks import NAME, UNKNOWN, derived_from, is_open


def _lines(items: list[str]) -> str:
    return "".join(f"{item}\n" for item in items)


def ls(call: Call) -> Stream:
    def listing(word: str) -> list[str]:
        path = call.path(word)
        if is_open(path):
            return [UNKNOWN]
        if call.args.has("-d") or call.files.kind(path) != "folder":
            return [word] if call.files.kind(path) else []
        return [name for name in call.files.names_in(path) if name[0] != "." or call.args.has("-a", "-A")]

    if call.remote or call.args.has("-l", "-R", "-s", "-i", "-F", "-m"):
        return OPAQUE
    words = call.args.operands or ["."]

    def text() -> str:
        names = [name for word in words for name in listing(word)]
        if call.args.has("-t"):
            folder = words[0] if names != words and len(words) == 1 else ""
            names.sort(key=lambda name: -_modified(call.path(os.path.join(folder, name))))
        return _lines(names[::-1] if call.args.has("-r") else names)

    return Stream(text)


def _modified(path: str) -> float:
    return os.path.getmtime(path) if os.path.exists(path) else float("inf")


def basename(call: Call) -> Stream:
    words, suffix = call.args.operands, call.args.value("-s") or ""
    if not call.args.has("-a", "-s"):
        words, suffix = words[:1], "".join(words[1:2])
    names = [os.path.basename(word.rstrip("/")) or word[:1] for word in words]
    return Stream(_lines([name.removesuffix(suffix) or name for name in names]))


def dirname(call: Call) -> Stream:
    def parent(word: str) -> str:
        folder, name = os.path.split(word.rstrip("/") or word[:1])
        return derived_from(word) if is_open(name) and not folder else folder or "."

    return Stream(_lines([parent(word) for word in call.args.operands]))


def realpath(call: Call) -> Stream:
    if call.remote or call.args.has("--relative-to", "--relative-base"):
        return OPAQUE
    return Stream(_lines([call.path(word) for word in call.args.operands]))


def date(call: Call) -> Stream:
    template = next((word for word in call.args.operands if word.startswith("+")), "")
    is_one_word = (template and not set(template) & set("/ Dcxr")) or call.args.has("-I")
    return Stream(f"{NAME}\n" if is_one_word else f"{NAME} {NAME}\n")


def seq(call: Call) -> Stream:
    return OPAQUE if call.args.has("-f") else Stream(f"{NAME}\n")
