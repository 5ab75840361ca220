"""The verbs that touch files, start programs, reach databases or print."""

import os
import re

from pai_guard.effects.inline.listings import LISTINGS
from pai_guard.effects.inline.pure import PURE
from pai_guard.effects.inline.script import Use, Verb
from pai_guard.effects.inline.values import Handle, Named, Value, origin, text, words
from pai_guard.effects.model import Change, Hazard
from pai_guard.effects.stream import NOTHING, Stream
from pai_guard.shell.marks import FETCHED, NAME, SECRET, UNKNOWN, is_known, is_open

_STANDARD_INPUT = ("0", "/dev/stdin", "php://stdin")
_FOLLOWED_BYTES = 64_000
"""A larger file is data, and following it line by line would only cost time."""
_PROSE = re.compile(r"(?i)\s*(delete\s+(?!from\b)|truncate\s+(?!table\b)\w+\s+(?!cascade|restart)\w)")
"""Sentences that begin like SQL, for a `.query()` or `.execute()` that may be no database's."""
_PERL_MODE = re.compile(r"\s*(\+?[<>]{1,2}|-\||\|-?)?\s*(.*?)(\|?)$", re.DOTALL)


def _path_of(use: Use) -> str:
    first = use.value(0)
    return first.path if isinstance(first, Handle) else use.path


def _read(use: Use) -> Value:
    path = _path_of(use)
    if path in _STANDARD_INPUT:
        return use.call.stdin.text
    if path.startswith(("http://", "https://")):
        return FETCHED
    if is_open(path[:1]):
        return origin(path)
    use.script.read(path)
    if use.call.remote or not is_known(path) or use.script.found_under(path):
        return UNKNOWN
    file = use.call.path(path)
    is_large = os.path.isfile(file) and os.path.getsize(file) > _FOLLOWED_BYTES
    return UNKNOWN if is_large else use.call.output_of(path).text


def _write(use: Use, change: Change = Change.REPLACE) -> Value:
    content = use.text(1, "data")
    # A literal stream would say that the command line spells the text out, but it may be a file's own, edited.
    use.call.write(_path_of(use), change, Stream(lambda: content, SECRET in content) if content else NOTHING)
    return None


def _open_file(use: Use, path: str, mode: str) -> Value:
    if "w" in mode or mode == ">":
        use.call.write(path, content=Stream(lambda: ""))  # Not a literal, since more is to come.
    elif "a" in mode or "x" in mode or mode == ">>":
        use.call.write(path, Change.APPEND, Stream(""))
    elif "+" in mode:
        use.call.write(path, Change.EDIT)
    elif path not in _STANDARD_INPUT:
        use.script.read(path)
    return Handle("file", path)


def _open(use: Use) -> Value:
    return _open_file(use, use.path, use.text(1, "mode").partition(":")[0])


def _open_perl(use: Use) -> Value:
    """`open(F, ">", $path)` and `open(F, ">$path")`."""
    match = _PERL_MODE.match(use.text(1).strip())
    assert match
    mode, target = match[1] or "", " ".join(words(use.arguments[2:])) or match[2]
    if "|" in mode + match[3]:
        return use.call.run_shell(target, env=use.script.exported).text
    return _open_file(use, target, mode)


def _remove(use: Use, path: str, recursive: bool) -> None:
    if not recursive and (root := use.script.found_under(path)):
        use.script.selections.setdefault(root, []).append(use.call.path(path))
    else:
        use.call.delete(path, recursive)


def _delete(use: Use, recursive: bool = False) -> Value:
    for path in words(use.value(0) if isinstance(use.value(0), list) else _path_of(use)):
        _remove(use, path, recursive or use.option("recursive") not in (None, False))
    return None


def _delete_each(use: Use, recursive: bool = False) -> Value:
    for path in words([item for item in use.arguments if not isinstance(item, int)] or [UNKNOWN]):
        _remove(use, path, recursive)
    return None


def _transfer(use: Use, move: bool = False, recursive: bool = False) -> Value:
    target = use.text(1, "dst", "target")
    into = not recursive and not use.call.remote and use.call.files.kind(use.call.path(target)) == "folder"
    for source in words(use.value(0, "src")):
        new = os.path.join(target, os.path.basename(source)) if into else target
        if move:
            use.call.move(source, new)
        else:
            use.call.copy(source, new, recursive)
    return target


def _change_mode(use: Use) -> Value:
    """Perl and Ruby give the mode first; the others, the path."""
    mode = next((item for item in use.arguments if isinstance(item, int)), 0o777)
    for path in words([item for item in use.arguments if not isinstance(item, int)]):
        use.call.write(path, Change.MODE if mode & 0o077 else Change.TIGHTEN)
    return None


def _temporary(use: Use) -> Value:
    prefix = use.value(0)
    if use.script.language == "javascript" and isinstance(prefix, str):
        use.call.make_folder(prefix + NAME)
        return prefix + NAME
    return use.call.make_temporary()


