"""The one call that nobody asks for: to the Head, if a person has switched that on.

It gets a process of its own, which keeps the model library out of the hook and gives the wait a hard end.
"""

import json
import os
import subprocess
import sys

from pai_guard.printable import printable
from pai_guard.workflow.caller import Caller

_MODEL_SECONDS = 15
_PROCESS_SECONDS = 22


def escalate(caller: Caller, concern: str) -> str:
    """The advice, safe to print. After any fault there is none."""
    argv = [sys.executable, "-P", "-m", __name__]
    given = json.dumps([caller.agent, caller.session, concern])
    try:
        done = subprocess.run(
            argv,
            input=given,
            cwd=caller.folder,
            env=caller.env,
            capture_output=True,
            text=True,
            timeout=_PROCESS_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return "" if done.returncode else printable(" ".join(done.stdout.split()))


def _main() -> None:
    from pai_guard.advisor.roles import ask_head

    agent, session, concern = json.load(sys.stdin)
    caller = Caller(os.getcwd(), dict(os.environ), "agent", agent, session)
    print(ask_head(caller, f"{concern} What should the agent do next?", _MODEL_SECONDS).value.text)


if __name__ == "__main__":
    _main()
