"""What an agent runs for all but a tool call's judgement: `python -I -S inside.py AGENT`. It fails open."""

import posix
import sys

try:
    sys.path.append(__file__.rpartition("hooks/")[0].removesuffix("pai_guard/bundled/"))
    from pai_guard.resident import client, entry

    agent, payload = sys.argv[1], sys.stdin.buffer.read()
    request = [b"hook", posix.getcwdb(), entry.own_environment(), f"{agent}/inside".encode(), payload]
    reply = client.ask(client.address(), request)
    if reply[:1] != [b"0"]:
        import site

        site.main()
        entry.prepare()
        from pai_guard.cli.agents.inside import respond_here

        reply = [b"0", respond_here(agent, payload).encode()]
    sys.stdout.buffer.write(reply[1])
    sys.stdout.flush()
except BaseException as error:
    posix.write(2, f"pai-guard has no advice: {error!a}\n".encode())
finally:
    posix._exit(0)
