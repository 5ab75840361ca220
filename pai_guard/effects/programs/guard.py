"""The guard's own commands, as an agent would run them."""

import os
import re
from functools import cache

from pai_guard.effects.call import Call
from pai_guard.effects.stream import TERMINAL, Stream
from pai_guard.locations import bundled
from pai_guard.shell.marks import is_known

_AGENTS_VARIABLES = (
    "PI_CODING_AGENT",
    "CLAUDECODE",
    "CODEX_",
    "GEMINI_CLI",
    "OPENCODE",
    "PAI_GUARD_RALPH",
    "PAI_GUARD_CHECK",
)
_LAUNCHERS = ("launch.py", "inside.py")
_INNER_IMPORT = re.compile(
    r"(?m)(?:^|;)[ \t]*(?:from|import) +pai_guard(?:\.| +import +)"
    r"(?:advisor|agents|cli|enforce|resident|store|workflow)\b"
)
_SLASH_COMMAND = re.compile(
    r"(?:--[\w-]+=)?\s*[/$](?:pai|rate|ralph|check-plan|seed|workstream|profile|pi-rogue(?:-advisor)?)(?!\S)"
)


def grant(call: Call) -> None:
    call.hazard("guard.grant")


def pause(call: Call) -> None:
    if call.args.operands != ["off"]:
        grant(call)


def ralph(call: Call) -> None:
    if call.args.operands not in ([], ["status"]):
        grant(call)


def by_actor(call: Call) -> None:
    """These tell an agent from a person by its variables, so shedding those is posing as the person."""
    if _sheds_variables(call) or call.args.has("--abandon"):
        grant(call)


def agent_prompt(call: Call) -> None:
    """An agent that is started without its parent's variables takes a slash command for the person's."""
    if _sheds_variables(call) and any(map(_SLASH_COMMAND.match, (*call.argv[1:], call.stdin.text))):
        grant(call)


def python_script(call: Call, script: str) -> None:
    """The hooks believe their payload: a prompt is the person's, and a status line gives the usage."""
    # Gemini CLI and Codex start their hooks through the shell, which may be the wrapper. That feeds them nothing.
    is_agents_own_call = call.machine.context.env_is_complete and call.stdin is TERMINAL
    if not (call.remote or is_agents_own_call) and call.path(script) in _launchers():
        grant(call)


def python_code(call: Call, code: str) -> None:
    """Below `pai_guard.api` are the functions that the hooks and a person's commands call."""
    if "pai_guard" in code and not call.remote and _INNER_IMPORT.search(code):
        grant(call)


@cache
def _launchers() -> set[str]:
    return {os.path.realpath(os.path.join(bundled("hooks"), name)) for name in _LAUNCHERS}


def _sheds_variables(call: Call) -> bool:
    changed = (variable for name, variable in call.state.variables.items() if name.startswith(_AGENTS_VARIABLES))
    is_shed = any(not (variable.exported and any(variable.values or ())) for variable in changed)
    return is_shed or not call.state.inherits_environment


def advisor(call: Call) -> None:
    """Its settings decide where the ledger is sent, and whether the agent is watched."""
    match call.args.operands:
        case ["model"] | ["model", "list", *_] | ["board", "watch"] | ["board", "watch", "head"]:
            pass
        case ["model", *_]:
            grant(call)
        case ["board", "watch", *_, last] if last != "status":
            grant(call)
        case _:
            by_actor(call)


def other(call: Call) -> None:
    """A subcommand that cannot be worked out may be one that grants. One after `--` is still a subcommand."""
    if call.args.operands and not is_known(call.args.operands[0]):
        grant(call)
    elif call.args.operands and call.args.dashes == 0:
        call.run(["pai-guard", *call.args.words])


def execute(call: Call) -> Stream | None:
    if (script := call.args.value("-c")) is not None:
        return call.run_shell(script, call.args.operands)
    return call.run(call.args.operands) if call.args.operands else None


def bash(call: Call) -> Stream:
    return call.run(["bash", *call.argv[1:]])
