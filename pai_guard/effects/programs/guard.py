"""The guard's own commands, as an agent would run them."""

from pai_guard.effects.call import Call
from pai_guard.effects.stream import Stream
from pai_guard.shell.marks import is_known

_AGENTS_VARIABLES = ("PI_CODING_AGENT", "CLAUDECODE", "CODEX_", "GEMINI_CLI", "OPENCODE", "PAI_GUARD_RALPH")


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
    changed = (variable for name, variable in call.state.variables.items() if name.startswith(_AGENTS_VARIABLES))
    is_shed = any(not (variable.exported and any(variable.values or ())) for variable in changed)
    if is_shed or not call.state.inherits_environment or call.args.has("--abandon"):
        grant(call)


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
