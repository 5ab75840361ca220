"""tmux and screen: the commands that they start, and those typed into their windows."""

import re
from itertools import groupby

from pai_guard.effects.call import Call
from pai_guard.effects.options import parse_arguments
from pai_guard.effects.programs.tasks import is_doubt, overlooking
from pai_guard.effects.roles import apply_option_roles
from pai_guard.effects.stream import TERMINAL, Stream
from pai_guard.effects.table import Program

_STARTS = re.compile(
    r"new(-s\w*|-w\w*|w)?|split(-w\w*|w)?|respawn(-?[pw]\w*)|run(-shell)?|(display-)?popup|pipe(-pane|p)"
)
_STARTING = Program("", {"style": "ordered", "options": "-c= -e= -F= -l= -n= -p= -s= -t= -x= -y= -w= -T="})
_TYPING = Program("", {"style": "ordered", "options": "-t= -N= -c= -b="})
_KEYS = {"Enter": "\n", "C-m": "\n", "C-j": "\n", "KPEnter": "\n", "ENTER": "\n", "Space": " ", "Escape": ""}
_SENTENCE = re.compile(r"\s*(?:[A-Z][\w'-]*[:,]? +[\w`]|/[\w:-]+(?: |$)|\$[\w-]+ )")


def tmux(call: Call) -> None:
    apply_option_roles(call)
    commands = [list(words) for is_gap, words in groupby(call.args.operands, ";".__eq__) if not is_gap]
    for name, *words in commands:
        if _STARTS.fullmatch(name):
            args = parse_arguments(words, _STARTING)
            folder = args.value("-c") or ""
            if len(args.operands) == 1:
                call.run_shell(args.operands[0], cwd=folder, stdin=TERMINAL)
            else:
                call.run(args.operands, cwd=folder, stdin=TERMINAL)
        elif name in ("send-keys", "send"):
            keys = parse_arguments(words, _TYPING).operands
            _type(call, "".join(_KEYS.get(key, "\n" if re.fullmatch("[CM]-.", key) else key) for key in keys))
        elif name in ("load-buffer", "loadb"):
            for file in parse_arguments(words, _TYPING).operands:
                call.read(file)


def screen(call: Call) -> Stream | None:
    operands = call.args.operands
    if not call.args.has("-X"):
        return None if call.args.has("-r", "-x", "-ls", "-list", "-wipe") else call.run(operands)
    if operands[:1] == ["stuff"]:
        _type(call, re.sub(r"\\[nr]|\^M|\\015|\r", "\n", "".join(operands[1:])))
    elif operands[:1] in (["exec"], ["screen"]):
        call.run(operands[1:])
    return None


def _type(call: Call, text: str) -> None:
    """The window may hold a shell or another program, such as an agent that is sent a sentence."""
    if not _SENTENCE.match(text):
        with overlooking(call, is_doubt):
            call.run_shell(text, stdin=TERMINAL)
