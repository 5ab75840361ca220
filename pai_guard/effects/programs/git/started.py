"""The commands that git starts because the command line tells it to."""

import re
from contextlib import suppress

from pai_guard.effects.call import Call
from pai_guard.effects.programs.git.context import Git, own_settings
from pai_guard.effects.programs.git.memory import memory_of
from pai_guard.effects.stream import Stream, joined
from pai_guard.errors import GitError
from pai_guard.shell.marks import is_known

_COMMAND_VARIABLES = (
    "GIT_EDITOR", "GIT_SEQUENCE_EDITOR", "GIT_PAGER", "GIT_SSH_COMMAND", "GIT_EXTERNAL_DIFF", "EDITOR", "VISUAL",
)  # fmt: skip
_COMMAND_SETTING = re.compile(
    r"core\.(editor|pager|sshcommand|fsmonitor)|sequence\.editor|diff\.external|pager\..+"
    r"|(filter|diff|merge|difftool|mergetool)\..+\.(clean|smudge|process|textconv|command|driver|cmd)"
)


def run_configured(call: Call) -> None:
    if not call.state.recent and not call.state.older:
        return
    codes = [code for name in _COMMAND_VARIABLES if call.state.variable(name) and (code := call.variable(name))]
    for key, value in own_settings(call).items():
        if _COMMAND_SETTING.fullmatch(key) or (key.endswith(".helper") and value.startswith("!")):
            codes.append(value.removeprefix("!"))
    for code in filter(is_known, codes):
        started = memory_of(call).started
        # A git that such a command starts inherits the setting, and must not lead round in a circle.
        if code and code not in started:
            started.add(code)
            call.run_shell(code)
            started.remove(code)


def in_each_submodule(call: Call) -> Stream:
    git, words = Git(call), call.args.operands
    folders = []
    with suppress(GitError):
        folders = [each.root for each in git.repository.submodules(git.root)] if git.repository else []
    return joined(
        call.run_shell(words[0] + (' "$@"' if words[1:] else ""), words, cwd=folder)
        for folder in (folders or [git.root] if words else [])
    )
