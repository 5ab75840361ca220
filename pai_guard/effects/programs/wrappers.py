"""Programs that start another, where a table cannot say how."""

import re

from pai_guard.effects.call import Call
from pai_guard.effects.model import Change
from pai_guard.effects.roles import apply_option_roles, apply_roles, run_with_assignments
from pai_guard.effects.stream import NOTHING, TERMINAL, Stream, joined
from pai_guard.shell.marks import SECRET

_PACKAGE_SCRIPT = re.compile(r"^(npm|pnpm|yarn|bun):(?=\S)")


def _script_on_input(call: Call, remote: bool = False) -> Stream | None:
    return None if call.stdin is TERMINAL else call.run_shell(call.stdin.text, stdin=NOTHING, remote=remote)


def session(call: Call) -> Stream | None:
    """With no command, it starts a shell, which reads standard input."""
    return apply_roles(call) or _script_on_input(call, remote=call.entry.operands[-1].startswith("remote"))


def sudo(call: Call) -> Stream | None:
    if call.args.has("--edit"):
        for file in call.args.operands:
            call.write(file, Change.EDIT)
        return None
    if not call.args.has("--shell", "--login"):
        return apply_roles(call)
    return call.run_shell(call.args.operands[0]) if len(call.args.operands) == 1 else session(call)


def su(call: Call) -> Stream | None:
    if call.args.has("--user"):
        return call.run(call.args.operands)
    if call.argv[0].endswith("sg") and len(call.args.operands) > 1:
        return call.run_shell(call.args.operands[1])
    return apply_option_roles(call) or _script_on_input(call)


def watch(call: Call) -> Stream | None:
    return call.run(call.args.operands) if call.args.has("--exec") else apply_roles(call)


def shell_if_asked(call: Call) -> Stream | None:
    return call.run_shell(" ".join(call.args.operands)) if call.args.has("--shell") else apply_roles(call)


def at(call: Call) -> Stream | None:
    file = call.args.value("-f")
    return call.run(["sh", file]) if file else _script_on_input(call)


def each_operand(call: Call) -> Stream | None:
    """Every operand is a command line of its own."""
    apply_option_roles(call)
    return joined(call.run_shell(_PACKAGE_SCRIPT.sub(r"\1 run ", code)) for code in call.args.operands)


def after_dashes(call: Call) -> Stream | None:
    output = apply_option_roles(call)
    return output if call.args.dashes is None else run_with_assignments(call, call.args.operands[call.args.dashes :])


def nodemon(call: Call) -> Stream | None:
    apply_option_roles(call)
    code = call.args.value("--exec")
    return call.run_shell(" ".join([code, *call.args.operands])) if code else None


def dotenv(call: Call) -> Stream | None:
    if call.args.has("--print"):
        return Stream(SECRET)
    if not call.args.has("--file"):
        call.load_env_file(".env")
    if call.args.has("-c") and call.args.operands[1:2] == ["--"]:
        del call.args.operands[:2]
    return apply_roles(call)


def nix(call: Call) -> Stream | None:
    start = next((place for place, word in enumerate(call.argv) if word in ("-c", "--command")), None)
    return None if start is None else call.run(call.argv[start + 1 :])


def aws_vault(call: Call) -> Stream | None:
    if call.args.has("--json"):
        return Stream(SECRET)
    return call.run(call.args.operands[1:], env=dict.fromkeys(("AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"), SECRET))


def ansible(call: Call) -> Stream | None:
    module = (call.args.value("--module-name") or "command").rpartition(".")[2]
    code = call.args.value("--args")
    return call.run_shell(code, remote=True) if code and module in ("command", "shell", "raw") else None
