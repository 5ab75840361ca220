"""awk: what its program prints, writes and starts."""

import re
from functools import partial

from pai_guard.effects.call import Call
from pai_guard.effects.model import Change
from pai_guard.effects.programs.editors import filtered, read_input
from pai_guard.effects.stream import NOTHING, Stream, joined
from pai_guard.shell.escapes import decode_escapes
from pai_guard.shell.marks import SECRET, UNKNOWN, derived_from, is_known

_TOKEN = re.compile(
    r'"(?:\\.|[^"\\\n])*+"|(?:^|(?<=[~(,!{};&|\n])) *+/(?:\\.|[^/\\\n])*+/|#.*|\$?\w+|>>|>=|\|\||\|&|&&|[^ \t]'
)
_REACHES_OUT = re.compile(r"system|getline|ENVIRON|print[^;}]*[>|]")
_ONLY_PRINTS = re.compile(r'\s*(?P<condition>[^{}]*)\{\s*print\b(?P<what>(?:"[^"]*"|\$(?:\d+|NF)|[\s,])*+);?\s*\}\s*')
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.DOTALL)
_ENDS = frozenset((";", "}", "{", "\n", ")", ">", ">>", "|", "|&", "<", "&&", "||", ""))


def awk(call: Call) -> Stream | None:
    args, operands = call.args, list(call.args.operands)
    programs = args.values("--source")
    for file in args.values("--file"):
        call.read(file)
        programs.append(call.text_of(file) or "")
    if not programs and operands:
        programs.append(operands.pop(0))
    program = "\n".join(programs)
    files = [word for word in operands if not _ASSIGNMENT.match(word)]
    if "inplace" in args.values("--include"):
        for file in files:
            call.write(file, Change.EDIT)
        files, source = [], NOTHING
    else:
        source = read_input(call, files)
    separator = decode_escapes(args.value("--field-separator") or " ")
    output = filtered(source, partial(_printed, program, separator))
    if not _REACHES_OUT.search(program):
        return output
    assignments = filter(None, map(_ASSIGNMENT.match, args.values("--assign")))
    reach = _Reach(call, program, {match[1]: match[2] for match in assignments}, source, separator)
    return joined([output, *reach.effects()])


def _fields(line: str, separator: str) -> dict[str, str]:
    parts = line.split(None if separator == " " else separator) if len(separator) == 1 else [derived_from(line)]
    if UNKNOWN in line or (len(parts) == 1 and not is_known(line)):
        parts += [derived_from(parts[-1])] * 9
    return {"$0": line, "$NF": "".join(parts[-1:])} | {f"${place}": part for place, part in enumerate(parts, 1)}


def _value(tokens: list[str], names: dict[str, str]) -> str:
    def piece(token: str) -> str:
        if token[0] == '"':
            return decode_escapes(token[1:-1])
        return " " if token == "," else names.get(token, "" if token[1:].isdigit() and "$0" in names else UNKNOWN)

    return "".join(map(piece, tokens))


def _printed(program: str, separator: str, text: str) -> str | None:
    """The output of `{print $1, "text"}`. Under a condition, only whether a secret could come through."""
    match = _ONLY_PRINTS.fullmatch(program)
    if not match or len(separator) != 1:
        return None
    tokens = _TOKEN.findall(match["what"]) or ["$0"]
    lines = "".join(_value(tokens, _fields(line, separator)) + "\n" for line in text.splitlines())
    return derived_from(lines) if match["condition"].strip() else lines


class _Reach:
    """Finds `system(...)`, `print > file`, `print | command`, `getline < file` and `command | getline`."""

    def __init__(self, call: Call, program: str, names: dict[str, str], source: Stream, separator: str) -> None:
        self.call, self.names, self.source, self.separator = call, names, source, separator
        self.tokens = [token for token in _TOKEN.findall(program) if token[0] != "#"]

    def words_from(self, start: int, step: int = 1) -> list[str]:
        words, place = [], start
        while 0 <= place < len(self.tokens) and (token := self.tokens[place]) not in _ENDS:
            if token == "(" and step < 0:
                break
            words += [token] * (token != "(")
            place += step
        return words[::step]

    def texts(self, words: list[str]) -> list[str]:
        """One for each line of input, if the words name its fields."""
        if not any(word[0] == "$" for word in words):
            return [_value(words, self.names)]
        lines = dict.fromkeys(self.source.text.splitlines())
        return [_value(words, self.names | _fields(line, self.separator)) for line in lines]

    def run(self, words: list[str], stdin: Stream | None = None) -> list[Stream]:
        return [self.call.run_shell(code, stdin=stdin) for code in self.texts(words)]

    def effects(self) -> list[Stream]:
        printed: list[Stream] = []
        printing, depth = -1, 0
        for place, token in enumerate(self.tokens):
            depth += (token == "(") - (token == ")")
            following = self.tokens[place + 1 : place + 3]
            if token in ("print", "printf"):
                printing, depth = place, 0
            elif token in (";", "}", "\n"):
                printing = -1
            elif token == "system" and following[:1] == ["("]:
                printed += self.run(self.words_from(place + 2))
            elif token == "ENVIRON" and printing >= 0:
                name = following[-1].strip('"') if following and following[-1][0] == '"' else ""
                printed.append(
                    Stream((self.call.variable(name) or "") if name else SECRET * bool(self.call.secret_variables()))
                )
            elif token == "<" and "getline" in self.tokens[max(place - 2, 0) : place]:
                self.call.read(_value(self.words_from(place + 1), self.names))
            elif token == "|" and following[:1] == ["getline"]:
                self.run(self.words_from(place - 1, -1))
            elif token in (">", ">>", "|") and printing >= 0 and not depth:
                printed += self.redirect(token, self.words_from(printing + 1) or ["$0"], self.words_from(place + 1))
        return printed

    def redirect(self, operator: str, what: list[str], where: list[str]) -> list[Stream]:
        content = Stream(lambda: "".join(text + "\n" for text in self.texts(what)))
        if operator == "|":
            return self.run(where, content)
        for file in dict.fromkeys(self.texts(where)):
            self.call.write(file, Change.APPEND if operator == ">>" else Change.REPLACE, content)
        return []
