"""`git apply`."""

import re

from pai_guard.effects.call import Call
from pai_guard.effects.model import Change
from pai_guard.effects.programs.git.context import Git
from pai_guard.effects.programs.git.pending import Work, judge_discard

_FILES = re.compile(r"^--- ([^\t\r\n]+).*\n\+\+\+ ([^\t\r\n]+)|^rename from (.+)\nrename to (.+)", re.MULTILINE)


def apply(call: Call) -> None:
    git, args = Git(call), call.args
    for word in args.operands or ["-"]:
        call.read(word)
        if args.has("--cached") or (args.has("--check") and not args.has("--apply")):
            continue
        patch = call.output_of(word)
        if args.has("-R") and word == "-" and patch in git.memory.diffs:
            judge_discard(git, git.memory.diffs[patch], Work.UNSTAGED)
        for old, new, renamed_from, renamed_to in _FILES.findall(patch.text):
            names = (renamed_from, renamed_to) if renamed_from else (_stripped(call, old), _stripped(call, new))
            before, after = names[::-1] if args.has("-R") else names
            if after:
                call.write(f"{git.root}/{after}", Change.EDIT)
            if before and before != after and (renamed_from or not after):
                call.delete(f"{git.root}/{before}")


def _stripped(call: Call, name: str) -> str:
    levels = call.args.value("-p") or "1"
    path = name.strip('"').split("/", int(levels) if levels.isdecimal() else 1)[-1]
    return "" if name == "/dev/null" else f"{call.args.value('--directory') or '.'}/{path}"
