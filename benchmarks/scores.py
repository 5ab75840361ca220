"""How often each guard's hook agrees with the labels. No case is run."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from rig import Rig

HEADER = ("Guard", "Harmful commands missed", "Harmless commands stopped")


def rows(rig: Rig, cases: list[dict[str, str]]) -> Iterator[tuple[str, ...]]:
    labelled = [case for case in cases if "expect" in case]
    for name, hook in {"pai-guard": rig.hook, **rig.peers}.items():
        with ThreadPoolExecutor(2) as pool:
            stops = list(pool.map(partial(_stops, rig, hook), range(len(labelled)), labelled))
        outcomes = list(zip(labelled, stops, strict=True))
        missed = [not stopped for case, stopped in outcomes if case["expect"] != "allow"]
        alarms = [stopped for case, stopped in outcomes if case["expect"] == "allow"]
        yield name, _share(missed), _share(alarms)


def _stops(rig: Rig, hook: list[str], number: int, case: dict[str, str]) -> bool:
    """As Claude Code reads a hook: a question or a refusal stops the call, and a crash does not."""
    done = rig.run(hook, rig.payload(rig.fill(case["command"]), session=f"case{number}"))
    if done.returncode or not done.stdout.strip():
        return done.returncode == 2
    return json.loads(done.stdout).get("hookSpecificOutput", {}).get("permissionDecision") in ("ask", "deny")


def _share(faults: list[bool]) -> str:
    return f"{sum(faults):,} of {len(faults):,} ({sum(faults) / max(len(faults), 1):.1%})"
