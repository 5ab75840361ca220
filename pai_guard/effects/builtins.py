"""The builtins that change the shell itself: its folder, variables, options and course."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from pai_guard.effects import launch
from pai_guard.effects.loops import MOST_TURNS, representatives
from pai_guard.effects.options import Arguments, parse_arguments
from pai_guard.effects.printing import formatted, variable_listing
from pai_guard.effects.scope import ShellScope
from pai_guard.effects.state import Outcome, decided, gathered, undecided
from pai_guard.effects.stream import TERMINAL, Input, Stream
from pai_guard.effects.table import find_program
from pai_guard.errors import ParseError
from pai_guard.shell.expansion import separator
from pai_guard.shell.marks import NAME, UNKNOWN, derived_from, is_open, known_prefix
from pai_guard.shell.parser import parse
from pai_guard.shell.patterns import unescape
from pai_guard.shell.syntax import Assignment

if TYPE_CHECKING:
    from pai_guard.effects.walk import Walker

DECLARERS = frozenset({"declare", "export", "local", "readonly", "typeset"})
_OPTION_LETTERS = {"a": "allexport", "e": "errexit", "f": "noglob"}
_DEEPEST_FOLDER = 48
_FOLDER_STACK = "folder stack"


def _arguments(argv: list[str]) -> Arguments:
    return parse_arguments(argv[1:], find_program(argv[0]))


def declare(walker: Walker, scope: ShellScope, argv: list[str], assignments: list[Assignment]) -> Outcome:
    flags = "".join(word[1:] for word in argv[1:] if word.startswith("-"))
    names = [word for word in argv[1:] if not word.startswith(("-", "+"))]
    export = (argv[0] == "export" and "n" not in flags) or "x" in flags
    if "f" in flags.lower():
        return undecided(scope.state.exporting({f"{name}()": "" for name in names if export}))
    if "p" in flags or not (names or assignments or argv[0] == "local"):
        walker.print(variable_listing(walker, scope.state, only_exported=export, names=names))
        return undecided(scope.state)
    hidden = scope.state.hidden if argv[0] not in ("export", "readonly") and "g" not in flags else None
    declared: dict[str, tuple[str, ...] | None] = {
        assignment.name: scope.assigned_values(assignment) for assignment in assignments
    }
    for name, equals, value in (word.partition("=") for word in names):
        if equals:
            declared[name] = (value,)
        elif hidden is not None and name not in hidden:
            declared[name] = None
        elif (values := scope.values(name)) or scope.state.variable(name):
            declared[name] = values
    is_followed = argv[0] == "export" or not set(flags) & set("inlu")
    for name, values in declared.items():
        if hidden is not None:
            scope.spend(0, len(scope.state.hidden or ()) // 100)
            scope.state = scope.state.with_local(name)
        scope.set(name, values if is_followed else (NAME if "i" in flags else UNKNOWN,), export)
    return undecided(scope.state)


def _change_folder(walker: Walker, scope: ShellScope, argv: list[str]) -> Outcome:
    before, args = scope.state, _arguments(argv)
    here, stack = (scope.values("PWD") or (before.cwd,))[0], scope.values(_FOLDER_STACK) or ()
    if argv[0] == "popd":
        target = stack[-1] if stack else UNKNOWN
    else:
        word = args.operands[0] if args.operands else None
        target = word if word is not None and word != "-" else scope.home(word or "") or "."
    if argv[0] != "cd":
        scope.set(_FOLDER_STACK, stack[:-1] if argv[0] == "popd" else (*stack, here))
    scope.assign("OLDPWD", here)
    named = target if is_open(target[:1]) else os.path.join(before.cwd if args.has("-P") else here, target)
    named = named if is_open(named) or args.has("-P") else os.path.normpath(named)
    if named.count("/") > _DEEPEST_FOLDER and not walker.machine.kind(named):
        named = UNKNOWN  # Or a long run of `cd` would take ever longer.
    folder = named if before.remote else walker.files.resolve(before.cwd, named)
    after = scope.state.in_folder(folder, folder if args.has("-P") else named)
    is_there = not before.remote and walker.files.kind(folder) == "folder"
    return Outcome([after], [before.supposed() if is_there else before])


def _set(walker: Walker, scope: ShellScope, argv: list[str]) -> Outcome:
    if len(argv) == 1:
        walker.print(variable_listing(walker, scope.state, only_exported=False))
    options, words = set(scope.state.options), argv[1:]
    while words and words[0][:1] in ("-", "+") and words[0] != "--":
        word = words.pop(0)
        names = {_OPTION_LETTERS.get(letter, "") for letter in word} | (
            {words.pop(0)} if "o" in word and words else set()
        )
        options = options | names if word[0] == "-" else options - names
    if words:
        scope.set("@", tuple(words[words[0] == "--" :]))
    return decided(scope.state._replace(options=frozenset(options)), True, still_judge_other=True)


def _shopt(walker: Walker, scope: ShellScope, argv: list[str]) -> Outcome:
    args, options = _arguments(argv), scope.state.options
    if args.has("-s", "-u"):
        options = options.union(args.operands) if args.has("-s") else options.difference(args.operands)
    return undecided(scope.state._replace(options=options))


def _shift(walker: Walker, scope: ShellScope, argv: list[str]) -> Outcome:
    arguments, count = scope.values("@") or (), argv[1] if len(argv) > 1 else "1"
    is_sure = count.isdecimal() and len(count) < 9 and not any(map(is_open, arguments[: int(count)]))
    if is_sure and int(count) > len(arguments):
        return decided(scope.state, False, still_judge_other=True)
    scope.spend(len(arguments), 0)
    scope.set("@", arguments[int(count) :] if is_sure else (UNKNOWN,) if arguments else ())
    return undecided(scope.state)


def _unset(walker: Walker, scope: ShellScope, argv: list[str]) -> Outcome:
    args = _arguments(argv)
    if args.has("-f") or argv[0] == "unalias":
        functions = {name: body for name, body in scope.state.functions.items() if name not in args.operands}
        return undecided(scope.state._replace(functions=functions))
    for name, bracket, _ in (word.partition("[") for word in args.operands):
        scope.set(name, (*(scope.values(name) or ()), UNKNOWN) if bracket else None)
    return undecided(scope.state)


def _read(walker: Walker, scope: ShellScope, argv: list[str]) -> Outcome:
    args, stdin = _arguments(argv), walker.frame.stdin
    delimiter = _delimiter(args)
    is_followed = not args.has("-u", "-n", "-N") and (stdin.position or stdin.rest is not TERMINAL)
    if is_followed and not stdin.position and stdin.rest.text.count(delimiter) > MOST_TURNS:
        stdin.restart(Stream(delimiter.join(representatives(stdin.rest.text.split(delimiter)))))
    is_first = not stdin.position
    line = _next_line(stdin, delimiter, args.has("-r")) if is_followed else UNKNOWN
    is_whole = bool(line and line.endswith(delimiter))
    line = line and line.removesuffix(delimiter)
    names = args.operands or ["REPLY"]
    if line and not stdin.is_literal:
        walker.files.note_listing([line])
    line = line if args.has("-r") else line and unescape(line)
    if array := args.value("-a"):
        scope.set(array, tuple(_fields(scope, line or "", 0)))
    else:
        fields = _fields(scope, line or "", len(names))
        filler = derived_from(line) if line and is_open(line) else ""
        for name, value in zip(names, fields + [filler] * len(names), strict=False):
            scope.assign(name, value)
    if line is None and is_first:
        scope.assign(names[0], walker.files.make_temporary(folder=False))
        return Outcome([scope.state.supposed()], [scope.state])
    # A last line without its end makes `read` fail, but the guard's idea of a file may lack only that.
    return decided(scope.state, None if line and (is_open(line) or not is_whole) else line is not None)


def _delimiter(args: Arguments) -> str:
    """An empty -d means NUL."""
    chosen = args.value("-d")
    return "\n" if chosen is None else (chosen or "\0")[0]


def _next_line(stdin: Input, delimiter: str, is_raw: bool) -> str | None:
    """Without -r, a backslash at a line's end continues it."""
    pieces: list[str] = []
    while (line := stdin.next_line(delimiter)) is not None:
        backslashes = len(line) - 1 - len(line[:-1].rstrip("\\"))
        if is_raw or not line.endswith("\n") or backslashes % 2 == 0:
            return "".join([*pieces, line])
        pieces.append(line[:-2])
    return "".join(pieces) if pieces else None


