"""sed, GNU and BSD."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pai_guard.effects.call import Call
from pai_guard.effects.model import Change
from pai_guard.effects.programs.editors import filtered, read_input
from pai_guard.effects.stream import NOTHING, Stream, joined
from pai_guard.limits import FILE_BYTES, REGEX_SECONDS
from pai_guard.shell.marks import FETCHED, UNKNOWN
from pai_guard.shell.patterns import from_posix

_ADDRESS = r"(?:[\d$~+\ufdd0-\ufdd3]+|/(?:\\.|[^/\\\n])*+/[IM]*|\\(?P<mark>.)(?:\\.|(?!(?P=mark)).)*(?P=mark))"
_COMMAND = re.compile(rf"[\s;]*+(?P<address>(?:{_ADDRESS}|[,!\s])*)(?P<letter>\S)")
_TWO_PARTS = re.compile(r"(.)((?:\\[\s\S]|\[[^\]\n]{1,8}\]|(?!\1).)*+)\1((?:\\[\s\S]|(?!\1)[\s\S])*+)\1([^;\n}w]*)")
_REST_OF_LINE = re.compile(r"[ \t]*((?:\\[\s\S]|[^\n])*+)")
_LABEL = re.compile(r"[^;\n}]*")
_BACKUP_SUFFIX = re.compile(r"|\.[\w.~-]{1,12}|~")
_SAFE_PATTERN = re.compile(r"(?:[^\\\ufdd0-\ufdd3]|\\[.*/\[\]^$(){}+?|\\swtn])++", re.DOTALL)


class _Command(NamedTuple):
    letter: str
    address: str = ""
    argument: str = ""
    """A file, a shell command, or the pattern of `s`."""
    replacement: str = ""
    flags: str = ""


def _commands(script: str) -> Iterator[_Command]:
    place = 0
    while start := _COMMAND.match(script, place):
        letter, address, place = start["letter"], start["address"].strip(), start.end()
        if letter in "sy" and (parts := _TWO_PARTS.match(script, place)):
            pattern = parts[2] if parts[1] == "/" else parts[2].replace("\\" + parts[1], re.escape(parts[1]))
            yield _Command(letter, address, pattern, parts[3], parts[4].strip())
            place = parts.end()
        elif rest := (_REST_OF_LINE if letter in "aicrRwWe#" else _LABEL).match(script, place):
            argument = "" if letter == "{" else rest[0].strip()
            yield _Command(letter, address, argument)
            place = place if letter == "{" else rest.end()


def sed(call: Call) -> Stream | None:
    args, operands = call.args, list(call.args.operands)
    scripts = args.values("--expression")
    for file in args.values("--file"):
        call.read(file)
        scripts.append(call.text_of(file) or UNKNOWN)
    # BSD's -i takes the suffix of its backup as a separate word.
    in_place = args.has("--in-place")
    if in_place and len(operands) > (1 if scripts else 2) and _is_backup_suffix(call, operands[0]):
        del operands[0]
    if not scripts and operands:
        scripts.append(operands.pop(0))
    commands = list(_commands("\n".join(scripts)))
    change = partial(_changed, commands, args.has("--regexp-extended"), args.has("--quiet"))
    if not in_place:
        source = read_input(call, operands)
        return joined([filtered(source, change), *_side_effects(call, commands, source, change)])
    _side_effects(call, commands, NOTHING, change)
    suffix = args.value("--in-place") or ""
    for file in operands:
        if _BACKUP_SUFFIX.fullmatch(suffix) and suffix and call.files.kind(call.path(file + suffix)):
            call.write(file + suffix)
        before = call.text_of(file) if not call.remote and call.files.is_own(call.path(file)) else None
        call.write(file, Change.EDIT, Stream(after) if before and (after := change(before)) is not None else None)
    return NOTHING


def _is_backup_suffix(call: Call, word: str) -> bool:
    follows_option = any(
        one in ("-i", "-I") and other == word for one, other in zip(call.argv, call.argv[1:], strict=False)
    )
    return not word or (follows_option and bool(_BACKUP_SUFFIX.fullmatch(word)) and not word.startswith(".env"))


def _side_effects(call: Call, commands: list[_Command], source: Stream, change: "partial[str | None]") -> list[Stream]:
    printed = []
    for command in commands:
        if command.letter in "rR":
            call.read(command.argument)
        elif command.letter in "wW":
            call.write(command.argument)
        elif command.letter == "e":
            printed.append(call.run_shell(command.argument or source.text))
        elif command.letter == "s" and "e" in command.flags:
            printed.append(call.run_shell(change(source.text) or command.replacement.replace("&", UNKNOWN)))
    return printed


def _changed(commands: list[_Command], extended: bool, quiet: bool, text: str) -> str | None:
    """The output of a script that only substitutes or picks lines by a pattern; None for any other."""
    if not text.strip(UNKNOWN + FETCHED + "\n") or (quiet and len(commands) != 1):
        return None
    import regex

    lines = text.splitlines()
    for command in commands:
        picks = command.letter == ("p" if quiet else "d") and re.fullmatch("/[^/]+/", command.address)
        pattern, flags = command.address[1:-1] if picks else command.argument, command.flags
        if not (picks or _is_plain_substitution(command, quiet)) or not _SAFE_PATTERN.fullmatch(pattern):
            return None
        try:
            expression = from_posix(pattern, extended)
            compiled = regex.compile(expression, regex.I if "i" in flags.lower() else 0)
            if picks:
                lines = [line for line in lines if bool(compiled.search(line, timeout=REGEX_SECONDS)) == quiet]
                continue
            template = re.sub(r"(?s)\\(.)|&", _template_part, command.replacement)
            results = [compiled.subn(template, line, "g" not in flags, timeout=REGEX_SECONDS) for line in lines]
        except (regex.error, IndexError, TimeoutError):
            return None
        lines = [line for line, count in results if not quiet or (count and "p" in flags)]
        if sum(map(len, lines)) > FILE_BYTES:
            return None
    return "".join(line + "\n" for line in lines)


def _is_plain_substitution(command: _Command, quiet: bool) -> bool:
    has_other_flags = command.flags.strip("gIie" + "p" * quiet)
    changes_case = re.search(r"\\[LUlu]", command.replacement)
    return command.letter == "s" and not (command.address or has_other_flags or changes_case)


def _template_part(match: re.Match[str]) -> str:
    escaped = match[1]
    if escaped is None or escaped.isdigit():
        return rf"\g<{escaped or 0}>"
    return match[0] if escaped in "nt\\" else escaped
