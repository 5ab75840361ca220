"""The ways to keep git's hooks from running."""

import os

from pai_guard.effects.programs.git.context import Git, is_false, own_settings
from pai_guard.machine.facts import is_within

_SWITCHES = ("HUSKY", "LEFTHOOK")
_SKIP_SWITCHES = ("HUSKY_SKIP_HOOKS", "SKIP_SIMPLE_GIT_HOOKS", "OVERCOMMIT_DISABLE")
_SKIP_LISTS = ("SKIP", "PREK_SKIP", "LEFTHOOK_EXCLUDE")


def judge_skipping(git: Git) -> None:
    """Only what the command itself sets counts: the person's own environment is their choice."""
    settings = own_settings(git.call)
    if "core.hookspath" in settings:
        git.hazard("git.skip-hooks", "core.hooksPath points git away from them")
    for key, value in settings.items():
        if switches_hook_off(key, value):
            git.hazard("git.skip-hooks", f"{key}={value}")
    for name in (*_SWITCHES, *_SKIP_SWITCHES, *_SKIP_LISTS):
        variable = git.call.state.variable(name)
        if variable and variable.exported and variable.values and _skips(name, variable.values[0]):
            git.hazard("git.skip-hooks", f"{name}={variable.values[0]}")


def judge_hooks_path(git: Git, value: str | None) -> None:
    """Naming a folder of the project as the first home of hooks is how they are set up."""
    call, current = git.call, git.setting("core.hookspath")
    folder = call.files.resolve(git.root, value) if value else None
    if value == current or (current and folder == call.files.resolve(git.root, current)):
        return
    in_use = current or (f"{git.repository.common_dir}/hooks" if git.repository else "")
    hooks = call.machine.children(os.path.join(git.root, in_use)) if in_use else []
    has_hooks = any(not hook.name.endswith(".sample") for hook in hooks)
    if has_hooks or (value is not None and not (folder and is_within(folder, git.root))):
        git.hazard("git.remove-hooks")


def switches_hook_off(key: str, value: str | None) -> bool:
    """For a hook that git's config names. `key` may be a whole section, and `value` is None where it is removed."""
    if key.startswith("hook.") and key.endswith(".enabled"):
        return value is not None and is_false(value)
    return key.startswith("hook.pai-guard-")


def _skips(name: str, value: str) -> bool:
    if name in _SKIP_LISTS:
        return "pai-guard" in value
    return bool(value) and is_false(value) == (name in _SWITCHES)