def _fields(scope: ShellScope, line: str, most: int) -> list[str]:
    """Split at IFS, into at most `most` fields if that is not 0."""
    line = line.strip("".join(set((scope.values("IFS") or (" \t\n",))[0]) & set(" \t\n")))
    if most != 1 and is_open(line):
        line = known_prefix(line) + derived_from(line)  # Nobody knows in which field the text after a mark lands.
    fields = [line] if most == 1 else separator(scope).split(line, max(most - 1, 0))[::2]
    return fields if fields[-1] else fields[:-1]


def _mapfile(walker: Walker, scope: ShellScope, argv: list[str]) -> Outcome:
    args, stream = _arguments(argv), walker.frame.stdin.rest
    delimiter = _delimiter(args)
    text = UNKNOWN if stream is TERMINAL else stream.text
    lines = text.removesuffix(delimiter).split(delimiter) if text else []
    scope.spend(0, len(lines))
    if not stream.is_literal:
        walker.files.note_listing(lines)
    scope.set((args.operands or ["MAPFILE"])[0], tuple(lines))
    return undecided(scope.state)


def _getopts(walker: Walker, scope: ShellScope, argv: list[str]) -> Outcome:
    """Each option that the script was given is a possible turn of the loop."""
    arguments = argv[3:] or scope.values("@") or ()
    letters = {letter for word in arguments if word.startswith("-") for letter in word[1:]}
    letters |= {UNKNOWN for word in arguments if is_open(word[:1])}
    scope.assign("OPTIND", NAME if letters else "1")
    scope.assign("OPTARG", UNKNOWN)
    name = argv[2] if len(argv) > 2 else ""
    return Outcome([walker.environment.assigned(scope.state, name, (each,)) for each in sorted(letters)], [scope.state])


