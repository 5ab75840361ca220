"""One-liners in Lua, R, Julia, AppleScript and Expect: only calls whose argument is written out are followed."""

import re

from pai_guard.effects.call import Call
from pai_guard.effects.roles import apply_roles
from pai_guard.effects.stream import Stream

_STRING = r"""(?P<quote>["'`])(?P<text>(?:\\.|(?!(?P=quote)).)*+)(?P=quote)"""
_RECURSIVE = r"(?=[^()]*\brecursive\s*=\s*(?:T|true))"
_CALLS = {
    "lua": {"shell": r"os\.execute|io\.popen", "read": r"io\.lines|io\.open", "delete": r"os\.remove"},
    "Rscript": {"shell": "system", "read": r"readLines|read\.\w+", "delete": r"unlink|file\.remove"},
    "julia": {"shell": "run", "read": "read|readlines|readchomp", "delete": "rm"},
    "osascript": {"shell": "do shell script|do script"},
    "expect": {"shell": "system"},
}
_SPAWN = re.compile(r"(?:^|[;\n])\s*(?:spawn|exec) +([^;\n]+)")


def one_liner(call: Call) -> Stream | None:
    code = "\n".join(call.args.values("-e"))
    for verb, names in _CALLS[call.program].items():
        # A string that follows no such call is matched too, so that its words are passed over.
        for found in re.finditer(rf"(?P<call>\b(?:{names})\s*\(?\s*)?{_STRING}(?P<tree>{_RECURSIVE})?", code):
            if found["call"]:
                _act(call, verb, re.sub(r"""\\(["'\\])""", r"\1", found["text"]), found["tree"] is not None)
    for command in _SPAWN.findall(code) if call.program == "expect" else ():
        call.run(command.split())
    return apply_roles(call)


def _act(call: Call, verb: str, text: str, recursive: bool) -> None:
    if verb == "shell":
        call.run_shell(text)
        return
    path = call.machine.home + text[1:] if text.startswith("~/") else text
    call.read(path) if verb == "read" else call.delete(path, recursive)
