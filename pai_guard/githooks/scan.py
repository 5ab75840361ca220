"""Finding the commands in shell scripts that the guard would block."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from pai_guard.actions import Command, Context
from pai_guard.effects.model import Discard, Effect, Hazard
from pai_guard.errors import GuardError
from pai_guard.machine.facts import Machine
from pai_guard.policy.judge import judge
from pai_guard.printable import printable
from pai_guard.shell.marks import UNKNOWN
from pai_guard.verdict import Finding, Level, Verdict

ACCEPTING = "# pai-guard: allow"

_SHEBANG = re.compile(rb"(?:\xef\xbb\xbf)?#!.*\b(ba|da|k|a)?sh\b")
_STOPS_ON_ERROR = re.compile(r"#!.*sh +-\w*e")
_ACCEPTED = re.compile(r"#\s*pai-guard:\s*allow\b((?:[ \t,]+[\w-]+\.[\w.-]+)*)")
_WORD = re.compile(r"[\w:.-]+")
_FUNCTION = re.compile(r"^(?:function +)?([\w:.-]+) *(?:\(\)|(?<= )\{)", re.MULTILINE)
_UNSCANNED = {"shell.unparsable", "shell.limit"}


def scripts_in(paths: Iterable[str], machine: Machine) -> Iterator[str]:
    """A file counts as it is. Of a folder, the shell scripts that git does not ignore."""
    for path in paths:
        if not os.path.isdir(path):
            yield path
            continue
        folder = machine.real(path)
        repository = machine.repository(folder)
        files = repository.visible_files(folder) if repository else [entry.path for entry in machine.walk(folder)]
        for file in sorted(filter(_is_script, files)):
            yield os.path.normpath(os.path.join(path, os.path.relpath(file, folder)))


def scan_script(path: str, machine: Machine) -> list[Finding]:
    """What is blocked and not accepted, by line; and whatever kept the script from being read."""
    file = machine.real(path)
    text = machine.text(file)
    if text is None:
        raise GuardError(f"{path} is not a text file that can be read.")
    repository = machine.repository(file)
    # The verdict must not depend on who scans: the script gets unknown arguments, and no variable but HOME.
    env = {"HOME": machine.home, "0": file, "BASH_SOURCE": file, "@": UNKNOWN}
    code = "set -e; " * bool(_STOPS_ON_ERROR.match(text)) + text + _calls_of_unused_functions(text)
    verdict = judge(Command(code), Context(repository.root if repository else machine.cwd, env))
    lines = text.split("\n")
    own = (finding for finding in verdict.findings if _is_reported(finding, text))
    found = {(line, finding.rule): finding for finding in own for line in _lines_of(finding, verdict)}
    kept = (finding._replace(line=line) for (line, rule), finding in found.items() if not _accepts(lines, line, rule))
    return [*_unread(verdict, code), *sorted(kept, key=lambda finding: finding.line)]


def _unread(verdict: Verdict, code: str) -> Iterator[Finding]:
    """Why the walk stopped short. That concerns the whole script, so a comment anywhere may accept it."""
    accepted = {rule for match in _ACCEPTED.finditer(code) for rule in _WORD.findall(match[1])}
    for effect, part, *_ in verdict.steps[-1:]:
        if part == code and isinstance(effect, Hazard) and effect.rule in _UNSCANNED - accepted:
            harm = printable(f"The script could not be read to its end: {effect.detail}")
            yield Finding(Level.BLOCK, effect.rule, "", harm)


def _is_script(file: str) -> bool:
    if os.path.islink(file) or not os.path.isfile(file):
        return False
    if "." in os.path.basename(file) or not os.access(file, os.R_OK):
        return file.endswith((".sh", ".bash"))
    with open(file, "rb") as script:
        return bool(_SHEBANG.match(script.readline(200)))


def _calls_of_unused_functions(text: str) -> str:
    """A library's functions are judged too, though only other scripts call them."""
    mentions = Counter(_WORD.findall(text))
    return "".join(f'\n({name} "$@")' for name in _FUNCTION.findall(text) if mentions[name] == 1)


def _is_reported(finding: Finding, text: str) -> bool:
    """What stands in another script is reported there, where it can be accepted."""
    is_own = not finding.within or finding.part[:40].partition("\\")[0] in text
    return is_own and finding.level is Level.BLOCK and (finding.rule not in _UNSCANNED or finding.line > 1)


def _lines_of(finding: Finding, verdict: Verdict) -> list[int]:
    """A verdict names a repeated command once. Its other lines are those that do the same in the same folder."""
    effects: dict[int, list[Effect]] = {finding.line: []}
    for step in verdict.steps:
        if step.part == finding.part and not isinstance(step.effect, Discard):
            effects.setdefault(step.line, []).append(step.effect)
    return [line for line, each in effects.items() if all(effect in each for effect in effects[finding.line])]


def _accepts(lines: list[str], number: int, rule: str) -> bool:
    """By a comment on the command's own lines, or alone on the line above."""
    first = last = min(number, len(lines)) - 1
    while last + 1 < len(lines) and lines[last].endswith("\\"):
        last += 1
    if first and lines[first - 1].lstrip().startswith("#"):
        first -= 1
    named = (_WORD.findall(match[1]) for match in map(_ACCEPTED.search, lines[first : last + 1]) if match)
    return any(not rules or rule in rules for rules in named)
