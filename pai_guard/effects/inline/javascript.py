"""JavaScript source as a tree. Type annotations are errors to this grammar, which reads on past them."""

import re
from collections.abc import Callable, Iterable
from functools import cache

import tree_sitter
import tree_sitter_javascript
from tree_sitter import Node as Syntax

from pai_guard.effects.inline import tree
from pai_guard.effects.inline.tree import ANYTHING, EMPTY, Apply, Assign, Block, Constant, Node, Variable
from pai_guard.shell.escapes import decode_escapes
from pai_guard.shell.marks import is_known

_OPERATORS = {"+": "add", "+=": "add", "==": "equal", "===": "equal", "&&": "and", "||": "or", "??": "or", "!": "not"}
_SIMPLE_TYPE = re.compile(r"(?<=[\w)]): (?:string|number|boolean|any|void|Promise<\w+>)(?:\[\])?(?=\s*[=,){;])")


@cache
def _language() -> tree_sitter.Language:
    return tree_sitter.Language(tree_sitter_javascript.language())


def parse(code: str) -> Node:
    root = _syntax(code)
    return _lower(_syntax(_SIMPLE_TYPE.sub("", code)) if root.has_error else root)


def _syntax(code: str) -> Syntax:
    return tree_sitter.Parser(_language()).parse(code.encode(errors="replace")).root_node


def _lower(node: Syntax | None) -> Node:
    if node is None:
        return Constant(None)
    lower = _LOWERINGS.get(node.type)
    return lower(node) if lower else tree.opaque(_children(node))


def _source(node: Syntax | None) -> str:
    return node.text.decode() if node and node.text else ""


def _all(nodes: Iterable[Syntax]) -> list[Node]:
    return [_lower(node) for node in nodes if node.type != "comment"]


def _children(node: Syntax) -> list[Node]:
    return _all(node.named_children)


def _field(node: Syntax, name: str) -> Node:
    return _lower(node.child_by_field_name(name))


def _block(node: Syntax) -> Node:
    hoisted = sorted(node.named_children, key=lambda child: child.type != "function_declaration")
    return Block(_all(hoisted))


def _identifier(node: Syntax) -> Node:
    name = _source(node)
    if is_known(name):
        return Variable(name)
    is_statement = node.parent and node.parent.type == "expression_statement"
    return Apply("evaluate", [Constant(name)]) if is_statement else Constant(name)


def _number(node: Syntax) -> Node:
    try:
        return Constant(int(_source(node), 0))
    except ValueError:
        return ANYTHING


def _call(node: Syntax) -> Node:
    function = node.child_by_field_name("function") or node.child_by_field_name("constructor")
    given = node.child_by_field_name("arguments")
    arguments = [] if given is None else _children(given) if given.type == "arguments" else [_lower(given)]
    return Apply(_lower(function), arguments)


def _terms(node: Syntax) -> list[Syntax]:
    """A long sum is as deep as it is long, which is too deep to recurse into."""
    terms = []
    while node.type == "binary_expression" and _source(node.child_by_field_name("operator")) == "+":
        terms.append(node.named_children[-1])
        node = node.named_children[0]
    return [node, *reversed(terms)] if terms else node.named_children


def _operation(node: Syntax) -> Node:
    operator = _source(node.child_by_field_name("operator"))
    operands = _all(_terms(node)) if operator == "+" else _children(node)
    if operator in ("!=", "!=="):
        return Apply("not", [Apply("equal", operands)])
    return Apply(_OPERATORS.get(operator, "unknown"), operands)


def _pair(node: Syntax) -> tuple[Node, Node]:
    if node.type in ("pair", "pair_pattern"):
        return _field(node, "key"), _field(node, "value")
    if node.type == "method_definition":
        return _field(node, "name"), _function(node)
    if node.type == "object_assignment_pattern":
        return _pair(node.named_children[0])
    return Constant(_source(node)), _lower(node)


def _parameter(node: Node) -> Assign:
    return node if isinstance(node, Assign) else Assign(node, ANYTHING)


def _function(node: Syntax) -> Node:
    listed = node.child_by_field_name("parameters")
    parameters = _children(listed) if listed else [_field(node, "parameter")]
    body = node.child_by_field_name("body")
    is_block = body and body.type == "statement_block"
    return tree.Function(list(map(_parameter, parameters)), _lower(body) if is_block else tree.Leave(_lower(body)))