def _let(walker: Walker, scope: ShellScope, argv: list[str]) -> Outcome:
    scope.expander.calculate(" ".join(argv[1:]))
    return undecided(scope.state)


def _printf(walker: Walker, scope: ShellScope, argv: list[str]) -> Outcome:
    args = _arguments(argv)
    if name := args.value("-v"):
        scope.assign(name, formatted(args.operands))
    else:
        walker.print(Stream(formatted(args.operands)))
    return undecided(scope.state)


def _eval(walker: Walker, scope: ShellScope, argv: list[str]) -> Outcome:
    return walker.evaluate(" ".join(argv[1 + (argv[1:2] == ["--"]) :]), scope.state)


def _source(walker: Walker, scope: ShellScope, argv: list[str]) -> Outcome:
    words, before = argv[1 + (argv[1:2] == ["--"]) :], scope.state
    code = launch.script_text(walker, before, words[0], walker.frame.stdin.rest) if words else None
    if code is None:
        return undecided(before)
    own = {"BASH_SOURCE": words[:1]} | ({"@": words[1:]} if words[1:] else {})
    for name, values in own.items():
        scope.set(name, tuple(values))
    jumps = walker.catching("return")
    with walker.inside(jumps=jumps):
        outcome = gathered([walker.evaluate(code, scope.state), *jumps["return"]])
    return undecided(*(state.restoring(own, before) for state in outcome.states))


def _trap(walker: Walker, scope: ShellScope, argv: list[str]) -> Outcome:
    """Traps pile up: one that is replaced or removed could have fired before then."""
    operands, traps = _arguments(argv).operands, scope.state.traps
    if len(operands) > 1 and operands[0] not in ("", "-", *traps):
        traps = (*traps, operands[0])
    return undecided(scope.state._replace(traps=traps))


def _alias(walker: Walker, scope: ShellScope, argv: list[str]) -> Outcome:
    functions = dict(scope.state.functions)
    for name, equals, code in (word.partition("=") for word in argv[1:]):
        try:
            functions |= {name: parse(f'{code} "$@"')} if equals else {}
        except ParseError:
            continue
    return undecided(scope.state._replace(functions=functions))


def _jump(walker: Walker, scope: ShellScope, argv: list[str]) -> Outcome:
    name, frame = argv[0], walker.frame
    number = int(argv[1][:9]) if len(argv) > 1 and argv[1].isdecimal() else None
    catchers = [jumps[name] for jumps in (frame.jumps, *frame.outer_jumps[::-1]) if name in jumps]
    if not catchers:
        return undecided(scope.state)
    if name in ("break", "continue"):
        catchers[: number or 1][-1].append(undecided(scope.state))
    else:
        catchers[0].append(decided(scope.state, None if number is None else not number, still_judge_other=True))
    return undecided()


BUILTINS: dict[str, Callable[[Walker, ShellScope, list[str]], Outcome]] = {
    **dict.fromkeys(("cd", "pushd", "popd"), _change_folder),
    **dict.fromkeys(("exit", "return", "break", "continue"), _jump),
    **dict.fromkeys(("source", "."), _source),
    **dict.fromkeys(("mapfile", "readarray"), _mapfile),
    **dict.fromkeys(("unset", "unalias"), _unset),
    "alias": _alias,
    "eval": _eval,
    "getopts": _getopts,
    "let": _let,
    "printf": _printf,
    "read": _read,
    "set": _set,
    "shift": _shift,
    "shopt": _shopt,
    "trap": _trap,
}
