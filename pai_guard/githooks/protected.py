"""The path rules as they apply to commits."""

import os

from pai_guard.actions import Context
from pai_guard.errors import ConfigError, GitError
from pai_guard.githooks import shortlist
from pai_guard.githooks.plumbing import try_git
from pai_guard.lazy import lazy
from pai_guard.locations import RULE_FILE_NAME, bundled, user_rule_file
from pai_guard.machine.facts import Machine, is_within
from pai_guard.machine.git_process import stamp
from pai_guard.policy.layers import load_rules, load_trusted
from pai_guard.policy.pathpattern import PathEntry, PathPattern, Places, anchored
from pai_guard.policy.paths import PathMatch, PathRules
from pai_guard.policy.protection import Protections
from pai_guard.policy.ruleset import RuleSet
from pai_guard.policy.sources import project_files

RULES = {"zeroAccess": "paths.zero-access", "readOnly": "paths.read-only", "noDelete": "paths.no-delete"}


class Protected:
    """For the work tree around the current folder. What its committed rule files exempt needs no trust."""

    def __init__(self) -> None:
        machine = self.machine = Machine(Context(os.getcwd(), os.environ))
        if machine.project.repository is None and "GIT_DIR" not in os.environ:
            raise GitError(f"{machine.cwd} is not in a git repository.")
        self.root = machine.project.root
        self._places = Places(machine.home, self.root, tuple(machine.project.trees), machine.temp_folders)
        packs = bundled("rules")
        self._sources = [packs, *(f"{packs}/{name}" for name in sorted(os.listdir(packs))), __file__]
        self._sources += [user_rule_file(machine.home), *project_files(self._places, machine.cwd)]
        self._state = stamp(self._sources)
        self.rules = load_rules(machine)
        self._protections = Protections(self.rules, machine)

    def on(self, kind: str, name: str) -> PathMatch | None:
        """The entry that protects the file, which is named from the root."""
        path = os.path.join(self.root, name)
        match = self._protections.on(kind, path)
        if not match or not self.rules.by_id[RULES[kind]].level or self._exceptions.match("exempt", path, False):
            return None
        committed = self.committed
        is_known = any(entry.text == match.pattern for entry in committed.paths.entries[kind])
        is_lifted = is_known and not (committed.paths.match(kind, path, False) and committed.by_id[RULES[kind]].level)
        return None if is_lifted else match

    def setting(self, name: str) -> list[str]:
        """A list's committed entries, then those that only the files in force have."""
        committed = self.committed.settings[name]
        return [*committed, *(entry for entry in self.rules.settings[name] if entry not in committed)]

    @lazy
    def committed(self) -> RuleSet:
        inside = [path for path in self.rules.files[1:] if is_within(path, self.root)]
        texts = {path: try_git("cat-file", "blob", f"HEAD:{os.path.relpath(path, self.root)}") for path in inside}
        found = {path: os.fsencode(text) for path, text in texts.items() if text is not None}
        try:
            return load_trusted(self.machine, found) if found else self.rules
        except ConfigError:
            return self.rules  # The commit that mends a broken file has to pass.

    def save_shortlist(self) -> None:
        if self.root != self.machine.cwd:
            return
        # An entry above the project, such as /usr/, does not count inside it.
        patterns = [
            PathPattern(entry, 0, prefix, glob)
            for kind in RULES
            for entry in self.rules.paths.entries[kind]
            for prefix, glob in anchored(entry, self._places)
            if not entry.text.startswith("!")
            and not (kind == "readOnly" and entry.builtin and prefix and is_within(self.root, prefix))
        ]
        pieces = [shortlist.piece_of(pattern.prefix, pattern.name_pieces) for pattern in patterns]
        shortlist.save(pieces, self._sources, self._state)

    @lazy
    def _exceptions(self) -> PathRules:
        entries = [PathEntry(text, RULE_FILE_NAME, False, True, self.root) for text in self.setting("commitExceptions")]
        return PathRules({"disposable": [], "exempt": entries}, self._places, self.machine.ignores_case)
