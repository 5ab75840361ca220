"""npm, pnpm, yarn, bun and deno: a package's scripts, and the programs that they fetch and run."""

import os
import re
import shlex
from collections.abc import Sequence
from fnmatch import fnmatchcase

from pai_guard.effects.call import Call
from pai_guard.effects.programs.interpreters import run_javascript
from pai_guard.effects.programs.tasks import document, nearest, run_task, section, strings
from pai_guard.effects.roles import apply_option_roles
from pai_guard.effects.stream import OPAQUE, Stream, joined
from pai_guard.shell.marks import FETCHED

_SCOPED_CLI = re.compile(r"@([\w-]+)/cli(@.*)?")
_SCRIPT_FILE = re.compile(r"\.[cm]?[jt]sx?$|^-$")


def run_script(call: Call) -> Stream | None:
    apply_option_roles(call)
    return _run_in(call, _chosen_packages(call), call.args.operands)


def lifecycle(call: Call) -> Stream | None:
    """`npm test` and its like."""
    apply_option_roles(call)
    return _run_in(call, _chosen_packages(call), call.args.words)


def script_or_program(call: Call) -> Stream | None:
    apply_option_roles(call)
    return _run_in(call, _chosen_packages(call), call.args.operands) or _start(call, call.args.operands)


def execute(call: Call) -> Stream | None:
    apply_option_roles(call)
    if code := call.args.value("--call") or (call.args.has("--shell-mode") and " ".join(call.args.operands)):
        return call.run_shell(code)
    return _start(call, call.args.operands)


def publish(call: Call) -> None:
    """These managers take options after their operands here, unlike when they run a script."""
    call.run_effect.inert = "--dry-run" in call.argv


def bun(call: Call) -> Stream | None:
    apply_option_roles(call)
    operands = call.args.operands
    if (code := call.args.value("--eval")) is not None:
        return run_javascript(call, code)
    if call.args.has("--print") and operands:
        return run_javascript(call, operands.pop(0))
    if output := _run_in(call, _chosen_packages(call), operands):
        return output
    if operands and operands[0].endswith(".sh"):
        return call.run(["sh", *operands])
    return call.run(["node", *operands]) if operands and _SCRIPT_FILE.search(operands[0]) else _start(call, operands)


def yarn_workspace(call: Call) -> Stream | None:
    apply_option_roles(call)
    name, *words = call.args.operands or [""]
    return _in_each(call, _workspaces(call, [name]), ["yarn", *words])


def yarn_workspaces(call: Call) -> Stream | None:
    apply_option_roles(call)
    return _in_each(call, _workspaces(call, call.args.values("--include")), ["yarn", *call.args.operands])


def every_workspace(call: Call) -> Stream | None:
    """`turbo run build test`."""
    apply_option_roles(call)
    packages = _workspaces(call, call.args.values("--workspace"))
    return joined(_run_in(call, packages, [name]) or OPAQUE for name in call.args.operands[: call.args.dashes])


def run_all(call: Call) -> Stream | None:
    packages = _chosen_packages(call)
    names = [name for package in packages for name in section(document(call, package), "scripts")]
    tasks = [task.split() for task in call.args.operands[: call.args.dashes] if task.strip()]
    chosen = [[name, *rest] for pattern, *rest in tasks for name in names if fnmatchcase(name, pattern)]
    return joined(_run_in(call, packages, words) or OPAQUE for words in chosen)


def deno_task(call: Call) -> Stream | None:
    apply_option_roles(call)
    name, *arguments = call.args.operands or [""]
    path = nearest(call, "deno.json", "deno.jsonc")
    task = section(document(call, path), "tasks").get(name)
    code = section(task).get("command", task)
    if path and isinstance(code, str):
        return run_task(call, name, f"{code} {shlex.join(arguments)}", os.path.dirname(path))
    return _run_in(call, _chosen_packages(call), call.args.operands)


def _start(call: Call, words: Sequence[str]) -> Stream | None:
    if not words:
        return None
    if words[0].startswith(("http://", "https://")):
        call.code_is_known(FETCHED)
    scoped = _SCOPED_CLI.fullmatch(words[0])
    argv = [scoped[1] if scoped else words[0], *words[1:]]
    if call.program == "npm" and "--" in argv:
        argv.remove("--")
    return _in_each(call, _chosen_packages(call) if call.args.has("--workspace", "--workspaces") else [], argv)


def _in_each(call: Call, packages: Sequence[str], argv: Sequence[str]) -> Stream:
    return joined(call.run(argv, cwd=os.path.dirname(package)) for package in packages or [""])


def _run_in(call: Call, packages: Sequence[str], words: Sequence[str]) -> Stream | None:
    """None if no package has the script."""
    name, *arguments = words or [""]
    arguments = arguments[1:] if arguments[:1] == ["--"] else arguments
    outputs = []
    for package in packages:
        scripts = section(document(call, package), "scripts")
        stages = [name] if call.args.has("--ignore-scripts") else [f"pre{name}", name, f"post{name}"]
        for stage in stages if name in scripts else ():
            for code in strings(scripts.get(stage)):
                line = f"{code} {shlex.join(arguments)}" if stage == name else code
                env = {"INIT_CWD": call.cwd, "npm_lifecycle_event": stage}
                outputs.append(run_task(call, stage, line, os.path.dirname(package), env=env))
    return joined(outputs) if outputs else None


def _chosen_packages(call: Call) -> list[str]:
    if call.args.has("--workspace", "--workspaces"):
        return _workspaces(call, call.args.values("--workspace"))
    return strings(nearest(call, "package.json"))


def _workspaces(call: Call, filters: Sequence[str]) -> list[str]:
    """The package.json of each workspace that a filter names, or of all without one."""
    root, patterns = _workspace_patterns(call)
    found = [path for pattern in patterns for path in call.glob(os.path.join(root, pattern, "package.json"))]
    packages = [path for path in dict.fromkeys(map(os.path.normpath, found)) if "/node_modules/" not in path]
    wanted = [each.replace("...", "").strip("^{}") for each in filters if not each.startswith("!")]
    return [path for path in packages if not wanted or any(_is_named(call, path, each) for each in wanted)]


def _workspace_patterns(call: Call) -> tuple[str, list[str]]:
    if path := nearest(call, "pnpm-workspace.yaml"):
        return os.path.dirname(path), strings(document(call, path).get("packages"))
    folder = call.cwd
    while path := nearest(call, "package.json", start=folder):
        field = document(call, path).get("workspaces")
        if patterns := strings(section(field).get("packages", field)):
            return os.path.dirname(path), patterns
        if (folder := os.path.dirname(os.path.dirname(path))) == os.path.dirname(path):
            break
    return call.cwd, []


def _is_named(call: Call, package: str, wanted: str) -> bool:
    name, folder = str(document(call, package).get("name")), os.path.dirname(package)
    place = call.path(wanted)
    is_there = fnmatchcase(folder, place) or os.path.dirname(folder) == place
    return is_there or fnmatchcase(name, wanted) or name.endswith("/" + wanted)
