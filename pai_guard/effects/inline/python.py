"""Python source as a tree."""

import ast
import re
import warnings
from collections.abc import Iterable

from pai_guard.effects.inline import tree
from pai_guard.effects.inline.tree import ANYTHING, EMPTY, Apply, Assign, Block, Constant, Node, Variable
from pai_guard.shell.marks import FETCHED, NAME, SECRET, UNKNOWN, is_known

# Marks are no valid source outside strings, so rare letters stand in for them while the code is parsed.
_MARKS, _LETTERS = UNKNOWN + NAME + SECRET + FETCHED, "\ua6a0\ua6a1\ua6a2\ua6a3"
_HIDE, _SHOW = str.maketrans(_MARKS, _LETTERS), str.maketrans(_LETTERS, _MARKS)
_OTHER_QUOTE = str.maketrans("'\"", "\"'")
_OPERATORS = {ast.Div: "path", ast.Mod: "format"}
_OTHER_VERSIONS = (
    (r"\{[^{}\n]*\\[^{}\n]*\}", "{_}"),
    (r"\{[^{}\n]*\}", lambda field: field[0].translate(_OTHER_QUOTE)),
    (r"\bt(?=['\"])", "f"),
    (r"\b(?:type|lazy) (?=\w)", ""),
    (r"\b((?:def|class) \w+)\[[^\]]*\]", r"\1"),
    (r"\bexcept [\w., ]+:", "except Exception:"),
    (r"\b(print|exec) ([^;]+)", r"\1(\2)"),
    (f"(?<=[\\w)\\]'\"]) *[{_LETTERS}]+ *$", ""),
)
"""Rewrites of one line, from the syntax of another Python version to ours."""
_REWRITTEN_LINES = 50


def parse(code: str) -> Node:
    """Code that no Python could parse does nothing."""
    lines = code.removeprefix("\ufeff").translate(_HIDE).lstrip(" \t").split("\n")
    result = _parsed(lines)
    for _ in range(_REWRITTEN_LINES):
        if not isinstance(result, SyntaxError):
            break
        result = _past_error(lines, result)
    return _block(result.body) if isinstance(result, ast.Module) else EMPTY


def _parsed(lines: list[str]) -> ast.Module | SyntaxError | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse("\n".join(lines))
    except SyntaxError as error:
        return error
    except ValueError:
        return None


def _past_error(lines: list[str], error: SyntaxError) -> ast.Module | SyntaxError | None:
    place = min(error.lineno or 1, len(lines)) - 1
    line = lines[place]
    for pattern, replacement in _OTHER_VERSIONS:
        lines[place] = re.sub(pattern, replacement, line)
        if lines[place] != line:
            result = _parsed(lines)
            if not isinstance(result, SyntaxError) or result.lineno != error.lineno:
                return result
    return None


def _all(nodes: Iterable[ast.AST | None]) -> list[Node]:
    return [_lower(node) for node in nodes]


def _block(nodes: Iterable[ast.AST]) -> Node:
    return Block(_all(nodes))


def _lower(node: ast.AST | None) -> Node:
    if node is None:
        return Constant(None)
    lowered = _statement(node) if isinstance(node, ast.stmt) else _expression(node)
    return lowered or tree.opaque(_all(ast.iter_child_nodes(node)))


def _statement(node: ast.stmt) -> Node | None:  # noqa: C901 (one case for each kind of node)
    match node:
        case ast.Expr(ast.Name(name)) if not is_known(name.translate(_SHOW)):
            return Apply("evaluate", [_lower(node.value)])
        case ast.Expr(value):
            return _lower(value)
        case ast.Assign(targets, value):
            result = _lower(value)
            for target in targets:
                result = Assign(_lower(target), result)
            return result
        case ast.AnnAssign(target, _, assigned):
            return Assign(_lower(target), _lower(assigned))
        case ast.AugAssign(target, operator, value):
            return Assign(_lower(target), _lower(ast.BinOp(target, operator, value)))
        case ast.Import() | ast.ImportFrom():
            return Block([_import(node, alias) for alias in node.names])
        case ast.If(test, body, otherwise):
            return tree.Branch(_lower(test), _block(body), _block(otherwise))
        case ast.For() | ast.AsyncFor():
            return Block([tree.Loop(_lower(node.target), _lower(node.iter), _block(node.body)), _block(node.orelse)])
        case ast.While(test, body, otherwise):
            return tree.Loop(ANYTHING, ANYTHING, Block([_lower(test), _block(body), _block(otherwise)]))
        case ast.With() | ast.AsyncWith():
            opened = [Assign(_lower(item.optional_vars), _lower(item.context_expr)) for item in node.items]
            return Block([*opened, *_all(node.body)])
        case ast.Try() | ast.TryStar():
            # Handlers go first, so that what the body assigns is what the code after it sees.
            handlers = [tree.perhaps(_block(handler.body)) for handler in node.handlers]
            attempt = Block([*handlers, *_all(node.body), *_all(node.orelse)])
            return (
                Block([tree.Loop(ANYTHING, ANYTHING, attempt), _block(node.finalbody)]) if node.finalbody else attempt
            )
        case ast.Match(subject, cases):
            return Block([_lower(subject), *(tree.perhaps(_block(case.body)) for case in cases)])
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            return Assign(Variable(node.name), _function(node.args, _block(node.body)))
        case ast.ClassDef():
            return Block([_in_class(member) for member in node.body])
        case ast.Return(returned):
            return tree.Leave(_lower(returned))
        case ast.Continue() | ast.Break():
            return tree.Leave()
    return None


