"""Python, JavaScript, Perl, Ruby and PHP: code on the command line, on standard input, or in a file just written."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from pai_guard.effects.call import Call
from pai_guard.effects.model import Change
from pai_guard.effects.programs import guard
from pai_guard.effects.roles import apply_option_roles
from pai_guard.effects.stream import OPAQUE, TERMINAL, Stream, joined
from pai_guard.effects.table import known_programs
from pai_guard.shell.marks import FETCHED, UNKNOWN, derived_from

if TYPE_CHECKING:
    from pai_guard.effects.inline.tree import Node
    from pai_guard.effects.inline.values import Value

_STANDARD_INPUT = ("-", "/dev/stdin", "/dev/fd/0")
_MODULE_PROGRAMS = {"django": "django-admin", "pai_guard": "pai-guard"}
_SCRIPT_PROGRAMS = {"setup.py": "setup.py", "manage.py": "django-admin", "console": "symfony-console"}
_FILTERING_ONLY = re.compile(r"\s*(?:s([/|#!])(?:\\.|(?!\1).)*+\1(?:\\.|(?!\1).)*+\1[gimsx]*\s*;?\s*)+", re.DOTALL)


def _parser(language: str) -> "Callable[[str], Node]":
    if language == "python":
        from pai_guard.effects.inline import python

        return python.parse
    if language == "javascript":
        from pai_guard.effects.inline import javascript

        return javascript.parse
    from pai_guard.effects.inline import oneliners

    return partial(oneliners.parse, language)


def _run(
    call: Call,
    language: str,
    code: str,
    argv: Sequence[str] = (),
    names: "Mapping[str, Value] | None" = None,
    prints_result: bool = False,
) -> Stream:
    if not call.code_is_known(code):
        return OPAQUE
    from pai_guard.effects.inline.fold import run_code

    if language == "python":
        guard.python_code(call, code)
    return run_code(call, language, _parser(language), code, argv, names, prints_result)


def _run_operands(call: Call, language: str, argv_start: Sequence[str] = ()) -> Stream:
    """Run the script that the first operand names, or else standard input."""
    script, *rest = call.args.operands or ["-"]
    argv = [*argv_start, script, *rest] if language in ("python", "javascript", "php") else rest
    if script in _STANDARD_INPUT:
        is_idle = call.stdin is TERMINAL or call.args.has("--version", "--test")
        return OPAQUE if is_idle else _run(call, language, call.stdin.text, argv)
    name = os.path.basename(script)
    if name in _SCRIPT_PROGRAMS or (name in known_programs() and (language in ("php", "ruby") or "/.bin/" in script)):
        return call.run([_SCRIPT_PROGRAMS.get(name, name), *rest])
    call.read(script)
    if language == "python":
        guard.python_script(call, script)
    if _is_just_written(call, script):
        code = call.output_of(script).text
        if code.strip() != UNKNOWN or script.startswith("/dev/fd/"):
            return _run(call, language, code, argv)
    for word in rest:
        call.guess(word)
    return OPAQUE


def _is_just_written(call: Call, script: str) -> bool:
    """A script that the command only edits is, like any other in the project, not read."""
    path = call.path(script)
    content = None if call.remote else call.files.content(path)
    return content is not None and (content.is_literal or call.files.is_own(path))


def python(call: Call) -> Stream | None:
    argv = call.argv
    # Everything after the value of -c or -m belongs to the code, even if it looks like an option.
    chosen = next(call.args.given("-c", "-m"), None)
    if chosen is None or not chosen.values:
        return _run_operands(call, "python")
    place = next(place for place, word in enumerate(argv) if place and word.endswith(chosen.value))
    rest = argv[place + 1 :]
    if "-c" in chosen.option.names:
        return _run(call, "python", chosen.value, ["-c", *rest])
    return call.run([_MODULE_PROGRAMS.get(chosen.value, chosen.value), *rest])


def run_javascript(call: Call, code: str, names: "Mapping[str, Value] | None" = None) -> Stream | None:
    """Judge JavaScript or TypeScript that this program evaluates; its operands are the code's arguments."""
    prints = call.args.has("-p", "--print")
    return _run(call, "javascript", code, [call.argv[0], *call.args.operands], names, prints)


def node(call: Call) -> Stream | None:
    apply_option_roles(call)
    if any(module.startswith("dotenv/") for module in call.args.values("-r", "--import")):
        call.load_env_file(".env")
    if task := call.args.value("--run"):
        return call.run(["npm", "run", task, "--", *call.args.operands])
    code = call.args.value("-e")
    if code is None and call.args.has("-p") and call.args.operands:
        code = call.args.operands.pop(0)
    return _run_operands(call, "javascript", call.argv[:1]) if code is None else run_javascript(call, code)


def deno_eval(call: Call) -> Stream | None:
    apply_option_roles(call)
    return run_javascript(call, call.args.operands[0]) if call.args.operands else None


def deno_run(call: Call) -> Stream | None:
    apply_option_roles(call)
    script, *rest = call.args.operands or [""]
    if script.startswith(("http://", "https://")):
        call.code_is_known(FETCHED)
    elif script.startswith("npm:"):
        return call.run([script.removeprefix("npm:"), *rest])
    elif script:
        return _run_operands(call, "javascript", call.argv[:1])
    return None


def php(call: Call) -> Stream | None:
    if (code := call.args.value("-r")) is not None:
        return _run(call, "php", code, ["-", *call.args.operands])
    call.args.operands[:0] = call.args.values("-f")
    return None if call.args.has("-S") else _run_operands(call, "php")


def perl_or_ruby(call: Call) -> Stream | None:
    apply_option_roles(call)
    args = call.args
    if not args.has("-e"):
        return _run_operands(call, call.program)
    code = "\n".join(args.values("-e"))
    output = OPAQUE if _FILTERING_ONLY.fullmatch(code) else _run(call, call.program, code, args.operands)
    if not (args.has("-n", "-p", "-a", "-i") or re.search(r"<>|ARGF", code)):
        return output
    for file in args.operands:
        call.write(file, Change.EDIT) if args.has("-i") else call.read(file)
    return output if args.operands else joined([output, call.stdin.through(derived_from)])


def rails_runner(call: Call) -> Stream | None:
    return _run(call, "ruby", call.args.operands[0]) if call.args.operands else None


def tinker(call: Call) -> Stream | None:
    code = call.args.value("--execute")
    return _run(call, "php", call.stdin.text if code is None else code)


def django_shell(call: Call) -> Stream | None:
    code = call.args.value("-c")
    return _run(call, "python", call.stdin.text if code is None else code)
