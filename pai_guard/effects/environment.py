"""The variables that a command sees: its own, bash's, and those of the caller's environment."""

import re

from pai_guard.effects.state import State, Variable
from pai_guard.machine.facts import Machine
from pai_guard.shell.marks import NAME, SECRET, UNKNOWN, is_open

_SECRET_NAME = re.compile(
    r"(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?|(API|ACCESS|PRIVATE|SECRET)KEY|_(KEY|PAT|PASS|PWD|DSN))"
    r"(_(?!(.*_)?(FILE|PATH|DIR|URL|URI|ID|NAME|TYPE|LIMIT|COUNT|TTL|HELPER|STORE|ENABLED)$).*)?$"
)
_PUBLIC_NAME = re.compile(r"PUBLIC|PUBLISHABLE|^(CACHE|GPG|SORT|PRIMARY)_KEY$")
_PASSWORD_IN_URL = re.compile(r"[\w+]+://[^/:@\s]*:[^/@\s]+@")
_ENV_FILE_NAME = re.compile(r"^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*=[ \t]*\S", re.MULTILINE)
_HARMLESS_WORDS = frozenset({
    "$", "!", "?", "-", "BASHPID", "BASH_VERSION", "EPOCHREALTIME", "EPOCHSECONDS", "EUID", "HOSTNAME", "LINENO",
    "OSTYPE", "PIPESTATUS", "PPID", "RANDOM", "SECONDS", "SRANDOM", "UID",
})  # fmt: skip


def is_named_like_a_secret(name: str) -> bool:
    return bool(_SECRET_NAME.search(name)) and not _PUBLIC_NAME.search(name)


def is_secret(name: str, value: str) -> bool:
    is_setting = value.lower() in ("", "0", "1", "true", "false")
    return (is_named_like_a_secret(name.upper()) and not is_setting) or bool(_PASSWORD_IN_URL.match(value))


class Environment:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._env = machine.context.env

    def values(self, state: State, name: str) -> tuple[str, ...] | None:
        if variable := state.variable(name):
            return variable.values
        if name == "#" or (name.isdigit() and name != "0"):
            arguments = self.values(state, "@") or ()
            if is_open("".join(arguments if name == "#" else arguments[: int(name[:9])])):
                return (NAME if name == "#" else UNKNOWN,)
            return (str(len(arguments)),) if name == "#" else arguments[int(name[:9]) - 1 :][:1] or None
        value = self._inherited(state, name)
        return None if value is None else (value,)

    def unset_value(self, state: State, name: str) -> str:
        """An agent's shell may outlive one command, and so hold variables that the guard never saw being set."""
        is_unset = state.variable(name) or (name.isdigit() and state.variable("@"))
        return "" if is_unset or (self._machine.context.env_is_complete and not state.remote) else UNKNOWN

    def assigned(self, state: State, name: str, values: tuple[str, ...] | None, export: bool = False) -> State:
        if values and is_open(values[0]) and is_named_like_a_secret(name):
            values = (SECRET,)
        earlier = state.variable(name)
        exported = export or (earlier.exported if earlier else name in self._env)
        return state.with_variables({name: Variable(values, exported)})

    def with_env_file(self, state: State, text: str) -> State:
        return state.exporting(dict.fromkeys(_ENV_FILE_NAME.findall(text), SECRET))

    def listing(self, state: State, only_exported: bool = True) -> dict[str, str]:
        names = dict.fromkeys(self._env if state.inherits_environment else ())
        names |= {name: None for name, variable in state.variables.items() if variable.exported or not only_exported}
        return {name: values[0] for name in names if (values := self.values(state, name))}

    def _inherited(self, state: State, name: str) -> str | None:
        if name == "PWD":
            return state.cwd
        if name == "TMPDIR":
            chosen = self._env.get(name, "")
            return "/tmp" if state.remote else chosen if chosen.startswith("/") else self._machine.temp_folders[0]
        if name == "IFS":
            return " \t\n"
        if name in _HARMLESS_WORDS:
            return NAME
        if not state.inherits_environment:
            return None
        if (value := self._env.get(name)) is not None:
            return SECRET if is_secret(name, value) else value
        return {"HOME": self._machine.home, "0": "bash", "USER": NAME}.get(name)
