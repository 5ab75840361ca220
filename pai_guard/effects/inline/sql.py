"""What a database client does with the text that it is given."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field

from pai_guard.effects.call import Call
from pai_guard.effects.inline.sql_losses import losses
from pai_guard.effects.inline.sql_text import Statement, split
from pai_guard.effects.model import Change, Hazard, Sql
from pai_guard.effects.stream import Stream
from pai_guard.shell.marks import FETCHED, UNKNOWN, is_known, shown

_COMMAND = re.compile(r"(\\[!.]|:?!!|[\\.:]?\w+)\s*(.*)", re.DOTALL)
_INCLUDES = frozenset(("\\i", "\\ir", "\\include", "\\include_relative", "\\.", "source", ".read", ":r"))
_SHELL_ESCAPES = frozenset(("\\!", "system", ".shell", ".system", "!!", ":!!"))
_OUTPUTS = frozenset(("\\o", "\\out", "\\w", ".output", ".once", ".backup", ".save", ".clone"))
_FILE_READERS = re.compile(r"READFILE|LOAD_FILE|PG_READ_(BINARY_)?FILE|READ_(TEXT|BLOB|CSV|JSON)(_AUTO)?|INFILE")
_CHANGES = frozenset(("INSERT", "UPDATE", "DELETE", "REPLACE", "CREATE", "DROP", "ALTER", "TRUNCATE"))
_TEMPORARY = re.compile(r"CREATE (?:LOCAL |GLOBAL )?TEMP(?:ORARY)? TABLE (?:IF NOT EXISTS )?(\S+)")
_TARGET = re.compile(r"(?:DROP TABLE(?: IF EXISTS)?|TRUNCATE(?: TABLE)?|DELETE FROM|UPDATE) (# )?(\S+)(?: SET .*)?")
_MEMORY = re.compile(r":memory:.*|file::memory:.*|file:.*[?&]mode=memory.*")
_EXECUTES = frozenset(("DO", "EXECUTE", "EXEC", "SP_EXECUTESQL", "SP_MSFOREACHTABLE"))
_SHOWN_LENGTH = 80


@dataclass
class Session:
    call: Call
    dialect: str
    file: str = ""
    """The database's file, if it is one."""
    read_only: bool = False
    printed: list[Stream] = field(default_factory=list)
    _temporary: set[str] = field(default_factory=set)
    _including: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._open(self.file)

    def _open(self, file: str) -> None:
        in_memory = bool(_MEMORY.fullmatch(file))
        self.read_only |= "mode=ro" in file
        self.file = "" if in_memory else file.removeprefix("file:").partition("?")[0]
        is_here = bool(self.file) and not self.call.remote
        self._scope = self.call.path(self.file) if is_here else ""
        self._throwaway = in_memory or (is_here and self.call.files.is_own(self._scope))
        if is_here:
            self.call.read(self.file)

    def send(self, text: str) -> None:
        if FETCHED in text and not self.call.code_is_known(text):
            return
        hazards: list[Hazard] = []
        begun: int | None = None
        for item in split(text, self.dialect):
            if isinstance(item, str):
                self._command(item)
                continue
            self.call.emit(Sql(item.text))
            hazards.extend(self._statement(item))
            match item.words[:2]:
                case ["BEGIN" | "START", *_] if self.dialect != "mysql" and begun is None:
                    begun = len(hazards)
                case ["COMMIT" | "END", *_]:
                    begun = None
                case ["ROLLBACK"] | ["ROLLBACK", "TRANSACTION" | "WORK" | "TRAN"] if begun is not None:
                    del hazards[begun:]
                    begun = None
        for hazard in hazards:
            self.call.emit(hazard)

    def send_file(self, word: str) -> None:
        if word == "-":
            self.send(self.call.stdin.text)
        elif word not in self._including:
            self.call.read(word)
            self._including.add(word)
            self.send(self.call.text_of(word) or "")
            self._including.discard(word)

    def _statement(self, statement: Statement) -> Iterator[Hazard]:
        words = statement.words
        self._touch_files(words)
        if words[0] == "ATTACH":
            self._throwaway, self._scope = False, ""
        if self._throwaway or self.read_only or self._is_temporary(words):
            return
        detail = shown(statement.text[:_SHOWN_LENGTH])
        for rule in dict.fromkeys(self._losses(words)):
            yield Hazard(rule, detail, self._scope)

    def _losses(self, words: list[str]) -> Iterator[str]:
        yield from losses(words)
        for code in _code_in(words):
            for inner in split(code, self.dialect):
                if isinstance(inner, Statement):
                    yield from self._losses(inner.words)

    def _is_temporary(self, words: list[str]) -> bool:
        start = " ".join(words[:9])
        if created := _TEMPORARY.match(start):
            self._temporary.add(created[1])
        target = _TARGET.fullmatch(start)
        return bool(target and (target[1] or target[2] in self._temporary))

    def _touch_files(self, words: list[str]) -> None:
        if self.file and words[0] in _CHANGES and not self.read_only:
            self.call.write(self.file, Change.APPEND)
        for place, word in enumerate(words):
            if word[0] == "'" and place > 1:
                before = words[place - 2 if words[place - 1] == "(" else place - 1]
                if _FILE_READERS.fullmatch(before) or (before == "FROM" and self.dialect == "sqlite"):
                    self.call.read(word.strip("'"))

    def _command(self, line: str) -> None:
        match = _COMMAND.match(line)
        if not match:
            return
        name, rest = match[1].lower(), match[2].strip()
        if name in _SHELL_ESCAPES or rest.startswith("|"):
            self.printed.append(self.call.run_shell(rest.lstrip("|")))
            return
        try:
            operands = [word for word in shlex.split(rest.rstrip(";")) if not word.startswith("-")]
        except ValueError:
            return
        if not operands:
            return
        if name in _INCLUDES:
            self.send_file(operands[0])
        elif name in _OUTPUTS and operands[-1] != "stdout":
            self.call.write(operands[-1])
        elif name == ".open":
            self._open(operands[-1])
        elif name == ".import":
            self.call.read(operands[0])
        elif name == ".restore" and not self._throwaway:
            self.call.emit(Hazard("database.restore", scope=self._scope))
        elif name == "\\copy" and (copied := re.search(r"\b(from|to) '?([^\s']+)'?[^()]*(\(.*\))?;?$", rest, re.I)):
            self._copy(copied[1].lower(), copied[2])

    def _copy(self, direction: str, file: str) -> None:
        if direction == "from":
            self.call.read(file)
        elif file.lower() not in ("stdout", "pstdout", "program") and is_known(file):
            self.call.write(file)


def _code_in(words: list[str]) -> Iterator[str]:
    """The strings that are run as SQL: a `DO` block, `EXECUTE '...'`, and what a query builds for `\\gexec`."""
    if words[0] == "CREATE":
        return
    for place, word in enumerate(words):
        if (
            word[0] in "'$"
            and len(word) > 3
            and (words[-1] == "\\gexec" or _EXECUTES.intersection(words[max(place - 3, 0) : place]))
        ):
            tag = word[: word.find("$", 1) + 1] if word[0] == "$" else "'"
            body = word.removeprefix(tag).removesuffix(tag)
            continues = words[place + 1 : place + 2] in (["|"], ["+"])
            yield body.replace("''", "'") + UNKNOWN * continues if tag == "'" else body
