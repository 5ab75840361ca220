"""`fd`, the other find."""

import os
import re
from functools import cache

from pai_guard.effects.call import Call
from pai_guard.effects.options import Arguments, parse_arguments
from pai_guard.effects.programs.find import run_on_found
from pai_guard.effects.programs.ignoring import glob_reaches, ignored_by_git
from pai_guard.effects.programs.listing import Found, lines_of, tree
from pai_guard.effects.roles import apply_option_roles
from pai_guard.effects.stream import Stream
from pai_guard.shell.marks import UNKNOWN, is_known
from pai_guard.shell.patterns import matcher, search_in_time

_STARTERS = ("-x", "--exec", "-X", "--exec-batch")
_TYPES = {"f": "file", "d": "folder", "l": "link", "s": "link"}


def fd(call: Call) -> Stream:
    words = list(call.argv[1:])
    end = next((place for place, word in enumerate(words) if word in _STARTERS), len(words))
    args = call.run_effect.args = parse_arguments(words[:end], call.entry)
    apply_option_roles(call)

    def is_shown(found: Found) -> bool:
        is_hidden = found.name.startswith(".") and not args.has("-H", "-u")
        return not found.depth or not (is_hidden or any(glob_reaches(glob, found.word) for glob in args.values("-E")))

    @cache
    def matches() -> list[Found]:
        roots = args.operands[1:] + args.values("--search-path") or ["."]
        reached = (found for root in roots for found in tree(call, root, is_shown, args.has("-L", "--follow")))
        wanted = [found for found in reached if found.depth and is_shown(found) and _is_wanted(args, found)]
        paths = {found: found.path + "/" * (found.kind == "folder") for found in wanted}
        ignored = set() if args.has("-I", "-u") else ignored_by_git(call, list(paths.values()))
        return [found for found in wanted if paths[found] not in ignored]

    if end == len(words):
        return Stream(lambda: lines_of(matches(), "\0" if args.has("-0") else "\n"))
    template = [re.sub(r"\{(\.|//?|/\.)\}", UNKNOWN, word) for word in words[end + 1 :] if word != ";"]
    has_placeholder = any("{" in word for word in words[end + 1 :])
    return run_on_found(call, template if has_placeholder else [*template, "{}"], matches, "X" in words[end])


def _is_wanted(args: Arguments, found: Found) -> bool:
    pattern, name = "".join(args.operands[:1]), found.path if args.has("-p") else found.name
    if not is_known(pattern + found.word):
        return True
    if (types := args.values("-t")) and found.kind not in [_TYPES.get(each[:1], found.kind) for each in types]:
        return False
    if args.has("-e") and os.path.splitext(name)[1][1:] not in [each.lstrip(".") for each in args.values("-e")]:
        return False
    if args.has("-g"):
        return bool(matcher(pattern or "*", pattern.islower())(name))
    expression = re.escape(pattern) if args.has("-F") else pattern
    return search_in_time("(?i)" * pattern.islower() + expression, name) is not False
