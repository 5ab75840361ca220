"""Commands that print a credential only when asked in some way.

Tables add the name `--reveal` to the options that make a program print one, and `--hide` to those that stop it.
"""

import re

from pai_guard.effects.call import Call
from pai_guard.effects.environment import is_named_like_a_secret
from pai_guard.effects.roles import apply_option_roles, apply_roles
from pai_guard.effects.stream import Stream
from pai_guard.shell.marks import SECRET

CREDENTIAL = Stream(SECRET)
_CONNECTION = re.compile(r"(DATABASE|DB|REDIS|MONGO\w*)_UR[LI]$|_AUTH$")


def is_saved(call: Call) -> bool:
    """Whether an option sends the output to a file."""
    files = [given.value for given in call.args.options if given.option.role == "write"]
    return any(file not in ("-", "/dev/stdout") for file in files)


def unless_hidden(call: Call) -> Stream | None:
    apply_option_roles(call)
    return None if call.args.has("--hide") else CREDENTIAL


def unless_saved(call: Call) -> Stream | None:
    output = unless_hidden(call)
    return None if is_saved(call) else output


def if_revealed(call: Call) -> Stream | None:
    apply_roles(call)
    return CREDENTIAL if call.args.has("--reveal") and not call.args.has("--hide") and not is_saved(call) else None


def if_named(call: Call) -> Stream | None:
    """It prints the setting that an operand names."""
    names = [re.sub(r"\W", "_", word).upper() for word in call.args.operands]
    return CREDENTIAL if any(is_named_like_a_secret(name) or _CONNECTION.search(name) for name in names) else None


def password_store(call: Call) -> Stream | None:
    return unless_hidden(call) if call.args.operands else None
