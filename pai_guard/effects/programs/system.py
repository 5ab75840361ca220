"""Disk and process tools."""

import re

from pai_guard.effects.call import Call
from pai_guard.effects.files import is_device
from pai_guard.effects.options import parse_arguments
from pai_guard.effects.stream import TERMINAL
from pai_guard.shell.marks import is_open

_ANY_PROCESS = re.compile(r"\^?(\.[*+]?)?\$?")
_SIGNAL = re.compile(r"-[A-Z]{3,}\d?")
_NARROWING = ("--pgroup", "--parent", "--session", "--terminal", "--pidfile")


def disk_tool(call: Call) -> None:
    """Its rules apply unless it works on an image file."""
    operands = call.args.operands
    call.run_effect.inert = not any(
        is_open(word[:1]) or is_device(word) or is_device(call.path(word)) for word in operands
    )
    for word in operands:
        call.guess(word)


def kill(call: Call) -> None:
    words = list(call.argv[1:])
    signal = "TERM"
    if words[:1] in (["-s"], ["-n"], ["--signal"]):
        signal, words = "".join(words[1:2]), words[2:]
    elif words and words[0].startswith("-") and words[0] != "--":
        signal = words.pop(0)[1:]
    if signal in ("0", "l", "L"):
        return
    if "-1" in words:
        call.hazard("system.kill-all")
    elif "1" in words and not call.remote and signal.removeprefix("SIG") not in ("1", "HUP"):
        call.hazard("system.kill-init")


def kill_by_name(call: Call) -> None:
    # A signal's name, as in `-STOP`, is no cluster of options.
    args = parse_arguments([word for word in call.argv[1:] if not _SIGNAL.fullmatch(word)], call.entry)
    takes_all = any(map(_ANY_PROCESS.fullmatch, args.operands)) if args.operands else args.has("--user")
    is_inverted = call.argv[0].endswith("pkill") and args.has("--inverse")
    if (takes_all or is_inverted) and not args.has("-0", *_NARROWING):
        call.hazard("system.kill-all")


def crontab(call: Call) -> None:
    """A new table replaces the old one, which is kept only if it comes from `crontab -l`."""
    if call.args.has("-l", "-e", "-r"):
        return
    file = next(iter(call.args.operands), "-")
    call.read(file)
    source = call.output_of(file)
    if source is not TERMINAL and (file == "/dev/null" or (file == "-" and not is_open(source.text))):
        call.hazard("system.crontab-replace")
