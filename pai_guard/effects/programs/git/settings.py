"""`git config` and `git remote`: what they set decides what later commands of the same line do."""

from pai_guard.effects.call import Call
from pai_guard.effects.model import Change
from pai_guard.effects.programs.git.context import Git, canonical_key, own_settings
from pai_guard.effects.programs.git.hooks import judge_hooks_path, switches_hook_off
from pai_guard.effects.stream import OPAQUE, Stream


def config(call: Call) -> None:
    args, words = call.args, call.args.operands
    verb = words[0] if words and "." not in words[0] else ""
    key, value = (*words[bool(verb) :], None, None)[:2]
    is_unset = verb == "unset" or args.has("--unset")
    is_set = value is not None and verb in ("", "set") and not args.has("--get")
    if file := args.value("--file"):
        call.read(file)
        if is_set or is_unset:
            call.write(file, Change.EDIT)
    is_section = verb.endswith("-section") or any(word.endswith("-section") for word in call.argv if word[:2] == "--")
    if key and (is_set or is_unset or is_section) and switches_hook_off(canonical_key(key), value if is_set else None):
        call.hazard("git.remove-hooks")
    if key and (is_set or is_unset):
        git, key = Git(call), canonical_key(key)
        is_global = args.has("--global", "--system")
        if is_global:
            call.run_effect.scope = ""
        if key == "core.hookspath":
            judge_hooks_path(git, None if is_unset else value)
        git.memory.settings["" if is_global else git.owner, key] = "" if is_unset else value or ""


def set_remote(call: Call) -> None:
    if len(call.args.operands) > 1:
        git, (name, url, *_) = Git(call), call.args.operands
        git.memory.settings[git.owner, f"remote.{name}.url"] = url


def credential(call: Call) -> Stream | None:
    """An empty helper clears the list of them, and then git has no credential to print."""
    is_without_helper = call.args.command[0] == "credential" and own_settings(call).get("credential.helper") == ""
    return OPAQUE if is_without_helper else None
