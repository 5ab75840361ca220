"""The guard's entries in an agent's settings, other than hooks: its MCP server and Claude Code's status line."""

import re
import shlex
from typing import NamedTuple

from pai_guard.agents.adapter import Json
from pai_guard.agents.launcher import inside_command, is_inside_command
from pai_guard.agents.settings_file import SettingsFile, save_settings, section
from pai_guard.errors import ConfigError
from pai_guard.store.user_files import read_text

SERVER = "pai-guard"
# Claude Code does not redraw the line after a slash command, so it needs a timer. The person's own line may be slow.
_REFRESH_SECONDS, _REFRESH_SECONDS_WITH_OWN = 2, 5
_TIMER_IS_OURS = "pai_timer=1; "
# The person's own command comes first, and works on if the guard is gone.
_BEFORE, _AFTER = "pai_input=$(cat); pai_own=$(printf '%s\\n' \"$pai_input\" | eval ", "); "
_SHOW = '[ -z "$pai_own" ] || printf \'%s\\n\' "$pai_own"; printf %s "$pai_input" | '
_WRAPPED = re.compile(f"{re.escape(_BEFORE)}(.*){re.escape(_AFTER + _SHOW)}", re.DOTALL)
_OURS = re.compile(r"-I -S .*/hooks/inside\.py'? claude \|\| true$")


class JsonServer(NamedTuple):
    path: str
    entry: Json | None
    allows_comments: bool = False

    def install(self, dry_run: bool = False) -> bool:
        return self._set(self.entry, dry_run)

    def uninstall(self, dry_run: bool = False) -> bool:
        return self._set(None, dry_run)

    def _set(self, entry: Json | None, dry_run: bool) -> bool:
        settings = SettingsFile(self.path, self.allows_comments)
        servers = settings.values.get("mcpServers") or {}
        if not isinstance(servers, dict):
            raise ConfigError(f'"mcpServers" in {self.path} is not in the form that the agent reads.', "Mend it first.")
        entry = entry and section(servers, SERVER) | entry
        if servers.get(SERVER) == entry:
            return False
        servers = {name: each for name, each in (servers | {SERVER: entry}).items() if entry or name != SERVER}
        return save_settings(self.path, settings.with_member("mcpServers", servers or None), dry_run)


class TomlServer(NamedTuple):
    path: str
    entry: Json | None

    def install(self, dry_run: bool = False) -> bool:
        return self._set(self.entry, dry_run)

    def uninstall(self, dry_run: bool = False) -> bool:
        return self._set(None, dry_run)

    def _set(self, entry: Json | None, dry_run: bool) -> bool:
        import tomlkit
        from tomlkit.exceptions import TOMLKitError

        text = read_text(self.path)
        try:
            document = tomlkit.parse(text)
            old = section(document.unwrap(), "mcp_servers", SERVER)
            if old == (old | entry if entry else {}):
                return False
            if entry:
                document.setdefault("mcp_servers", tomlkit.table(is_super_table=True))[SERVER] = old | entry
            else:
                del document.setdefault("mcp_servers", {})[SERVER]
        except (TOMLKitError, TypeError, ValueError) as error:
            raise ConfigError(f"{self.path} cannot be edited: {error}.", "Mend it; it was left as it is.") from None
        edited = tomlkit.dumps(document)
        # A new table brings a blank line with it.
        return save_settings(self.path, edited if entry else re.sub(r"(\r?\n)\r?\n\Z", r"\1", edited), dry_run)


class StatusLine(NamedTuple):
    """The widget goes below the person's own line."""

    path: str
    shadowed: str = ""
    """The user's settings, for those of a project: a status line here would hide the one there."""

    def install(self, dry_run: bool = False) -> bool:
        own = self._own()
        if self.shadowed and not own and SettingsFile(self.shadowed).values.get("statusLine"):
            return self._set(None, dry_run)
        ours = f"{shlex.join(inside_command('claude'))} || true"
        if not own:
            return self._set({"type": "command", "command": ours, "refreshInterval": _REFRESH_SECONDS}, dry_run)
        if not isinstance(own, dict) or not isinstance(own.get("command"), str) or is_inside_command(own["command"]):
            return False
        command = f"{_BEFORE}{shlex.quote(own['command'])}{_AFTER}{_SHOW}{ours}"
        if "refreshInterval" in own:
            return self._set(own | {"command": command}, dry_run)
        return self._set(
            own | {"command": _TIMER_IS_OURS + command, "refreshInterval": _REFRESH_SECONDS_WITH_OWN}, dry_run
        )

    def uninstall(self, dry_run: bool = False) -> bool:
        return self._set(self._own(), dry_run)

    def _own(self) -> Json | None:
        values = SettingsFile(self.path).values
        command = str(section(values, "statusLine").get("command"))
        if not _OURS.search(command):
            return values.get("statusLine")
        if not (wrapped := _WRAPPED.match(command.removeprefix(_TIMER_IS_OURS))):
            is_alone = len(shlex.split(command)) == len(inside_command("claude")) + 2
            return None if is_alone else section(values, "statusLine")
        own = section(values, "statusLine") | {"command": shlex.split(wrapped[1])[0]}
        if command.startswith(_TIMER_IS_OURS) and own.get("refreshInterval") == _REFRESH_SECONDS_WITH_OWN:
            del own["refreshInterval"]
        return own

    def _set(self, line: Json | None, dry_run: bool) -> bool:
        settings = SettingsFile(self.path)
        has_changed = settings.values.get("statusLine") != line
        return has_changed and save_settings(self.path, settings.with_member("statusLine", line), dry_run)
