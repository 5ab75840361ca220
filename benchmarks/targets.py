"""Each interface against its target."""

import json
import shutil
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

from rig import OFF, Rig, as_hook

HEADER = ("What", "Measured", "Against", "Target", "Met")
Row = tuple[str, ...]
_COLD_EVERY = 12
_MEMORY_COMMANDS = 100_000


def rows(rig: Rig, commands: list[str], sample: list[str]) -> Iterator[Row]:
    times = _interleaved(rig, sample)
    middle = {name: median(values) for name, values in times.items()}
    peer = min(middle[name] for name in rig.peers)
    for name in (*rig.peers, "python"):
        yield "`python -I -S -c pass`" if name == "python" else f"{name}'s hook", f"{middle[name]:.1f} ms", "", "", ""
    yield _ratio("Hook", middle["hook"], peer, 1 / 5)
    yield _ratio("Hook, against a bare Python", middle["hook"], middle["python"], 1.35, "Python")
    yield _ratio("Hook, 95th percentile", quantiles(times["hook"], n=20)[-1], peer, 1 / 3)
    yield _ratio("`pai-guard-bash -c`, time added", middle["wrapper"] - middle["stand-in"], peer, 1 / 4)
    yield _ratio("Pi's and OpenCode's shim", median(_shim(rig, sample)), peer, 1 / 50)
    yield _ratio("`pai-guard check`", middle["check"], peer, 1 / 3)
    yield _ratio("Hook, first call", middle["first"], peer, 3)
    yield _ratio("Hook, resident process off", middle["off"], peer, 3)
    yield _ratio("Hook, first call after an upgrade", middle["uncached"], peer, 3)
    lines = "".join(json.dumps({"command": command}) + "\n" for command in commands).encode()
    each = median(rig.time([rig.ours(), "check", "--batch"], lines) for _ in range(3)) / len(commands)
    yield _ratio("`check --batch`, a command", each, peer, 1 / 150)
    yield _memory(rig, commands)
    yield _commit_hook(rig)


def _ratio(name: str, measured: float, base: float, target: float, against: str = "peer") -> Row:
    def spelled(ratio: float) -> str:
        return f"1/{1 / ratio:.3g}" if target < 1 else f"{ratio:.3g} x"

    met = "yes" if measured <= base * target else "**no**"
    return name, f"{measured:.3g} ms", f"{spelled(measured / base)} {against}", spelled(target), met


def _interleaved(rig: Rig, sample: list[str]) -> dict[str, list[float]]:
    """Every contender takes each command in turn, so that a busy moment costs them alike."""
    times: dict[str, list[float]] = defaultdict(list)
    stand_in, hook = _stand_in_bash(rig), rig.hook
    python = as_hook(rig.ours("python3"), "-I", "-S", "-c", "pass")
    rig.server()
    for command in sample:
        payload = rig.payload(command)
        for name, argv in {**rig.peers, "python": python, "hook": hook}.items():
            times[name].append(rig.time(argv, payload))
        times["check"].append(rig.time([rig.ours(), "check", command]))
        times["wrapper"].append(rig.time([rig.ours("pai-guard-bash"), "-c", command], env={"PATH": stand_in}))
        times["stand-in"].append(rig.time([f"{stand_in}/bash", "-c", command]))
    for command in sample[::_COLD_EVERY]:
        payload = rig.payload(command)
        rig.stop_server()
        times["off"].append(rig.time(hook, payload, OFF))
        times["first"].append(rig.time(hook, payload))
        rig.stop_server()
        rig.drop_cache()
        times["uncached"].append(rig.time(hook, payload))
    return times


def _stand_in_bash(rig: Rig) -> str:
    """A folder whose `bash` does nothing, so that no command runs."""
    folder = rig.home / "stand-in"
    folder.mkdir()
    (folder / "bash").symlink_to(shutil.which("true") or "/usr/bin/true")
    done = rig.run([rig.ours("pai-guard-bash"), "-c", "echo ran"], env={"PATH": str(folder)})
    if done.returncode or done.stdout:
        sys.exit("The wrapper does not start the stand-in for bash.")
    return str(folder)


def _shim(rig: Rig, commands: list[str]) -> list[float]:
    rig.server()
    argv = ["node", str(Path(__file__).with_name("shim.mjs")), str(rig.home / ".pi/agent/extensions/pai-guard.ts")]
    done = rig.run(argv, json.dumps(commands).encode())
    if done.returncode:
        sys.exit(done.stderr.decode())
    return list(json.loads(done.stdout))


def _commit_hook(rig: Rig) -> Row:
    """Each is started as the pre-commit framework would start it."""
    files = {f"staged/part{number // 50}/file{number}.py": f"print({number})\n" * 100 for number in range(1000)}
    rig.workspace.write(files)
    rig.workspace.git("add", "staged")
    ours = [rig.ours("python"), "-I", "-m", "pai_guard.githooks", "commit", *files]
    theirs = [str(rig.tools / "peers/bin/detect-private-key"), *files]
    rig.run(ours).check_returncode()
    times = [(rig.time(ours), rig.time(theirs)) for _ in range(15)]
    measured, base = map(median, zip(*times, strict=True))
    return _ratio("pre-commit hook, 1,000 staged files", measured, base, 1, "detect-private-key")


def _memory(rig: Rig, commands: list[str]) -> Row:
    """The first part holds each real command. The rest differ in the words that a cache would keep."""
    rig.stop_server()
    forms = ("cat src/a{0}.py", "ls d{0}/*.x{0}", "tool{0} --flag{0} | wc", "echo {0} > out{0}.txt", "cd d{0} && pwd")
    distinct = list(dict.fromkeys(commands))
    distinct += [forms[number % len(forms)].format(number) for number in range(_MEMORY_COMMANDS - len(distinct))]
    _shim(rig, distinct[: _MEMORY_COMMANDS // 5])
    early = rig.server()
    _shim(rig, distinct[_MEMORY_COMMANDS // 5 :])
    late = rig.server()
    before, after = early["peak_bytes"] / 1e6, late["peak_bytes"] / 1e6
    met = early["pid"] == late["pid"] and after < min(60, before * 1.05)
    name, against = f"Memory after {len(distinct):,} distinct commands", f"{before:.1f} MB after a fifth"
    return name, f"{after:.1f} MB", against, "60 MB, flat", "yes" if met else "**no**"
