"""Shells, and the programs that print or set up what a shell knows."""

import re
import shlex
import shutil
from dataclasses import replace
from itertools import takewhile

from pai_guard.effects.call import Call
from pai_guard.effects.launch import script_text
from pai_guard.effects.options import parse_arguments
from pai_guard.effects.printing import formatted, variable_listing
from pai_guard.effects.roles import apply_option_roles
from pai_guard.effects.state import Variable
from pai_guard.effects.stream import NOTHING, OPAQUE, TERMINAL, Stream
from pai_guard.shell.escapes import decode_escapes
from pai_guard.shell.marks import NAME, is_known

_SWITCHES_OFF = re.compile(r"\+[a-zA-Z]+")
_ECHO_OPTIONS = re.compile("-[neE]+")


def shell(call: Call) -> Stream:
    args = call.args
    while args.operands and args.dashes is None and _SWITCHES_OFF.fullmatch(args.operands[0]):
        # The option parser takes `+nx` for the script, but more options may follow it.
        skipped = 1 + args.operands[0].lower().count("o")
        rest = parse_arguments(args.operands[skipped:], call.entry)
        switches = parse_arguments(["-c"] if "c" in args.operands[0] else [], call.entry)
        args = replace(rest, options=args.options + switches.options + rest.options)
    operands = args.operands
    options = frozenset([*args.values("-o", "-O"), *(["errexit"] if args.has("-e") else [])])
    stdin = call.stdin
    code: str | None
    if args.has("-c"):
        code, arguments = "".join(operands[:1]), operands[1:]
    elif operands and operands[0] != "-" and not args.has("-s"):
        code, arguments = script_text(call.walker, call.state, operands[0], stdin), operands
    else:
        code, arguments, stdin = stdin.text, [call.program, *operands[operands[:1] == ["-"] :]], NOTHING
    if code is None or (not args.has("-c") and not operands and call.stdin is TERMINAL):
        for word in operands[1:]:
            call.guess(word)
        return OPAQUE
    return call.walker.start_shell(code, arguments, call.state, stdin, options)


def env(call: Call) -> Stream:
    apply_option_roles(call)
    if call.args.has("-i"):
        call.state = call.state._replace(recent={}, older={}, inherits_environment=False)
    call.state = call.state.with_variables({name: Variable(None) for name in call.args.values("-u")})
    try:
        words = [*shlex.split(call.args.value("-S") or ""), *call.args.operands]
    except ValueError:
        return NOTHING
    settings = list(takewhile(lambda word: "=" in word, words))
    call.state = call.state.exporting(dict(word.split("=", 1) for word in settings))
    return call.run(words[len(settings) :]) if words[len(settings) :] else variable_listing(call.walker, call.state)


def printenv(call: Call) -> Stream:
    if not call.args.operands:
        return variable_listing(call.walker, call.state)
    unset = call.walker.environment.unset_value
    return Stream("".join(f"{call.variable(name) or unset(call.state, name)}\n" for name in call.args.operands))


def echo(call: Call) -> Stream:
    words, options = list(call.argv[1:]), ""
    while words and _ECHO_OPTIONS.fullmatch(words[0]):
        options += words.pop(0)
    text = " ".join(words) + ("" if "n" in options else "\n")
    return Stream(decode_escapes(text, like_echo=True) if options.rfind("e") > options.rfind("E") else text)


def printf(call: Call) -> Stream:
    return Stream(formatted(call.args.operands))


def pwd(call: Call) -> Stream:
    return Stream(f"{call.cwd if call.args.has('-P') else call.variable('PWD')}\n")


def command(call: Call) -> Stream:
    return which(call) if call.args.has("-v", "-V") else call.run(call.args.operands)


def which(call: Call) -> Stream:
    def place(name: str) -> str:
        found = shutil.which(name, path=call.variable("PATH") or "") if is_known(name) and not call.remote else None
        return f"{found or f'/{NAME}/bin/{name}'}\n"

    return Stream(lambda: "".join(map(place, call.args.operands)))
