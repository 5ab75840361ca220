"""Python's and PHP's project managers."""

import os
import re
import shlex
from typing import Any

from pai_guard.effects.call import Call
from pai_guard.effects.programs.tasks import document, listed, nearest, run_task, section, strings
from pai_guard.effects.roles import apply_option_roles, run_with_assignments
from pai_guard.effects.stream import Stream, joined
from pai_guard.shell.marks import FETCHED

_REQUIREMENT = re.compile(r"(?<=\w)(\[[\w,-]+\])?([=<>~]=.*)?$")
_SCRIPT_TABLES = {
    "pdm": ("pyproject.toml", "tool", "pdm", "scripts"),
    "rye": ("pyproject.toml", "tool", "rye", "scripts"),
    "poe": ("pyproject.toml", "tool", "poe", "tasks"),
    "hatch": ("pyproject.toml", "tool", "hatch", "envs", "default", "scripts"),
    "pipenv": ("Pipfile", "scripts"),
    "pixi": ("pixi.toml", "tasks"),
}


def python_tool(call: Call) -> Stream | None:
    """`uv run`, `uvx`: a program, a requirement that names one, a module or a script."""
    apply_option_roles(call)
    if not call.args.operands:
        return None
    first, *rest = call.args.operands
    if first.startswith(("http://", "https://")):
        call.code_is_known(FETCHED)
    if call.args.has("--module"):
        return call.run(["python", "-m", first, *rest])
    if first == "-" or first.endswith(".py"):
        return call.run(["python", first, *rest])
    return run_with_assignments(call, [_REQUIREMENT.sub("", first, count=1), *rest])


def python_script(call: Call) -> Stream | None:
    """A script that the project defines for this manager, or else a program."""
    name, *arguments = call.args.operands or [""]
    manager = os.path.basename(call.argv[0])
    file, *keys = _SCRIPT_TABLES.get(manager, ("",))
    path = nearest(call, file) if file else None
    scripts = section(document(call, path), *keys)
    if not path or name not in scripts:
        return python_tool(call)
    apply_option_roles(call)
    starter = " ".join([manager, *call.args.command])
    lines = [
        f"{starter} {line}" if line.partition(" ")[0] in scripts.keys() - {name} else line
        for line in _script_lines(scripts[name])
    ]
    return run_task(call, name, "\n".join(_with_arguments(line, arguments) for line in lines), os.path.dirname(path))


def _script_lines(script: Any) -> list[str]:
    if isinstance(script, str):
        return [script]
    fields = section(script)
    if isinstance(fields.get("cmd"), list):
        return [shlex.join(strings(fields["cmd"]))]
    steps = [fields.get(key) for key in ("cmd", "shell", "composite", "sequence", "chain")] if fields else [script]
    return [line for step in steps for part in listed(step) if part is not script for line in _script_lines(part)]


def _with_arguments(line: str, arguments: list[str]) -> str:
    filled, count = re.subn(r"\{args(?::([^}]*))?\}", lambda match: shlex.join(arguments) or match[1] or "", line)
    return filled if count else f"{line} {shlex.join(arguments)}"


def composer(call: Call) -> Stream | None:
    apply_option_roles(call)
    name, *arguments = call.args.operands or [""]
    path = nearest(call, "composer.json")
    lines = strings(section(document(call, path), "scripts").get(name))
    # `@php` and `@composer` are the programs themselves; any other `@name` is another script.
    commands = [re.sub(r"^@", "composer ", re.sub(r"^@(?=(php|composer)\b)", "", line)) for line in lines]
    folder = os.path.dirname(path or "")
    return (
        joined(run_task(call, name, f"{code} {shlex.join(arguments)}", folder) for code in commands) if lines else None
    )
