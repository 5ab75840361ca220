"""Build tools that delete what they are pointed at."""

from pai_guard.effects.call import Call
from pai_guard.effects.roles import apply_roles
from pai_guard.effects.stream import Stream

_CMAKE_COMMANDS = {
    "rm": "rm",
    "remove": "rm",
    "remove_directory": "rm -r",
    "rename": "mv",
    "copy": "cp",
    "copy_if_different": "cp",
    "copy_directory": "cp -r",
    "make_directory": "mkdir -p",
    "cat": "cat",
    "env": "env",
    "environment": "env",
}


def cmake(call: Call) -> Stream | None:
    match call.argv[1:]:
        case ("-E", name, *rest) if name in _CMAKE_COMMANDS:
            return call.run([*_CMAKE_COMMANDS[name].split(), *rest])
    return None


def virtualenv(call: Call) -> None:
    for folder in call.args.operands if call.args.has("--clear") else ():
        if not call.files.kind(call.path(folder) + "/pyvenv.cfg"):
            _empty(call, folder)


def vite_build(call: Call) -> Stream | None:
    for folder in call.args.values("--outDir") if call.args.has("--emptyOutDir") else ():
        _empty(call, folder)
    return apply_roles(call)


def _empty(call: Call, folder: str) -> None:
    if call.files.kind(call.path(folder)) == "folder":
        call.delete(folder + "/", recursive=True)
