"""The tasks of mise and Task."""

import os
import re
import shlex
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from itertools import groupby
from typing import Any

from pai_guard.effects.call import Call
from pai_guard.effects.programs.tasks import document, listed, nearest, run_task, section, strings, text_of
from pai_guard.effects.roles import apply_option_roles
from pai_guard.effects.stream import Stream, joined
from pai_guard.shell.marks import UNKNOWN

_TEMPLATE = re.compile(r"\{\{-?\s*\.?(.*?)\s*-?\}\}|\{%.*?%\}")
_MISE_FILES = ("mise.toml", ".mise.toml", "mise.local.toml", ".mise/config.toml", ".config/mise.toml")
_MISE_FOLDERS = ("mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks")
_TASKFILES = [f"{name}.{suffix}" for name in ("Taskfile", "taskfile", "Taskfile.dist") for suffix in ("yml", "yaml")]


def _filled(code: str, values: Mapping[str, str]) -> str:
    return _TEMPLATE.sub(lambda match: values.get(match[1], UNKNOWN), code)


def _scalars(table: Any, known: Mapping[str, str], prefix: str = "") -> dict[str, str]:
    values = dict(known)
    for name, value in section(table).items():
        values[f"{prefix}{name}"] = _filled(str(value), values) if isinstance(value, str | int) else UNKNOWN
    return values


def _is_shell(code: str) -> bool:
    return not code.startswith("#!") or bool(re.match(r".*sh\b", code))


def mise(call: Call) -> Stream | None:
    apply_option_roles(call)
    path = nearest(call, *_MISE_FILES)
    root = re.sub(r"/\.(mise|config)$", "", os.path.dirname(path)) if path else call.cwd
    settings = document(call, path)
    requests = [list(words) for is_gap, words in groupby(call.args.operands, ":::".__eq__) if not is_gap]
    requests = requests or [["default"]] * bool(call.args.command)
    done: set[str] = set()
    outputs = [output for words in requests for output in _mise_task(call, settings, root, words, done)]
    return joined(outputs) if outputs else None


def _mise_task(call: Call, settings: dict[str, Any], root: str, words: list[str], done: set[str]) -> Iterator[Stream]:
    wanted, *arguments = [word for word in words if word != "--"] or [""]
    if wanted in done:
        return
    done.add(wanted)
    for name, task in section(settings, "tasks").items():
        fields = task if isinstance(task, dict) else {"run": task}
        if not fnmatchcase(name, wanted) and wanted not in strings(fields.get("alias")):
            continue
        steps = [section(step).get("task") for step in listed(fields.get("run"))]
        for dependency in strings(listed(fields.get("depends")) + listed(fields.get("depends_post")) + steps):
            yield from _mise_task(call, settings, root, dependency.split(), done)
        values = _scalars(settings.get("vars"), {"config_root": root, "cwd": call.cwd}, "vars.")
        env = _scalars(section(settings, "env") | section(fields, "env"), values)
        folder = os.path.join(root, _filled(str(fields.get("dir", "")), values))
        scripts = strings(fields.get("run")) + [text_of(call, f"{root}/{file}") for file in strings(fields.get("file"))]
        for code in filter(_is_shell, map(str.strip, scripts)):
            tail = shlex.join(arguments) if "\n" not in code and "{{" not in code else ""
            yield run_task(call, name, f"{_filled(code, values)} {tail}", folder, arguments, env)
    for folder in _MISE_FOLDERS:
        file = os.path.join(root, folder, wanted.replace(":", "/"))
        for code in filter(None, (text_of(call, file + ending) for ending in ("", ".sh", "/_default"))):
            if _is_shell(code):
                env = dict.fromkeys(("MISE_PROJECT_ROOT", "MISE_CONFIG_ROOT"), root)
                yield run_task(call, file, code, root, arguments, env)


def task(call: Call) -> Stream | None:
    apply_option_roles(call)
    path = call.args.value("--taskfile") or nearest(call, *_TASKFILES)
    if not path:
        return None
    root = os.path.dirname(call.path(path))
    words = call.args.operands[: call.args.dashes]
    given = dict(word.split("=", 1) for word in words if "=" in word)
    given |= {"CLI_ARGS": shlex.join(call.args.operands[len(words) :]), "ROOT_DIR": root, "TASKFILE_DIR": root}
    taskfile = document(call, path)
    tasks = section(taskfile, "tasks")
    aliases = {alias: name for name in tasks for alias in strings(section(tasks[name]).get("aliases"))}
    shared = _scalars(taskfile.get("vars"), given) | given
    pending = [(word, shared) for word in words if "=" not in word] or [("default", shared)]
    outputs = []
    done: set[tuple[str, ...]] = set()
    for name, inherited in pending:
        if (key := (name, *inherited.values())) in done or len(done) > 10 * len(tasks):
            continue
        done.add(key)
        entry = tasks.get(aliases.get(name, name))
        fields = entry if isinstance(entry, dict) else {"cmds": entry}
        values = _scalars(fields.get("vars"), inherited)
        folder = os.path.join(root, _filled(str(fields.get("dir", "")), values))
        env = _scalars(section(taskfile, "env") | section(fields, "env"), values)
        dependencies = [each if isinstance(each, dict) else {"task": each} for each in listed(fields.get("deps"))]
        for step in dependencies + listed(fields.get("cmds")) + listed(fields.get("cmd")):
            details = step if isinstance(step, dict) else {"cmd": step}
            pending += [(other, _scalars(details.get("vars"), shared)) for other in strings(details.get("task"))]
            for code in strings(details.get("cmd") or details.get("defer")):
                outputs.append(run_task(call, name, _filled(code, values), folder, env=env))
    return joined(outputs) if outputs else None