def _in_class(node: ast.stmt) -> Node:
    """A method is known by its name alone, whatever it is called on."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        return Assign(Variable("." + node.name), _function(node.args, _block(node.body)))
    return _lower(node)


def _import(node: ast.Import | ast.ImportFrom, alias: ast.alias) -> Node:
    if isinstance(node, ast.Import):
        module = alias.name if alias.asname else alias.name.partition(".")[0]
        return Assign(Variable(alias.asname or module), Apply("import", [Constant(module)]))
    source = Apply("import", [Constant(node.module or "")])
    if alias.name == "*":
        return Apply("import-all", [source])
    return Assign(Variable(alias.asname or alias.name), tree.Member(source, Constant(alias.name)))


def _function(arguments: ast.arguments, body: Node) -> Node:
    positional = arguments.posonlyargs + arguments.args
    defaults = [*[None] * (len(positional) - len(arguments.defaults)), *arguments.defaults, *arguments.kw_defaults]
    parameters = [
        Assign(Variable(parameter.arg), _lower(default) if default else ANYTHING)
        for parameter, default in zip(positional + arguments.kwonlyargs, defaults, strict=True)
    ]
    if arguments.vararg:
        parameters.insert(len(positional), Assign(tree.Spread(Variable(arguments.vararg.arg)), ANYTHING))
    return tree.Function(parameters, body)


def _expression(node: ast.AST) -> Node | None:  # noqa: C901 (one case for each kind of node)
    match node:
        case ast.Constant(value):
            if isinstance(value, str | bytes):
                return Constant((value if isinstance(value, str) else value.decode("latin-1")).translate(_SHOW))
            return Constant(value) if isinstance(value, int | None) else ANYTHING
        case ast.Name(name):
            return Variable(name) if is_known(shown := name.translate(_SHOW)) else Constant(shown)
        case ast.Attribute(owner, name):
            return tree.Member(_lower(owner), Constant(name))
        case ast.Call(function, arguments, keywords):
            return Apply(_lower(function), _all(arguments), [(word.arg or "", _lower(word.value)) for word in keywords])
        case ast.Subscript(owner, ast.Slice(start, end, None)):
            return Apply("slice", _all((owner, start, end)))
        case ast.Subscript(owner, key):
            return tree.Member(_lower(owner), _lower(key))
        case ast.JoinedStr(parts):
            return Apply("concatenate", _all(parts))
        case ast.FormattedValue(inner) | ast.Await(inner):
            return _lower(inner)
        case ast.BinOp(_, ast.Add(), _):
            return Apply("add", _all(_terms(node)))
        case ast.BinOp(left, operator, right):
            return Apply(_OPERATORS.get(type(operator), "unknown"), _all((left, right)))
        case ast.BoolOp(operator, operands):
            return Apply("and" if isinstance(operator, ast.And) else "or", _all(operands))
        case ast.UnaryOp(ast.Not(), operand):
            return Apply("not", [_lower(operand)])
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
            return Constant(-number)
        case ast.Compare(left, [ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn() as comparison], [right]):
            test = Apply("equal" if isinstance(comparison, ast.Eq | ast.NotEq) else "contains", _all((right, left)))
            return Apply("not", [test]) if isinstance(comparison, ast.NotEq | ast.NotIn) else test
        case ast.IfExp(test, then, otherwise):
            return tree.Branch(*_all((test, then, otherwise)))
        case ast.List(members) | ast.Tuple(members) | ast.Set(members):
            return tree.Items(_all(members))
        case ast.Starred(inner):
            return tree.Spread(_lower(inner))
        case ast.Dict(keys, members):
            return tree.Pairs(list(zip(_all(keys), _all(members), strict=True)))
        case ast.ListComp(element, loops) | ast.SetComp(element, loops) | ast.GeneratorExp(element, loops):
            return _comprehension(_lower(element), loops)
        case ast.DictComp(key, element, loops):
            return Apply("derive", [_comprehension(tree.Items(_all((key, element))), loops)])
        case ast.NamedExpr(target, inner):
            return Assign(_lower(target), _lower(inner))
        case ast.Lambda(signature, body):
            return _function(signature, tree.Leave(_lower(body)))
    return None


def _terms(node: ast.AST) -> list[ast.AST]:
    """A long sum is as deep as it is long, which is too deep to recurse into."""
    terms: list[ast.AST] = []
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        terms.append(node.right)
        node = node.left
    return [node, *reversed(terms)]


def _comprehension(body: Node, loops: list[ast.comprehension]) -> Node:
    for loop in reversed(loops):
        chosen = tree.Branch(Apply("and", _all(loop.ifs)), body, EMPTY)
        body = tree.Loop(_lower(loop.target), _lower(loop.iter), chosen)
    return Apply("flatten", [body]) if len(loops) > 1 else body
