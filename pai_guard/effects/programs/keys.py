"""Tools for keys and encryption."""

from pai_guard.effects.call import Call
from pai_guard.effects.programs.credentials import CREDENTIAL, is_saved
from pai_guard.effects.roles import apply_option_roles, input_of
from pai_guard.effects.stream import Stream
from pai_guard.shell.marks import FETCHED, derived_from

_ONLY_USES_THE_KEY = ("-l", "-y", "-F", "-R", "-L", "-B", "-e", "-r", "-s", "-Y", "-Q", "-H")


def cipher(call: Call) -> Stream | None:
    """Encodes or decodes its input. What it decodes is not fit to run unseen."""
    args = call.args
    apply_option_roles(call)
    if args.has("--reveal"):
        return None if is_saved(call) else CREDENTIAL
    if args.has("--hide"):
        return None
    for word in args.operands:
        call.guess(word)
    source = input_of(call, args.operands + args.values("-in"))
    output = source.through(lambda text: derived_from(text + FETCHED * args.has("--decrypt")))
    if not is_saved(call):
        return output
    for file in args.values("--output", "-out"):
        call.write(file, content=output)
    return None


def openssl_key(call: Call) -> None:
    args = call.args
    apply_option_roles(call)
    if not args.has("-pubin") and (args.has("-text") or not args.has("-noout", "-pubout")):
        call.read(args.value("-in") or "")


def ssh_keygen(call: Call) -> None:
    if not call.args.has(*_ONLY_USES_THE_KEY):
        call.write(call.args.value("-f") or f"{call.machine.home}/.ssh/id_{call.args.value('-t') or 'ed25519'}")
