"""`grep` and `rg`. A search over many files is refused only if it would print a line of a secret one."""

import os
import re
from collections.abc import Callable

from pai_guard.effects.call import Call
from pai_guard.effects.programs.ignoring import glob_reaches, ignored_by_git
from pai_guard.effects.programs.listing import Found, tree
from pai_guard.effects.roles import apply_option_roles, input_of
from pai_guard.effects.stream import NOTHING, OPAQUE, TERMINAL, Stream
from pai_guard.shell.marks import FETCHED, NAME, SECRET, UNKNOWN, derived_from, is_known
from pai_guard.shell.patterns import from_posix, matcher, search_in_time

_LISTS_NAMES = ("-l", "--files-without-match", "--files")
_Reaches = Callable[[str, str], bool]
"""Whether the search opens a file, given its path and its place below the root."""


def grep(call: Call) -> Stream:
    args, name = call.args, os.path.basename(call.argv[0])

    def reaches(path: str, relative: str) -> bool:
        *folders, file = relative.split("/")
        if any(
            matcher(glob.strip("./") if "/" in glob else glob)(each)
            for glob in args.values("--exclude-dir")
            for each in folders
        ):
            return False
        # The last of these that matches decides; with none, a leading --include leaves the file out.
        filters = list(args.given("--include", "--exclude"))
        deciding = [given for given in filters if matcher(given.value)(file)]
        if deciding:
            return "--include" in deciding[-1].option.names
        return not filters or "--include" not in filters[0].option.names

    syntax = "F" if name == "fgrep" or args.has("-F") else "E" if name == "egrep" or args.has("-E", "-P") else "G"
    recursive = name == "rgrep" or args.has("-r") or args.value("-d") == "recurse"
    return _search(call, syntax, recursive, reaches)


def ripgrep(call: Call) -> Stream:
    args = call.args
    unrestricted = len(list(args.given("-u"))) * (2 if call.argv[0].endswith("ag") else 1)
    is_ack = call.argv[0].endswith("ack")

    def reaches(path: str, relative: str) -> bool:
        globs = args.values("-g")
        deciding = [glob for glob in globs if glob_reaches(glob.removeprefix("!"), relative)]
        if deciding:
            return not deciding[-1].startswith("!")
        if any(not glob.startswith("!") for glob in globs):
            return False
        if args.has("-t") and not any(each in ("all", "sh", path.rpartition(".")[2]) for each in args.values("-t")):
            return False
        if "/." in "/" + relative and not (args.has("--hidden") or unrestricted > 1 or is_ack):
            return False
        return bool(unrestricted or is_ack or args.has("--no-ignore")) or not ignored_by_git(call, [path])

    searches_input = call.stdin is not TERMINAL and call.stdin is not NOTHING and not _files(call)
    return _search(call, "F" if args.has("-F") else "E", not searches_input, reaches)


def _files(call: Call) -> list[str]:
    return call.args.operands[not call.args.has("-e", "-f", "--files") :]


def _search(call: Call, syntax: str, recursive: bool, reaches: _Reaches) -> Stream:
    apply_option_roles(call)
    args, files = call.args, _files(call) or (["."] if recursive else [])
    search = Search(call, syntax)
    if args.has("-q", "-c", "--type-list"):
        return NOTHING if args.has("-q") else Stream(f"{NAME}\n")
    if args.has(*_LISTS_NAMES):
        return Stream(lambda: _matching_files(call, search, files, recursive, reaches))
    for word in files:
        root = call.path(word)
        is_folder = call.files.kind(root) == "folder"

        def reveals(path: str, root: str = root) -> bool:
            return (path == root or reaches(path, os.path.relpath(path, root))) and search.prints_from(path)

        if recursive or not is_folder:
            call.read(word, is_folder, reveals if is_folder or call.files.is_picked(word) else None)
    if len(files) > 1 or (recursive and files):
        return OPAQUE
    return input_of(call, files).through(search.filtered)


def _matching_files(call: Call, search: "Search", roots: list[str], recursive: bool, reaches: _Reaches) -> str:
    """Ignored files are listed too, since asking git about each would take longer than the search itself."""

    def enters(found: Found) -> bool:
        return recursive and found.name != ".git"

    names = []
    for root in roots:
        for found in tree(call, root, enters):
            if found.kind != "file" or not is_known(found.word):
                names += [found.word] if found.kind == "file" else []
                continue
            is_hit = call.args.has("--files") or search.prints_from(found.path) == call.args.has("-l")
            if is_hit and (not found.depth or reaches(found.path, os.path.relpath(found.word, root))):
                names.append(found.word)
    return "".join(name + ("\0" if call.args.has("--null") else "\n") for name in names)


class Search:
    def __init__(self, call: Call, syntax: str) -> None:
        self._call = call
        self._syntax = syntax

    def prints_from(self, path: str) -> bool:
        text = self._call.files.stream(path, even_secret=True).text
        expression = self._expression()
        if expression is None or not is_known(text):
            return expression is None or text != UNKNOWN
        if self._call.args.has("-v", "--passthru"):
            return bool(self._call.args.has("--passthru") or self._selected(expression, text))
        return bool(text) and search_in_time(expression, text) is not False

    def filtered(self, text: str) -> str:
        expression, args = self._expression(), self._call.args
        if expression is None or FETCHED in text or (UNKNOWN in text and SECRET not in text):
            return derived_from(text)
        lines = self._selected(expression, text)
        if lines and args.has("-A", "-B", "-C"):
            return derived_from(text)
        if args.has("-o"):
            # A match reaches into a secret only if the pattern can go on past the name.
            is_open_ended = re.search(r"\.[*+]|=.*[*+]|\\S|\[\^[^=]", expression) and not expression.endswith("=)")
            return SECRET if is_open_ended and any(SECRET in line for line in lines) else UNKNOWN
        selected = "".join(f"{line}\n" for line in lines)
        return derived_from(selected) if lines and args.has("-n") else selected

    def _selected(self, expression: str, text: str) -> list[str]:
        inverts = self._call.args.has("-v")
        return [line for line in text.splitlines() if (search_in_time(expression, line) is not False) != inverts]

    def _expression(self) -> str | None:
        """None where the pattern is not known, and so may match anything."""
        call, args = self._call, self._call.args
        texts = args.values("-e") + [call.output_of(word).text.rstrip("\n") for word in args.values("-f")]
        choices = "\n".join(texts or args.operands[:1]).split("\n")
        if not all(map(is_known, choices)):
            return None
        expression = "|".join(map(self._translated, choices))
        before, after = ("^", "$") if args.has("-x") else (r"(?<!\w)", r"(?!\w)") if args.has("-w") else ("", "")
        return f"(?m{'i' if args.has('-i') else ''}){before}(?:{expression}){after}"

    def _translated(self, pattern: str) -> str:
        return re.escape(pattern) if self._syntax == "F" else from_posix(pattern, self._syntax == "E")
