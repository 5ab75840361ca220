"""Perl, Ruby and PHP as a tree: their strings, variables, assignments and calls. All else is stepped over."""

import re

from pai_guard.effects.inline import tree
from pai_guard.effects.inline.script import verbs_by_name
from pai_guard.effects.inline.tree import ANYTHING, EMPTY, Apply, Assign, Block, Constant, Node, Variable
from pai_guard.shell.escapes import decode_escapes
from pai_guard.shell.marks import is_known

_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_SPACE = re.compile(r"(?:[ \t\r]+|\#.*|<\?php|\?>)*")
_PHP_SPACE = re.compile(r"(?:\s+|\#.*|//.*|/\*[\s\S]*?\*/|<\?php|\?>)*")
_WORD = re.compile(r"[$@]?[A-Za-z_]\w*(?:::\w+)*[?!]?|[\ufdd0-\ufdd3]+")
_NUMBER = re.compile(r"\d\w*")
_QUOTES = {
    "perl": re.compile(r"(q[qwxr]?|[msy]|tr)(?=[^\w\s,;=)])|(<)(?=[^<>\s=]*\*[^<>\s]*>)|(?=['\"`/])"),
    "ruby": re.compile(r"%([qQwWxr]?)(?=[(\[{])|(?=['\"`/])"),
    "php": re.compile(r"(?=['\"`])"),
}
_INTERPOLATIONS = {
    "perl": re.compile(r"(?<!\\)(\$ENV\{\w+\}|\$ARGV\[\d\]|[$@][A-Za-z_]\w*)"),
    "ruby": re.compile(r"#\{([^{}]*)\}"),
    "php": re.compile(r"(?<!\\)\{?(\$[A-Za-z_]\w*)\}?"),
}
_MARKS_AS_STATEMENT = re.compile(r"(?<![(,])(?<!, )[\ufdd0\ufdd3]+ *(?:[;\n]|$)")
_TOPIC = Variable("$_")
_KEYWORDS = re.compile(r"(?:my|our|local|new|return|use)\s+")
_STATEMENT_END = re.compile(r"[;\n)\]}]|(?:if|unless|or|and|for|foreach|while|do|end)\b|\|\||&&|$")


def parse(language: str, code: str) -> Node:
    return _Reader(language, code).block("")


