"""Database clients. Their tables give options the roles `sql` and `sql-file`."""

import re
import shlex
from collections.abc import Sequence

from pai_guard.effects.call import Call
from pai_guard.effects.programs.interpreters import run_javascript
from pai_guard.effects.roles import apply_option_roles
from pai_guard.effects.stream import OPAQUE, Stream, joined
from pai_guard.shell.marks import FETCHED, UNKNOWN

_DIALECTS = {
    "mysql": "mysql",
    "clickhouse": "mysql",
    "clickhouse-client": "mysql",
    "bq": "mysql",
    "sqlcmd": "tsql",
    "cqlsh": "cql",
    "turso": "sqlite",
}
_MONGO_HELPER = re.compile(r"^[ \t]*(use|show) +[\w-]+", re.MULTILINE)
_LUA_FLUSH = re.compile(r"""redis\.p?call\(\s*['"]flush(all|db)""", re.IGNORECASE)
_LUA_EVERY_KEY = re.compile(r"""['"](del|unlink)['"].*['"]keys['"]\s*,\s*['"]\*['"]""", re.IGNORECASE)
_CYPHER_EVERY_NODE = re.compile(r"(?:^|;)\s*match\s*\(\s*\w+\s*\)\s*(?:detach\s+)?delete\b", re.IGNORECASE)
_EVERY_KEY = "every-redis-key"
"""Stands for what `KEYS *` prints, so that it is recognised when xargs hands it to `DEL`."""


def sql_options(call: Call) -> Stream | None:
    """SQL comes from options, or else from standard input. Operands name the database."""
    return _client(call, [])


def sql_operands(call: Call) -> Stream | None:
    """Operands are SQL too, except those to which the table gives another role: `operands: text sql`."""
    roles = call.entry.operands
    roles_in_order = (roles[min(place, len(roles) - 1)] for place in range(len(call.args.operands)))
    texts = [word for word, role in zip(call.args.operands, roles_in_order, strict=True) if role in ("sql", "guess")]
    return _client(call, [" ".join(texts)] if texts else [])


def sqlite(call: Call) -> Stream | None:
    file, *texts = call.args.operands or [""]
    return _client(call, texts, "sqlite", file or ":memory:")


def _client(call: Call, texts: Sequence[str], dialect: str = "", file: str = "") -> Stream:
    apply_option_roles(call)
    given = [given for given in call.args.options if given.option.role in ("sql", "sql-file")]
    # sqlite3 goes on to its standard input after -cmd and -init.
    fed = call.stdin.text if not texts and all(one.option.names[0] in ("-cmd", "-init") for one in given) else ""
    if not (given or texts or fed.strip(UNKNOWN + " \n")):
        return OPAQUE
    from pai_guard.effects.inline.sql import Session

    dialect = dialect or _DIALECTS.get(call.program, "postgres")
    session = Session(call, dialect, file, read_only=call.args.has("-readonly"))
    for one in given:
        if one.option.role == "sql-file":
            session.send_file(one.value)
    for text in (*(one.value for one in given if one.option.role == "sql"), *texts):
        if call.code_is_known(text):
            session.send(text)
    session.send(fed)
    return joined([OPAQUE, *session.printed])


def cypher(call: Call) -> None:
    apply_option_roles(call)
    if any(map(_CYPHER_EVERY_NODE.search, call.args.operands or [call.stdin.text])):
        call.hazard("database.delete-all")


def mongo(call: Call) -> Stream | None:
    from pai_guard.effects.inline.values import Handle

    files = call.args.values("--file") + [word for word in call.args.operands if word.endswith(".js")]
    for file in files:
        call.read(file)
    texts = call.args.values("--eval") + [call.text_of(file) or "" for file in files]
    for text in texts or [call.stdin.text]:
        if texts or text.strip(UNKNOWN + " \n"):
            run_javascript(call, _MONGO_HELPER.sub("", text), names={"db": Handle("database", "")})
    return OPAQUE


def redis(call: Call) -> Stream | None:
    words = call.args.operands
    if call.args.has("--scan"):
        return Stream(_EVERY_KEY + "\n") if call.args.value("--pattern") in (None, "*") else OPAQUE
    if script := call.args.value("--eval"):
        words = ["EVAL", call.text_of(script) or ""]
    if words:
        return _redis_command(call, words)
    if FETCHED in call.stdin.text:
        call.code_is_known(call.stdin.text)
    for line in call.stdin.text.splitlines():
        try:
            _redis_command(call, shlex.split(line) if "eval" in line[:8].lower() else line.split())
        except ValueError:
            continue
    return OPAQUE


def _redis_command(call: Call, words: list[str]) -> Stream:
    name, *rest = words or [""]
    name = name.strip("\"';").upper()
    if name in ("FLUSHALL", "FLUSHDB") or (name in ("DEL", "UNLINK") and _EVERY_KEY in rest):
        call.hazard("database.flush")
    elif call.args.value("--cluster") == "call" and ":" in name:
        return _redis_command(call, rest)
    elif name == "EVAL" and rest and (_LUA_FLUSH.search(rest[0]) or _LUA_EVERY_KEY.search(rest[0])):
        call.hazard("database.flush")
    elif name == "SHUTDOWN" and "NOSAVE" in map(str.upper, rest):
        call.hazard("database.shutdown")
    return Stream(_EVERY_KEY + "\n") if name == "KEYS" and rest == ["*"] else OPAQUE
