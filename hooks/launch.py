"""What an agent's hook runs: `python -I -S launch.py AGENT`, with the payload on standard input.

Every agent takes exit status 2 with a message as a refusal, and most take any other failure as consent.
"""

import os
import signal
import site
import sys
from typing import NoReturn

DEADLINE_SECONDS = 20


def refuse(cause: str) -> NoReturn:
    advice = "Nothing ran. Ask the person to run `pai-guard doctor`."
    os.write(2, f"pai-guard could not judge this: {cause}. {advice}\n".encode())
    os._exit(2)


def main() -> NoReturn:
    signal.signal(signal.SIGALRM, lambda *_: refuse(f"it had no verdict after {DEADLINE_SECONDS} seconds"))
    signal.alarm(DEADLINE_SECONDS)
    # Python runs no handler while C code spins. This timer's signal ends the process without one.
    signal.setitimer(signal.ITIMER_PROF, DEADLINE_SECONDS + 5)
    # Stray output, as from a .pth file, would spoil the answer, and the agent would go ahead.
    output = os.dup(1)
    os.dup2(2, 1)
    above = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    sys.path.append(above.removesuffix("/pai_guard/bundled"))
    site.main()
    from pai_guard.agents.hook import answer

    stdout, stderr, status = answer(sys.argv[1], sys.stdin.buffer.read(), os.getcwd(), dict(os.environ))
    for descriptor, content in ((output, stdout), (2, stderr)):
        with open(descriptor, "wb", closefd=False) as stream:
            stream.write(content)
    os._exit(status)


if __name__ == "__main__":
    try:
        main()
    except BaseException as error:
        refuse(ascii(error))
