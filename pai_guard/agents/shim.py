"""The JavaScript file through which Pi and OpenCode, which run hooks in their own process, reach the guard."""

import json
import os
from typing import NamedTuple

from pai_guard.agents.adapter import Json
from pai_guard.agents.launcher import hook_command
from pai_guard.enforce import messages
from pai_guard.enforce.request import Decision, Outcome
from pai_guard.errors import ConfigError
from pai_guard.locations import bundled
from pai_guard.store.files import reporting
from pai_guard.store.user_files import read_text, write_text

_HEADER = (
    "// Written by `pai-guard install`, which replaces any edit. `pai-guard uninstall` removes it.\nconst GUARD = "
)


def encode(decision: Decision) -> Json:
    """Even no objection is spelled out, so that a shim takes silence for a fault."""
    if decision.goes_ahead:
        return {}
    if decision.outcome is Outcome.ASKED:
        return {"decision": "ask", "reason": decision.message, "declined": messages.DECLINED}
    return {"decision": "deny", "reason": decision.message}


class Shim(NamedTuple):
    path: str
    agent: str

    def installed_command(self) -> list[str] | None:
        if not (text := self._read()):
            return None
        try:
            command: list[str] = json.JSONDecoder().raw_decode(text, len(_HEADER))[0]
        except ValueError:
            raise ConfigError(f"{self.path} is damaged.", f"Run `pai-guard install {self.agent}`.") from None
        return command

    def install(self, dry_run: bool = False) -> bool:
        from pai_guard.agents.inside.parts import shim_tables

        names = ("forward", self.agent, *(["pi_models"] if self.agent == "pi" else []))
        parts = [read_text(os.path.join(bundled("hooks"), f"{name}.js")) for name in names]
        tables = f"const INSIDE = {json.dumps(shim_tables(self.agent))};\n"
        text = "\n".join([f"{_HEADER}{json.dumps(hook_command(self.agent))};", tables, *parts])
        changes = text != self._read()
        if changes and not dry_run:
            write_text(self.path, text)
        return changes

    def uninstall(self, dry_run: bool = False) -> bool:
        changes = bool(self._read())
        if changes and not dry_run:
            with reporting("remove", self.path):
                os.unlink(self.path)
        return changes

    def _read(self) -> str:
        text = read_text(self.path)
        if text.strip() and not text.startswith(_HEADER.partition(",")[0]):
            raise ConfigError(f"{self.path} was not written by pai-guard, and was left as it is.", "Move it away.")
        return text
