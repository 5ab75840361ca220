"""Telling the command in a script of Claude Code's from the set-up that Claude Code puts around it."""

import re
import shlex

_WORD = r"""(?:'[^']*+'|"'"|\\.|[^\s'"\\$`;&|<>()])++"""
_SNAPSHOTS = r"/shell-snapshots/snapshot-[\w-]+\.sh"
_LOAD_SNAPSHOT = rf"""\Asource (?:'[^']*{_SNAPSHOTS}'|[\w@%+=:,./-]*{_SNAPSHOTS}) 2>/dev/null \|\| true && """
_COMMAND = rf"(?s)({_WORD})(?: \\?< /dev/null)? && pwd -P >\| ({_WORD})"
_FOLDER_NOTE = r"/claude-\w+-cwd'?"
_TAKE_SNAPSHOT = rf"\s*(?:\\builtin echo '[\w -]*'\s*)?SNAPSHOT_FILE=[^\n]*{_SNAPSHOTS}'?\n"
_READ_ENVIRONMENT = rf"(?s)(\{{ 'eval' {_WORD} 2>/dev/null \|\| :; \}}) && env"


def split_claude_script(script: str, is_login: bool) -> tuple[str, str]:
    """The set-up that is left to judge, and the command. What is not recognised is all command.

    The snapshot is a copy of the person's own shell start-up, and the agent can write neither. Claude Code keeps the
    output of its `env` to itself.
    """
    if is_login and re.match(_TAKE_SNAPSHOT, script):
        return "", ""
    if probe := re.fullmatch(_READ_ENVIRONMENT, script):
        return probe[1], ""
    setup, _, rest = re.sub(_LOAD_SNAPSHOT, "", script).partition(" && eval ")
    found = re.fullmatch(_COMMAND, rest)
    if not found or not re.search(rf"{_FOLDER_NOTE}\Z", found[2]):
        return "", script
    return setup, "".join(shlex.split(found[1]))
