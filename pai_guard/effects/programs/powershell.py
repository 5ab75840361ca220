"""One-liners for PowerShell and cmd.exe: the commands that delete or print files, and the programs that they start."""

import re

from pai_guard.effects.call import Call
from pai_guard.effects.stream import OPAQUE, Stream, joined
from pai_guard.shell.marks import FETCHED, UNKNOWN
from pai_guard.shell.patterns import has_wildcards

_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|[;|&\n{}()]|[^\s;|&{}(),]+""")
_VARIABLE = re.compile(r"\$(?:env:)?(\w+)")
_DELETES = ("remove-item", "ri", "rm", "del", "erase", "rd", "rmdir")
_PRINTS = ("get-content", "gc", "type")
_TAKE_A_VALUE = ("-erroraction", "-ea", "-exclude", "-include", "-filter", "-encoding", "-tail", "-totalcount")


def powershell(call: Call) -> Stream:
    for place, word in enumerate(map(str.lower, call.argv)):
        if len(word) > 1 and "-command".startswith(word):
            code = " ".join(call.argv[place + 1 :])
            return _run(call, call.stdin.text if code == "-" else code)
        if word in ("-e", "-ec") or word.startswith("-enc"):
            call.code_is_known(FETCHED)
    return OPAQUE


def cmd(call: Call) -> Stream:
    if "".join(call.argv[1:2]).lower() != "/c":
        return OPAQUE
    switches = {"/s": "-Recurse", "/q": "", "/f": ""}
    return _run(call, " ".join(switches.get(word.lower(), word) for word in " ".join(call.argv[2:]).split()))


def _run(call: Call, code: str) -> Stream:
    statements: list[list[str]] = [[]]
    for token in _TOKEN.findall(code) if call.code_is_known(code) else ():
        if token in ";|&\n{}()":
            statements.append([])
        else:
            statements[-1].append(_word(call, token))
    return joined([_statement(call, words) for words in statements if words])


def _word(call: Call, token: str) -> str:
    if token[0] == "'":
        return token[1:-1]
    text = re.sub(r"^~", "$HOME", token.strip('"').replace("\\", "/"))
    return _VARIABLE.sub(lambda name: call.variable(name[1]) or UNKNOWN, text)


def _statement(call: Call, words: list[str]) -> Stream:
    name, lowered = words[0].lower(), [word.lower() for word in words]
    if name in ("iex", "invoke-expression"):
        call.code_is_known(UNKNOWN)
    if name not in (*_DELETES, *_PRINTS):
        return call.run(words)
    given = [
        word
        for before, word in zip(lowered, words[1:], strict=False)
        if word[:1] != "-" and before not in _TAKE_A_VALUE
    ]
    for word in given or [UNKNOWN]:
        for path in call.glob(word) if has_wildcards(word) else [word]:
            call.read(path) if name in _PRINTS else call.delete(path, any(each[:2] == "-r" for each in lowered))
    return OPAQUE
