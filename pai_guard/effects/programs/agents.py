"""Coding agents that an agent starts, and the ways in which each can be started without its hooks."""

import os
import re
from collections.abc import Iterable

from pai_guard.effects.call import Call
from pai_guard.effects.patch import patched_files
from pai_guard.effects.programs.guard import agent_prompt
from pai_guard.effects.roles import apply_option_roles
from pai_guard.shell.marks import is_open

CLAUDE_SWITCHES = ("CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE")
_CLAUDE_SETTING = re.compile(rf"(disableAllHooks|allowManagedHooksOnly)\W+true|{'|'.join(CLAUDE_SWITCHES)}")
_CODEX_SETTING = re.compile(r"""^\W*hooks\b|\b(codex_)?hooks["']?\s*=\s*["']?false""")
_CODEX_FEATURES = {"hooks", "codex_hooks"}


def is_switched_on(value: str | None) -> bool:
    return (value or "").lower() not in ("", "0", "false", "no", "off")


def claude(call: Call) -> None:
    args = call.args
    settings = [
        value if value.lstrip().startswith("{") else call.text_of(value) or "" for value in args.values("--settings")
    ]
    sources = args.value("--setting-sources")
    is_off = (
        args.has("--bare", "--safe-mode", "--restricted")
        or any(map(_CLAUDE_SETTING.search, settings))
        or (sources is not None and "user" not in sources)
        or (args.operands[:2] == ["config", "set"] and bool(_CLAUDE_SETTING.search(" ".join(args.operands))))
    )
    _start(call, is_off, ["CLAUDE_CONFIG_DIR"], CLAUDE_SWITCHES)


def codex(call: Call) -> None:
    args = call.args
    disabled = args.operands[2:] if args.operands[:2] == ["features", "disable"] else args.values("--disable")
    is_off = (
        args.has("--ignore-user-config")
        or not _CODEX_FEATURES.isdisjoint(disabled)
        or any(map(_CODEX_SETTING.search, args.values("-c")))
    )
    _start(call, is_off, ["CODEX_HOME"])


def gemini(call: Call) -> None:
    words = call.args.operands
    is_off = len(words) > 1 and words[0] in ("hooks", "hook") and words[1].startswith("disable")
    _start(call, is_off, ["GEMINI_CLI_HOME", "GEMINI_CLI_SYSTEM_SETTINGS_PATH", "GEMINI_CLI_SYSTEM_DEFAULTS_PATH"])


def pi(call: Call) -> None:
    for word in call.args.operands:
        if word.startswith("@"):
            call.read(word[1:])
    keeps_guard = any(os.path.basename(path) == "pai-guard.ts" for path in call.args.values("-e"))
    _start(call, call.args.has("-ne", "--agent-dir") and not keeps_guard, ["PI_CODING_AGENT_DIR"])


def opencode(call: Call) -> None:
    _start(call, call.args.has("--pure"), ["XDG_CONFIG_HOME", "OPENCODE_TEST_HOME"], ["OPENCODE_PURE"])


def _start(call: Call, is_off: bool, folders: Iterable[str], switches: Iterable[str] = ()) -> None:
    """`folders` are the variables that send the agent to other settings, in which the guard is not installed."""
    apply_option_roles(call)
    if call.remote:
        return
    agent_prompt(call)
    env = call.machine.context.env
    moved = [name for name in ("HOME", *folders) if (call.variable(name) or env.get(name)) != env.get(name)]
    causes = moved + [name for name in switches if is_switched_on(call.variable(name))]
    if is_off or causes:
        call.hazard("guard.unguarded-agent", f"it sets {', '.join(causes)}" if causes else "")


def apply_patch(call: Call) -> None:
    for operation, path in patched_files(call.argv[1] if len(call.argv) > 1 else call.stdin.text):
        if operation == "delete":
            call.delete(path)
        elif not is_open(path):
            call.write(path)
