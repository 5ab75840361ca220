"""Deleting, making and changing files in place."""

import os
import re

from pai_guard.effects.call import Call
from pai_guard.effects.model import Change
from pai_guard.effects.stream import NOTHING, Stream
from pai_guard.shell.marks import is_known
from pai_guard.shell.patterns import has_wildcards

_DASHED_MODE = re.compile(r"-[rwxXst]+")
_TIGHTENING = re.compile(r"0?[0-7]00|(u[-+=][rwxX]*|[goa]*-[rwxXst]+|[go]+=|[ugoa]*\+[xX])(,|$)")
_TEMPLATE_LETTERS = re.compile(r"X{3,}(?!.*XXX)")


def remove(call: Call) -> Stream:
    for word in call.args.operands:
        call.delete(word, call.args.has("-r"))
    return NOTHING


def remove_globs(call: Call) -> Stream:
    for folder in call.args.values("--cwd"):
        call.change_folder(folder)
    for word in call.args.operands:
        for path in (call.glob(word) if has_wildcards(word) else [word]) if not word.startswith("!") else ():
            call.delete(path, recursive=True)
    return NOTHING


def trash(call: Call) -> Stream:
    """The desktop's trash keeps what it is given, so this is a move."""
    for word in call.args.operands:
        call.move(word, f"{call.make_temporary()}/{os.path.basename(word.rstrip('/'))}")
    return NOTHING


def shred(call: Call) -> Stream:
    for word in call.args.operands:
        call.write(word, Change.EMPTY)
        if call.args.has("-u") or call.argv[0].endswith("srm"):
            call.delete(word, call.args.has("-r"))
    return NOTHING


def mktemp(call: Call) -> Stream:
    args = call.args
    template = args.operands[-1] if args.operands else ""
    folder = args.value("-p") or next((given.value for given in args.given("--tmpdir")), "")
    if not folder and (not template or args.has("-t", "--tmpdir")):
        folder = call.variable("TMPDIR") or "/tmp"
    prefix, *suffix = _TEMPLATE_LETTERS.split(template or "tmp.")
    start = call.files.resolve(call.cwd, os.path.join(folder, prefix + "-"), follow=False)[:-1]
    path = call.files.make_temporary(start, "".join(suffix) + (args.value("--suffix") or ""), args.has("-d"))
    return Stream(path + "\n")


def truncate(call: Call) -> Stream:
    size = call.args.value("-s") or ""
    for word in call.args.operands:
        call.write(word, Change.EMPTY if re.fullmatch("<?0+[a-zA-Z]*", size) else Change.EDIT)
    return NOTHING


def chmod(call: Call) -> Stream:
    dashed = [word for word in call.argv[1:] if _DASHED_MODE.fullmatch(word)]
    words = call.args.operands
    mode, files = (
        ("".join(dashed[:1]), words) if dashed or call.args.has("--reference") else ("".join(words[:1]), words[1:])
    )
    tightens = bool(mode) and not _TIGHTENING.sub("", mode)
    return _change_mode(call, files, tightens)


def chown(call: Call) -> Stream:
    words = call.args.operands
    owner = "".join(words[:1]).partition(":")[0]
    is_to_self = not is_known(owner) or owner == call.variable("USER")
    return _change_mode(call, words[not call.args.has("--reference") :], is_to_self or call.args.has("-R"))


def _change_mode(call: Call, files: list[str], tightens: bool) -> Stream:
    for word in files:
        call.write(word, Change.TIGHTEN if tightens else Change.MODE, recursive=call.args.has("-R"))
    return NOTHING


def dd(call: Call) -> Stream:
    settings = dict(word.split("=", 1) for word in call.args.operands if "=" in word)
    call.read(settings.get("if", ""))
    content = call.output_of(settings.get("if", "-"))
    if settings.get("of", "/dev/stdout") == "/dev/stdout":
        return content
    call.write(settings["of"], Change.EDIT if "notrunc" in settings.get("conv", "") else Change.REPLACE, content)
    return NOTHING
