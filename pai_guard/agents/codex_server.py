"""Asking Codex itself which hooks it would run, since how it works out its trust is its own affair."""

import json
import os
import signal
import subprocess
import threading
from collections.abc import Mapping
from contextlib import suppress

from pai_guard.agents.adapter import Json
from pai_guard.errors import GuardError

_SECONDS = 20


def list_hooks(cwd: str, env: Mapping[str, str]) -> list[Json]:
    requests = [
        {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "pai-guard", "version": "1"}}},
        {"id": 2, "method": "hooks/list", "params": {"cwds": [cwd]}},
    ]
    try:
        reply = _last_reply(requests, cwd, env)
        return [hook for folder in reply["result"]["data"] for hook in folder["hooks"]]
    except FileNotFoundError:
        raise GuardError("Cannot ask Codex whether it trusts the hook.", "Put `codex` on PATH.") from None
    except (OSError, ValueError, LookupError):
        raise GuardError("Codex did not say whether it trusts the hook.", "Look at /hooks in `codex`.") from None


def is_active(hook: Json) -> bool:
    return bool(hook.get("enabled")) and hook.get("trustStatus") in ("trusted", "managed")


def _last_reply(requests: list[Json], cwd: str, env: Mapping[str, str]) -> Json:
    """The server drops what it has not answered when its input ends, so `communicate` will not do."""
    pipe, argv = subprocess.PIPE, ["codex", "app-server"]
    with subprocess.Popen(
        argv, cwd=cwd, env=env, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, start_new_session=True
    ) as server:
        assert server.stdin and server.stdout

        def stop() -> None:
            with suppress(OSError):
                os.killpg(server.pid, signal.SIGKILL)

        deadline = threading.Timer(_SECONDS, stop)
        deadline.start()
        try:
            server.stdin.write("".join(f"{json.dumps(request)}\n" for request in requests).encode())
            server.stdin.flush()
            replies = map(json.loads, server.stdout)
            return next((reply for reply in replies if reply.get("id") == requests[-1]["id"]), {})
        finally:
            server.stdin.close()
            server.wait()
            deadline.cancel()