def _method(node: Syntax) -> Node:
    """A method is known by its name alone, and takes its receiver first."""
    function = _function(node)
    assert isinstance(function, tree.Function)
    function.parameters = [_parameter(Variable("this")), *function.parameters]
    return Assign(Variable("." + _source(node.child_by_field_name("name"))), function)


def _import(node: Syntax) -> Node:
    module = Apply("import", [_field(node, "source")])
    bindings: list[Node] = [module]
    for clause in (child for child in node.named_children if child.type == "import_clause"):
        for part in clause.named_children:
            if part.type != "named_imports":
                bindings.append(Assign(Variable(_source(part).split()[-1]), module))
                continue
            for names in (_source(specifier).split() or [""] for specifier in part.named_children):
                bindings.append(Assign(Variable(names[-1]), tree.Member(module, Constant(names[0]))))
    return Block(bindings)


def _for_each(node: Syntax) -> Node:
    return tree.Loop(_field(node, "left"), _field(node, "right"), _field(node, "body"))


def _repeated(node: Syntax) -> Node:
    return tree.Loop(ANYTHING, ANYTHING, Block(_children(node)))


def _try(node: Syntax) -> Node:
    body = Block([tree.perhaps(_field(node, "handler")), _field(node, "body")])
    if finalizer := node.child_by_field_name("finalizer"):
        return Block([tree.Loop(ANYTHING, ANYTHING, body), _lower(finalizer)])
    return body


def _regex(node: Syntax) -> Node:
    """An object that has only its pattern, so that it is never taken for text."""
    flags = "(?i)" * ("i" in _source(node.child_by_field_name("flags")))
    return tree.Pairs([(Constant("source"), Constant(flags + _source(node.child_by_field_name("pattern"))))])


def _update(node: Syntax) -> Node:
    return Assign(_field(node, "argument"), Apply("name", []))


_KINDS: dict[str, Callable[[Syntax], Node]] = {
    "program statement_block": _block,
    "expression_statement parenthesized_expression await_expression sequence_expression lexical_declaration "
    "variable_declaration else_clause template_substitution computed_property_name export_statement ERROR": (
        lambda node: Block(_children(node))
    ),
    "identifier shorthand_property_identifier shorthand_property_identifier_pattern import": _identifier,
    "property_identifier string_fragment": lambda node: Constant(_source(node)),
    "escape_sequence": lambda node: Constant(decode_escapes(_source(node))),
    "string template_string": lambda node: Apply("concatenate", _children(node)),
    "number": _number,
    "true false": lambda node: Constant(node.type == "true"),
    "null undefined": lambda node: Constant(None),
    "regex": _regex,
    "empty_statement hash_bang_line": lambda node: EMPTY,
    "array array_pattern": lambda node: tree.Items(_children(node)),
    "spread_element rest_pattern": lambda node: tree.Spread(_children(node)[0]),
    "object object_pattern": lambda node: tree.Pairs(
        [_pair(child) for child in node.named_children if child.type != "comment"]
    ),
    "member_expression": lambda node: tree.Member(_field(node, "object"), _field(node, "property")),
    "subscript_expression": lambda node: tree.Member(_field(node, "object"), _field(node, "index")),
    "call_expression new_expression": _call,
    "binary_expression unary_expression": _operation,
    "update_expression": _update,
    "variable_declarator": lambda node: Assign(_field(node, "name"), _field(node, "value")),
    "assignment_expression assignment_pattern": lambda node: Assign(_field(node, "left"), _field(node, "right")),
    "augmented_assignment_expression": lambda node: Assign(_field(node, "left"), _operation(node)),
    "if_statement ternary_expression": lambda node: tree.Branch(
        _field(node, "condition"), _field(node, "consequence"), _field(node, "alternative")
    ),
    "for_in_statement": _for_each,
    "for_statement": lambda node: Block(
        [
            *(_field(node, part) for part in ("initializer", "increment")),
            tree.Loop(ANYTHING, ANYTHING, _field(node, "body")),
        ]
    ),
    "while_statement do_statement": _repeated,
    "switch_case switch_default": lambda node: tree.perhaps(_repeated(node)),
    "try_statement": _try,
    "arrow_function function_expression function": _function,
    "function_declaration": lambda node: Assign(_field(node, "name"), _function(node)),
    "method_definition": _method,
    "return_statement": lambda node: tree.Leave(Block(_children(node))),
    "break_statement continue_statement": lambda node: tree.Leave(),
    "import_statement": _import,
}
_LOWERINGS = {kind: lower for kinds, lower in _KINDS.items() for kind in kinds.split()}