def _start(use: Use, shell: bool | None = None, shown: bool = False) -> Value:
    """With `shell` left open, a lone string is shell code, as in Perl and Ruby."""
    given: list[Value] = [item for item in use.arguments or [use.keywords.get("args")] if isinstance(item, str | list)]
    argv = words([*given, use.option("cmd") or [], use.option("args") or []] if use.arguments else given) or [UNKNOWN]
    extra, folder, fed = use.option("env"), use.option("cwd"), use.option("input")
    env = use.script.exported | {name: text(value) for name, value in extra.items()} if isinstance(extra, dict) else {}
    env = {name: value for name, value in (env or use.script.exported).items() if is_known(name)}
    cwd, stdin = "" if folder is None else text(folder), None if fed is None else Stream(text(fed))
    if shell is None:
        shell = len(given) == 1 and isinstance(given[0], str)
    if shell or use.option("shell"):
        output = use.call.run_shell(argv[0] if shell else " ".join(argv), cwd=cwd, env=env, stdin=stdin)
    else:
        output = use.call.run(argv, cwd=cwd, env=env, stdin=stdin)
    if use.option("stdio") == "inherit" or (shown and not (use.option("capture_output") or use.option("stdout"))):
        use.script.printed.append(output)
        return UNKNOWN
    return output.text


def _print(use: Use) -> Value:
    if isinstance(file := use.keywords.get("file"), Handle):
        return _write(Use(use.script, [file, " ".join(map(text, use.arguments)) + "\n"], {}), Change.APPEND)
    use.script.printed.append(Stream(" ".join(map(text, use.arguments)) + "\n"))
    return None


def _load_env(use: Use) -> Value:
    path = use.option("path") or use.value(0, "dotenv_path")
    use.call.load_env_file(path if isinstance(path, str) and is_known(path) else ".env")
    vars(use.script).pop("environment", None)
    return None


def _database_file(use: Use) -> str:
    receiver = use.value(0)
    return receiver.path if isinstance(receiver, Handle) else ""


def _sql(use: Use) -> Value:
    from pai_guard.effects.inline.sql import Session

    statement = next((item for item in reversed(use.arguments[:2]) if isinstance(item, str)), "")
    file = _database_file(use)
    if isinstance(use.value(0), Handle) or not _PROSE.match(statement):
        Session(use.call, "sqlite" if file else "postgres", file).send(statement)
    return use.value(0) if isinstance(use.value(0), Handle) else UNKNOWN


def _loss(rule: str, only_unfiltered: bool = False) -> Verb:
    def verb(use: Use) -> Value:
        if not only_unfiltered or use.value(1, "filter", "where") in (None, {}, {"where": {}}):
            use.call.emit(Hazard(rule))
        return UNKNOWN

    return verb


def _database_command(use: Use) -> Value:
    if use.option("dropDatabase") or use.option("drop"):
        use.call.hazard("database.drop")
    return UNKNOWN


VERBS: dict[str, Verb] = (
    PURE
    | LISTINGS
    | {
        "read": _read,
        "parse": lambda use: origin(_read(use) if isinstance(use.value(0), Handle) else use.value(0)),
        "read-lines": lambda use: PURE["lines"](Use(use.script, [_read(use)], {})),
        "reader": lambda use: Handle("reader", ""),
        "read-operand": lambda use: use.call.read(use.text(1), recursive=True),
        "read-tree": lambda use: use.call.read(use.text(2, "root_dir"), recursive=True),
        "stdin": lambda use: Handle("file", "/dev/stdin"),
        "input": lambda use: use.call.stdin.text,
        "write": _write,
        "append-file": lambda use: _write(use, Change.APPEND),
        "empty": lambda use: use.call.write(_path_of(use), Change.EDIT if use.value(1) else Change.EMPTY),
        "create": lambda use: use.call.write(use.path, Change.CREATE),
        "make-folder": lambda use: use.call.make_folder(use.path),
        "change-mode": _change_mode,
        "open": _open,
        "open-to-write": lambda use: _open_file(use, use.path, "w"),
        "file": lambda use: Handle("file", use.path),
        "open-perl": _open_perl,
        "delete": _delete,
        "delete-folder": lambda use: _delete(use) if use.option("recursive") else None,
        "delete-tree": lambda use: _delete(use, recursive=True),
        "delete-each": _delete_each,
        "delete-each-tree": lambda use: _delete_each(use, recursive=True),
        "move": lambda use: _transfer(use, move=True),
        "copy": _transfer,
        "copy-tree": lambda use: _transfer(use, recursive=True),
        "link": lambda use: use.call.link(use.path, use.text(1, "dst")),
        "change-folder": lambda use: use.call.change_folder(use.path),
        "temporary": _temporary,
        "descriptor-and-file": lambda use: [UNKNOWN, use.call.make_temporary(folder=False)],
        "temporary-file": lambda use: Handle("file", use.call.make_temporary(folder=False)),
        "shell": lambda use: _start(use, shell=True, shown=True),
        "shell-captured": lambda use: _start(use, shell=True),
        "run": lambda use: _start(use, shell=False, shown=True),
        "run-captured": lambda use: _start(use, shell=False),
        "replace-process": lambda use: _start(Use(use.script, use.arguments[1:], {}), shell=False, shown=True),
        "system": lambda use: _start(use, shown=True),
        "system-captured": _start,
        "print": _print,
        "fetch": lambda use: FETCHED,
        "buffer": lambda use: FETCHED if use.value(1) in ("base64", "hex") else use.value(0),
        "module": lambda use: Named("fs"),
        "load-env": _load_env,
        "database": lambda use: Handle("database", ""),
        "database-file": lambda use: Handle("database", use.text(0, "database") if use.arguments else ":memory:"),
        "all-rows": lambda use: Handle("rows", ""),
        "sql": _sql,
        "drop": _loss("database.drop"),
        "flush": _loss("database.flush"),
        "delete-rows": _loss("database.delete-all", only_unfiltered=True),
        "update-rows": _loss("database.update-all", only_unfiltered=True),
        "database-command": _database_command,
    }
)
