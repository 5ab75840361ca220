"""What an agent's hook runs: `python -I -S launch.py AGENT`. It is compiled at every call, so it stays short.

Every agent takes exit status 2 with a message as a refusal, and most take any other failure as consent.
"""

import posix
import sys

try:
    sys.path.append(__file__.rpartition("hooks/")[0].removesuffix("pai_guard/bundled/"))
    from pai_guard.resident.entry import hook

    hook(sys.argv[1])
except BaseException as error:
    cause = error.code if isinstance(error, SystemExit) else ascii(error)
    advice = "Nothing ran. Ask the person to run `pai-guard doctor`."
    posix.write(2, f"pai-guard could not judge this: {cause}. {advice}\n".encode())
finally:
    posix._exit(2)
