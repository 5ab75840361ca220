"""Finding out whether the guard really stands in front of an agent."""

import json
import math
import os
import subprocess
import tempfile
from collections.abc import Iterator

from pai_guard.actions import Context
from pai_guard.agents.adapter import Adapter, Check, Json, Place
from pai_guard.agents.launcher import TIMEOUT_SECONDS
from pai_guard.agents.payload import probe
from pai_guard.agents.registry import ADAPTERS
from pai_guard.enforce import approvals, pause
from pai_guard.enforce.request import Decision, Outcome
from pai_guard.errors import GuardError
from pai_guard.locations import state_folder
from pai_guard.machine.facts import Machine
from pai_guard.policy.layers import load_rules
from pai_guard.printable import counted
from pai_guard.store.files import make_private_folder, reporting

# No rule file can loosen the harmful one. Both are only judged.
_HARMFUL, _HARMFUL_RULE = "pai-guard uninstall", "guard.grant"
_HARMLESS = "pwd"
_CANNOT_JUDGE = "runs, but refuses everything"


def check_rules(context: Context) -> Iterator[Check]:
    try:
        rules = load_rules(Machine(context))
    except GuardError as error:
        yield Check(False, f"{error} Until that is mended, every call is refused.")
        return
    files = ", ".join(filter(os.path.exists, rules.files))
    yield Check(True, f"{counted(len(rules.by_id), 'rule')} in force{f', with {files}' if files else ''}")
    yield from (Check(False, notice) for notice in rules.notices)
    if rules.settings["mode"] == "observe":
        yield Check(False, "The guard is in observe mode, and stops nothing. Remove `mode: observe` from the rules.")


def check_state(home: str) -> Iterator[Check]:
    folder = state_folder(home)
    try:
        if minutes := math.ceil(pause.seconds_left(home) / 60):
            yield Check(False, f"The guard is paused for {counted(minutes, 'more minute')}. Run `pai-guard pause off`.")
        with reporting("write", folder):
            make_private_folder(folder)
            tempfile.TemporaryFile(dir=folder).close()
        with approvals.opened(home) as book:
            waiting = sum(not ticket.approved for ticket in book.tickets)
        yield Check(True, f"{counted(waiting, 'call')} waiting for `pai-guard approve`")
    except GuardError as error:
        yield Check(False, str(error))


def check_agent(agent: str, project: Place) -> list[Check]:
    """Empty if the guard is installed for this agent neither for the user nor in the project."""
    adapter, checks = ADAPTERS[agent], []
    try:
        places = installed_places(agent, project)
        checks += [_check_hook(agent, place, project.project) for place in places]
        if places:
            checks += adapter.diagnose(places, project)
    except GuardError as error:
        checks.append(Check(False, str(error)))
    return checks


def installed_places(agent: str, project: Place) -> list[Place]:
    installation = ADAPTERS[agent].installation
    by_path = {installation(place).path: place for place in (project, project._replace(project=""))}
    return [place for place in reversed(by_path.values()) if installation(place).installed_command()]


def _check_hook(agent: str, place: Place, cwd: str) -> Check:
    adapter = ADAPTERS[agent]
    installation = adapter.installation(place)
    mend = f"Run `pai-guard install {agent}{' --project' if place.project else ''}`."
    if fault := _probe_fault(adapter, installation.installed_command() or [], Context(cwd, place.env)):
        advice = "Mend the rules first." if fault == _CANNOT_JUDGE else mend
        return Check(False, f"The hook in {installation.path} {fault}. {advice}")
    if installation.install(dry_run=True):
        return Check(False, f"The hook in {installation.path} was edited, or is another installation's. {mend}")
    return Check(True, f"The hook in {installation.path} refuses a harmful probe and passes a harmless one")


def _probe_fault(adapter: Adapter, command: list[str], context: Context) -> str:
    def reply_to(text: str) -> Json | None:
        payload = json.dumps(probe(adapter.SHELL_TOOL, text, context.cwd)).encode()
        done = subprocess.run(
            command, input=payload, cwd=context.cwd, env=context.env, capture_output=True, timeout=TIMEOUT_SECONDS
        )
        if done.returncode:
            raise OSError(done.stderr.decode(errors="replace").strip()[:300] or f"exit status {done.returncode}")
        return json.loads(done.stdout) if done.stdout.strip() else None

    try:
        harmless, harmful = reply_to(_HARMLESS), reply_to(_HARMFUL)
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        return f"does not work ({error})"
    if harmless != adapter.encode(Decision(Outcome.ALLOWED)):
        return _CANNOT_JUDGE if "[guard.error]" in str(harmless) else "refuses a harmless command"
    return "" if _HARMFUL_RULE in str(harmful) else "lets a harmful command through"
