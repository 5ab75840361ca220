"""What to save for a call, and whether all of it can be. Nothing is written here."""

import os
import re
import stat
from collections.abc import Iterable
from contextlib import suppress

from pai_guard.effects.model import Discard, Step, Write
from pai_guard.enforce.undo import bounds
from pai_guard.enforce.undo.committed import committed_among
from pai_guard.enforce.undo.targets import Target
from pai_guard.errors import GuardError, LimitError
from pai_guard.lazy import lazy
from pai_guard.machine.facts import Entry, Machine
from pai_guard.policy.disposable import Disposables
from pai_guard.policy.losses import Losses
from pai_guard.policy.protection import Protections
from pai_guard.policy.ruleset import RuleSet
from pai_guard.store.snapshots import Reference

_WORTHLESS = (".pyc", "/.DS_Store", "/Thumbs.db")
_LOG = re.compile(r"(\.(log|tmp|temp|swp|pid)([.-][\d.-]+)?(\.gz)?|[/._-]log\.txt|/nohup\.out|/core\.\d+)$", re.I)


class Plan:
    def __init__(self, machine: Machine, rules: RuleSet) -> None:
        self.machine = machine
        self.rules = rules
        self.disposables = Disposables(rules.paths, machine)
        self.found: dict[str, os.stat_result] = {}
        self.references: list[Reference] = []
        self._protections = Protections(rules, machine)
        self._steps: dict[str, Step] = {}
        self._unlisted: tuple[Step, str] | None = None

    def add(self, targets: Iterable[Target]) -> "Plan":
        for step, path, whole in targets:
            try:
                if isinstance(step.effect, Discard):
                    self._add_discard(step, step.effect)
                else:
                    self._add(step, path, whole)
            except Exception as error:  # A person can still let the call through, as with a fault in judging.
                self._unlisted = self._unlisted or (step, str(error) if isinstance(error, GuardError) else repr(error))
        return self

    @lazy
    def committed(self) -> dict[str, tuple[str, str]]:
        """The digest and the git folder of each file that needs no copy."""
        sizes = self._sizes
        is_quick = len(sizes) <= bounds.QUICK_FILES and sum(sizes.values()) <= bounds.QUICK_BYTES
        return {} if is_quick else committed_among(sizes, self.machine)

    @lazy
    def left_out(self) -> dict[str, str]:
        """The files that cannot be saved, each with the reason. Past a limit, the largest are left out, logs first."""
        sizes = self._sizes
        reasons = {path: "cannot be read" for path in sizes if not os.access(path, os.R_OK)}
        reasons |= {path: "is a large log" for path in sizes if sizes[path] > bounds.LOG_BYTES and _LOG.search(path)}
        wanted = [path for path in sizes if path not in reasons]
        if len(wanted) <= bounds.CALL_FILES and sum(map(sizes.__getitem__, wanted)) <= bounds.CALL_BYTES:
            return reasons
        wanted = [path for path in wanted if path not in self.committed]
        total = 0
        for count, path in enumerate(sorted(wanted, key=lambda path: (bool(_LOG.search(path)), sizes[path])), 1):
            total += sizes[path]
            if total > bounds.CALL_BYTES:
                reasons[path] = (
                    f"({sizes[path] / 1e6:,.0f} MB) is past the {bounds.CALL_BYTES / 1e6:,.0f} MB for a call"
                )
            elif count > bounds.CALL_FILES:
                reasons[path] = f"is past the {bounds.CALL_FILES:,} files for a call"
        return reasons

    def fault(self, counts_logs: bool = False) -> tuple[Step, str] | None:
        """A step that destroys more than can be saved, and what."""
        lost = [path for path in self.left_out if counts_logs or not _LOG.search(path)]
        if self._unlisted or not lost:
            return self._unlisted
        rest = f" (and {len(lost) - 1:,} more)" if lost[1:] else ""
        return self._steps[lost[-1]], f"{Losses(self.machine).shown(lost[-1])} {self.left_out[lost[-1]]}{rest}"

    @property
    def unsaved(self) -> int:
        """How many files at least."""
        return len(self.left_out) + bool(self._unlisted)

    def first_of_worth(self) -> Step | None:
        """The first step that destroys more than logs."""
        return next((step for path, step in self._steps.items() if not _LOG.search(path)), None)

    def is_secret(self, path: str) -> bool:
        effect = self._steps[path].effect if path in self._steps else None
        names = (path, effect.named) if isinstance(effect, Write) and effect.named else (path,)
        return any(self._protections.on("zeroAccess", name) for name in names)

    @lazy
    def _sizes(self) -> dict[str, int]:
        return {path: status.st_size for path, status in self.found.items() if stat.S_ISREG(status.st_mode)}

    def _add_discard(self, step: Step, effect: Discard) -> None:
        repository = self.machine.repository(effect.repository)
        if repository and effect.references and repository.common_dir not in self.disposables:
            for name in effect.references:
                question = ("rev-parse", "-q", "--verify", "--end-of-options", name)
                if target := repository.ask(*question, statuses=(0, 1, 128)).strip():
                    git_dir = repository.git_dir if name == "HEAD" else repository.common_dir
                    self.references.append(Reference(git_dir, name, target))
                    self._steps[name] = step
        if effect.repository not in self.disposables:
            for path in effect.files():
                self._add(step, path, whole=True)

    def _add(self, step: Step, path: str, whole: bool) -> None:
        is_folder = self.machine.kind(path) == "folder"
        if path.endswith(_WORTHLESS) or (is_folder and not whole) or path.startswith(("/proc/", "/sys/")):
            return
        if path in self.found or path in self.disposables:
            return
        self._note(step, path)
        for entry in self.machine.walk(path, self._is_passed_over) if is_folder else ():
            if not self._is_passed_over(entry):
                self._note(step, entry.path)

    def _is_passed_over(self, entry: Entry) -> bool:
        if entry.is_dir(follow_symlinks=False):
            return entry.path in self.disposables
        return entry.path.endswith(_WORTHLESS)

    def _note(self, step: Step, path: str) -> None:
        if len(self.found) >= bounds.LISTED_FILES:
            raise LimitError(f"It reaches more than {bounds.LISTED_FILES:,} files.")
        with suppress(OSError):
            status = os.lstat(path)
            if stat.S_IFMT(status.st_mode) in (stat.S_IFREG, stat.S_IFLNK, stat.S_IFDIR):
                self.found[path], self._steps[path] = status, step