class _Reader:
    def __init__(self, language: str, code: str) -> None:
        self.language, self.code, self.place = language, code, 0
        self.space = _PHP_SPACE if language == "php" else _SPACE

    def peek(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        if space := self.space.match(self.code, self.place):
            self.place = space.end()
        return re.compile(pattern).match(self.code, self.place)

    def take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        if match := self.peek(pattern):
            self.place = match.end()
        return match

    def block(self, closer: str) -> Block:
        nodes: list[Node] = []
        while not self.take(closer or r"\Z") and self.place < len(self.code):
            if not self.take(r"[,;\n]"):
                nodes.append(self.statement())
        return Block(nodes)

    def statement(self) -> Node:
        if self.take(r"for(?:each)?\b"):
            return self.loop()
        is_only_marks = self.peek(_MARKS_AS_STATEMENT)
        node = self.expression()
        if self.language == "perl" and self.take(r"for(?:each)?\b"):
            return tree.Loop(_TOPIC, Apply("words", self.bare_arguments()), node)
        return Apply("evaluate", [node]) if is_only_marks else node

    def loop(self) -> Node:
        target = self.primary() if self.peek(r"my\b|\$") else _TOPIC
        header = self.block(r"\)").nodes if self.take(r"\(") else [ANYTHING]
        if len(header) > 2 and header[1] == Variable("as"):
            header, target = header[:1], header[-1]
        return tree.Loop(target, Apply("words", header), self.statement())

    def expression(self) -> Node:
        terms = [self.postfix(self.primary())]
        while self.take(r"\+(?![+=])" if self.language == "ruby" else r"\.(?![.=])"):
            terms.append(self.postfix(self.primary()))
        node = Apply("add", terms) if len(terms) > 1 else terms[0]
        if self.take(r"=>|:(?!:)(?=\s)"):
            return tree.Pairs([(Constant(node.name) if isinstance(node, Variable) else node, self.expression())])
        return Assign(node, self.expression()) if self.take(r"=(?![=~])") else node

    def primary(self) -> Node:
        self.take(_KEYWORDS)
        if quote := self.take(_QUOTES[self.language]):
            return self.quoted(quote)
        if number := self.take(_NUMBER):
            digits = number[0]
            return Constant(
                int(digits, 8)
                if re.fullmatch("0[0-7]+", digits)
                else int(digits)
                if re.fullmatch(r"\d{1,9}", digits)
                else 0
            )
        if word := self.take(_WORD):
            return self.word(word[0])
        if self.take(r"%ENV\b"):
            return Variable("$ENV")
        if self.take(r"<(?:STDIN)?>"):
            return Apply("input", [])
        if bracket := self.take(r"[(\[{]"):
            nodes = self.block(re.escape(_CLOSERS[bracket[0]])).nodes
            return Block(nodes) if bracket[0] == "{" or (bracket[0] == "(" and len(nodes) < 2) else tree.Items(nodes)
        self.take(r"(?s)\$[^\w\s]|//=?(?=\s)|.")
        return ANYTHING

    def word(self, name: str) -> Node:
        if not is_known(name):
            return Constant(name)
        name = name.replace("::", ".").removeprefix("CORE.")
        if name in ("true", "false"):
            return Constant(name == "true")
        if self.language == "perl" and name.startswith("$") and self.take(r"(?=\{['\"]?\w+['\"]?\})"):
            key = self.take(r"\{['\"]?(\w+)['\"]?\}")
            return tree.Member(Variable(name), Constant(key and key[1]))
        if self.language == "perl" and name == "eval" and self.peek(r"\{"):
            return self.primary()
        return self.call(Variable(name), name) if name[0] not in "$@" else Variable(name)

    def call(self, function: Node, name: str) -> Node:
        """Arguments need no parentheses, but only after a name that is known to take some."""
        is_method = isinstance(function, tree.Member)
        if self.peek(r"\(") and name not in ("if", "unless", "while", "elsif", "as"):
            self.take(r"\(")
            arguments = list(self.block(r"\)").nodes)
        elif name in verbs_by_name(self.language) and not self.peek(r"[.\[]|=[^~]"):
            arguments = self.bare_arguments()
        elif is_method:
            arguments = []
        else:
            return function
        if self.language == "perl" and not arguments:
            arguments = [_TOPIC]
        if self.language == "ruby" and (opener := self.take(r"\{|do\b")):
            named = self.take(r"\|([^|]*)\|")
            parameters = [Assign(Variable(part.strip()), ANYTHING) for part in (named[1] if named else "it").split(",")]
            arguments.append(tree.Function(parameters, self.block(r"\}" if opener[0] == "{" else r"end\b")))
        return Apply(function, arguments)

    def bare_arguments(self) -> list[Node]:
        arguments: list[Node] = []
        while not self.peek(_STATEMENT_END) and not (arguments and not self.take(",")):
            arguments.append(self.expression())
        return arguments

    def postfix(self, node: Node) -> Node:
        while True:
            if method := self.take(r"(?:\.|&\.)([A-Za-z_]\w*[?!]?)" if self.language == "ruby" else r"->(\w+)"):
                name = f"{node.name}.{method[1]}" if isinstance(node, Variable) else method[1]
                node = self.call(tree.Member(node, Constant(method[1])), name)
            elif node is not ANYTHING and self.take(r"(?<!\s)\["):
                key = self.block(r"\]")
                node = Apply("glob", [key]) if node == Variable("Dir") else tree.Member(node, key)
            else:
                return node

    def delimited(self, opener: str) -> str:
        closer, start, depth = _CLOSERS.get(opener, opener), self.place, 1
        for found in re.compile(rf"\\.|{re.escape(closer)}|{re.escape(opener)}", re.DOTALL).finditer(self.code, start):
            depth += -1 if found[0] == closer else found[0] == opener
            if not depth:
                self.place = found.end()
                return self.code[start : found.start()]
        return ""

    def opener(self) -> str:
        self.place += 1
        return self.code[self.place - 1 : self.place] or "/"

    def quoted(self, quote: re.Match[str]) -> Node:
        opener = "<" if quote[0] == "<" else self.opener()
        kind = quote[0].lstrip("%").lower() if quote[0] != "%Q" else '"'
        kind, body = kind or opener, self.delimited(opener)
        if kind in ("s", "y", "tr"):
            replacement = self.delimited(self.opener() if opener in _CLOSERS else opener)
            flags = self.take(r"[a-z]*")
            return parse(self.language, replacement) if kind == "s" and flags and "e" in flags[0] else EMPTY
        if kind in ("/", "m", "qr", "r"):
            return ANYTHING
        if kind in ("qw", "w"):
            return tree.Items([Constant(word) for word in body.split()])
        if kind in ("'", "q"):
            return Constant(re.sub(r"\\([\\'])", r"\1", body))
        pieces = _INTERPOLATIONS[self.language].split(body)
        parts = [
            parse(self.language, piece) if odd % 2 else Constant(decode_escapes(piece))
            for odd, piece in enumerate(pieces)
        ]
        string = Apply("concatenate", parts)
        return (
            Apply("shell-captured", [string])
            if kind in ("`", "qx", "x")
            else Apply("glob", [string])
            if kind == "<"
            else string
        )
