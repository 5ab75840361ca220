"""Where the guard's own files are."""

import os

PACKAGE = os.path.dirname(os.path.abspath(__file__))
RULE_FILE_NAME = "damage-control-rules.yaml"
GIT_HOOKS = {"pre-commit": "commit", "pre-push": "push"}
GIT_HOOK_MARK = "# Installed by pai-guard"


def bundled(name: str) -> str:
    """`rules` or `hooks`: inside the package in a wheel, beside it in a checkout."""
    packaged = os.path.join(PACKAGE, "bundled", name)
    return packaged if os.path.isdir(packaged) else os.path.join(os.path.dirname(PACKAGE), name)


def home_folder(named: str | None = None) -> str:
    """Never a relative path, such as the `~` of a user without an account: the guard's state would be the project's."""
    home = named or os.path.expanduser("~")
    return home if home.startswith("/") else "/"


def user_rule_file(home: str) -> str:
    return os.path.join(home, ".pi", RULE_FILE_NAME)


def state_folder(home: str) -> str:
    """Holds whatever grants power. XDG_STATE_HOME is not honoured: agents strip it from a hook's environment."""
    return os.path.join(home, ".local", "state", "pai-guard")
