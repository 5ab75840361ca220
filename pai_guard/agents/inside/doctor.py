"""Finding out whether the additions are in place. The guard stands without them."""

import subprocess
from collections.abc import Iterator

from pai_guard.agents.adapter import Check, Place
from pai_guard.agents.doctor import installed_places
from pai_guard.agents.inside.parts import STATUS_LINE, parts, remarks
from pai_guard.agents.launcher import TIMEOUT_SECONDS, inside_command, is_inside_command
from pai_guard.errors import GuardError


def check_additions(agent: str, project: Place) -> list[Check]:
    """Empty if the guard is not installed. A fault in the guard's own file is for `check_agent` to report."""
    try:
        places = installed_places(agent, project)
    except GuardError:
        return []
    checks = [check for place in places for check in _check_place(agent, place)]
    if places and all(check.passed for check in checks):
        fault = _probe_fault(agent, project) or (_untrusted(project) if agent == "codex" else "")
        checks.insert(0, Check(not fault, fault or "The slash commands, banner and budget are in place"))
    return list(dict.fromkeys(checks))


def _check_place(agent: str, place: Place) -> Iterator[Check]:
    mend = f"Run `pai-guard install {agent}{' --project' if place.project else ''}`."
    for title, part in parts(agent, place).items():
        try:
            if part.install(dry_run=True):
                is_choice = title == STATUS_LINE
                yield Check(is_choice, f"Missing or out of date in {part.path}: the {title}. {mend}", is_choice)
        except GuardError as error:
            yield Check(False, f"The {title} cannot be installed. {error}")
    yield from (Check(True, remark, is_note=True) for remark in remarks(agent, place))


def _probe_fault(agent: str, project: Place) -> str:
    """The hook fails silently in an agent, and says why only on its error stream."""
    try:
        done = subprocess.run(
            inside_command(agent),
            input=b"{}",
            cwd=project.project,
            env=project.env,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
        )
        cause = done.stderr.decode(errors="replace").strip()[:300]
    except (OSError, subprocess.TimeoutExpired) as error:
        cause = str(error)
    return cause and f"The hook for slash commands does not work ({cause}). Install pai-guard anew."


def _untrusted(project: Place) -> str:
    from pai_guard.agents.codex_server import is_active, list_hooks

    try:
        hooks = [hook for hook in list_hooks(project.project, project.env) if is_inside_command(hook.get("command"))]
    except GuardError as error:
        return str(error)
    return "" if all(map(is_active, hooks)) else "Trust the hooks for commands and the banner with /hooks in `codex`."
