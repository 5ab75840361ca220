"""The hooks for all of a user's repositories, as `hook.NAME` entries in their git config.

Git runs those beside a repository's own hooks. An older git has only `core.hooksPath` and `init.templateDir`, and
either keeps other tools, such as Git LFS, from installing their hooks.
"""

import os
import shlex
import shutil
from pathlib import Path

from pai_guard.errors import GitError
from pai_guard.githooks.entry import EVERYWHERE
from pai_guard.githooks.hook_files import ask_git, is_own, write_hook
from pai_guard.githooks.probes import probe
from pai_guard.locations import GIT_HOOKS, state_folder
from pai_guard.store.files import make_private_folder, reporting

NEEDED_GIT = "git 2.54 or later"
_FIX = "Run `pai-guard install git`."


def is_possible(home: str) -> bool:
    return bool(shutil.which("git")) and "\nhook.<" in ask_git(home, "/", "help", "--config")


def install(home: str, dry_run: bool) -> list[str]:
    if not dry_run:
        with reporting("write", str(_folder(home))):
            make_private_folder(str(_folder(home)))
        for hook in GIT_HOOKS:
            write_hook(_folder(home) / hook, hook)
            for key, value in (("command", _command(home, hook)), ("event", hook)):
                ask_git(home, "/", "config", "--global", "--replace-all", f"hook.{_name(hook)}.{key}", value)
    return [
        f"Git: {'would guard' if dry_run else 'guarding'} commits and pushes in all your repositories",
        f"{'Would set' if dry_run else 'Set'} {_sections(list(GIT_HOOKS))} in your global git config",
    ]


def uninstall(home: str, dry_run: bool) -> list[str]:
    hooks = _configured(home)
    if not dry_run:
        for hook in hooks:
            ask_git(home, "/", "config", "--global", "--remove-section", f"hook.{_name(hook)}")
        shutil.rmtree(_folder(home), ignore_errors=True)
    done = "would remove" if dry_run else "removed"
    return [f"Git: {done} {_sections(hooks)} from your global git config"] if hooks else []


def diagnose(home: str, root: str | None) -> list[tuple[bool, str]]:
    """Empty if they are not installed. `root` is the repository at hand, whose config may switch them off."""
    if not _configured(home) and not _folder(home).exists():
        return []
    if not is_possible(home):
        return [(False, f"The hooks for all repositories need {NEEDED_GIT}. Run `pai-guard install git --project`.")]
    return [_diagnose(home, root, hook) for hook in GIT_HOOKS]


def _diagnose(home: str, root: str | None, hook: str) -> tuple[bool, str]:
    file, name = _folder(home) / hook, _name(hook)
    entries = (ask_git(home, root or "/", "config", "-z", "--list")).split("\0")
    settings = dict(entry.partition("\n")[::2] for entry in entries)
    is_whole = (settings.get(f"hook.{name}.command"), settings.get(f"hook.{name}.event")) == (
        _command(home, hook),
        hook,
    )
    if not (is_whole and is_own(file) and os.access(file, os.X_OK)):
        return False, f"The {hook} hook for all repositories is missing or was edited. {_FIX}"
    for key in (f"hook.{name}.enabled", f"hook.{hook}.enabled"):
        if settings.get(key, "").lower() in ("false", "no", "off", "0"):
            return False, f"{key} in git's config switches the {hook} hook off. Unset it."
    fault = probe(file, hook, home)
    return (False, f"{file} {fault}. {_FIX}") if fault else (True, f"The {hook} hook stops what it should: {file}")


def _configured(home: str) -> list[str]:
    try:
        keys = ask_git(home, "/", "config", "--global", "--name-only", "--list").split("\n")
    except GitError:  # There is no git, or no such config.
        return []
    return [hook for hook in GIT_HOOKS if any(key.startswith(f"hook.{_name(hook)}.") for key in keys)]


def _folder(home: str) -> Path:
    return Path(state_folder(home), "git-hooks")


def _name(hook: str) -> str:
    return f"pai-guard-{GIT_HOOKS[hook]}"


def _command(home: str, hook: str) -> str:
    return f"{EVERYWHERE}=1 {shlex.quote(str(_folder(home) / hook))}"


def _sections(hooks: list[str]) -> str:
    return " and ".join(f"hook.{_name(hook)}" for hook in hooks)
