"""`find`: which files it reaches, and what its actions do to them."""

import os
import re
from collections.abc import Callable
from functools import cache

from pai_guard.effects.call import Call
from pai_guard.effects.loops import representatives
from pai_guard.effects.programs.batches import only_names_its_operands, placeholder_file, run_for_each
from pai_guard.effects.programs.find_expression import Action, Expression
from pai_guard.effects.programs.listing import Found, lines_of, tree
from pai_guard.effects.stream import NOTHING, OPAQUE, Stream, joined
from pai_guard.effects.table import find_program
from pai_guard.shell.marks import UNKNOWN

_LEADING_OPTION = re.compile(r"-[HLPEXdsx]+|-O\d|--")


def find(call: Call) -> Stream:
    words = list(call.argv[1:])
    follows = "-follow" in words
    while words and _LEADING_OPTION.fullmatch(words[0]):
        follows = "L" in words.pop(0) or follows
    count = next((place for place, word in enumerate(words) if word[:1] == "-" or word in "(!"), len(words))
    roots, expression = words[:count] or ["."], Expression(words[count:])

    # Contents come before their folder then, and so -prune comes too late.
    goes_deep_first = not {"-depth", "-d", "-delete"}.isdisjoint(words)

    @cache
    def search() -> None:
        for root in roots:
            for found in tree(call, root, enters, follows):
                if found.depth in expression.depths:
                    expression.test(found)

    def enters(found: Found) -> bool:
        is_pruned = found.path in expression.pruned and not goes_deep_first
        return found.depth + 1 < expression.depths.stop and not is_pruned

    goes_deep = expression.depths.stop > 2 or "f" not in words
    return joined([_act(call, action, roots, search, goes_deep) for action in expression.actions])


def _act(call: Call, action: Action, roots: list[str], search: Callable[[], None], goes_deep: bool) -> Stream:
    def matches() -> list[Found]:
        search()
        return action.matches

    name, words = action.name, action.words
    if name in ("-print", "-print0"):
        return Stream(lambda: lines_of(matches(), "\0" if name == "-print0" else "\n"))
    if name in ("-ls", "-printf") or name.startswith("-f"):
        call.write(words[0] if name.startswith("-f") else "")
        return OPAQUE
    takes_everything = goes_deep and not action.is_filtered
    if takes_everything and (name == "-delete" or find_program("".join(words[:1])).name in ("rm", "unlink", "shred")):
        for root in roots:
            call.delete(root, recursive=True)
        return NOTHING
    if name == "-delete":
        files = [found.path for found in matches() if found.kind != "folder" and not call.files.is_own(found.path)]
        call.delete_selection(os.path.commonpath([call.path(root) for root in roots]), files)
        return NOTHING
    if name.endswith("dir") and any(word != "{}" and not word.startswith("-") for word in words[1:]):
        return _run_beside(call, words, matches())
    return run_on_found(call, words, matches, action.in_one_batch)


def _run_beside(call: Call, template: list[str], matches: list[Found]) -> Stream:
    """-execdir starts the command in each file's own folder, where the command's other paths then point."""
    outputs = []
    for path in representatives([found.path for found in matches]) or [placeholder_file(call)]:
        folder, name = os.path.split(path)
        call.files.note_listing([f"./{name}"])
        outputs.append(call.run([word.replace("{}", f"./{name}") for word in template], cwd=folder, stdin=NOTHING))
    return joined(outputs)


def run_on_found(call: Call, template: list[str], matches: Callable[[], list[Found]], in_one_batch: bool) -> Stream:
    if not template or only_names_its_operands(template):
        return call.run([word.replace("{}", UNKNOWN) for word in template])
    items = [found.word for found in matches()]
    call.files.note_listing(items)
    if in_one_batch and template[-1] == "{}":
        return call.run([*template[:-1], *(items or [placeholder_file(call)])], stdin=NOTHING)
    return run_for_each(call, template, items)
