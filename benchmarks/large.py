"""Inputs that are far larger than usual, at one size and at ten times that."""

import json
import shutil
from collections.abc import Callable, Iterator
from statistics import median

from rig import OFF, Rig

HEADER = ("Input", "Hook", "Resident process off", "Verdict")
_FILES_IN_A_FOLDER = 50
_SCRIPT_LINES = (
    'name{0}="item {0}"',
    'echo "building $name{0}" >> build/log{0}.txt',
    "if [ -f src/part{0}.py ]; then grep -n TODO src/part{0}.py | head -3; fi",
    "mkdir -p build/out{0} && cp README.md build/out{0}/",
)


def rows(rig: Rig, most_files: int) -> Iterator[tuple[str, ...]]:
    for size in (100_000, 990_000):
        text = "".join(f"line {number:>8} of $USER's notes\n" for number in range(size // 31))
        yield _row(rig, f"A here-document of {size // 1000} KB", f"cat > notes/long.md <<EOF\n{text}EOF")
    for lines in (2000, 20_000):
        script = "\n".join(_SCRIPT_LINES[number % 4].format(number // 4) for number in range(lines))
        yield _row(rig, f"A script of {lines:,} lines", script)
    rule_file = rig.home / ".pi/damage-control-rules.yaml"
    for count in (1000, 10_000):
        rule_file.write_text(_rules(count))
        yield _row(rig, f"`git status && cat README.md` under {count:,} user rules", "git status && cat README.md")
    rule_file.unlink()
    for count in (most_files // 10, most_files):
        _grow(rig, count)
        for command in ("rm -rf node_modules", "grep -rn TODO .", "grep -rn TODO lib", "rg TODO"):
            yield _row(rig, f"`{command}` among {count:,} files", command)
    for folder in ("node_modules", "lib"):
        shutil.rmtree(rig.project / folder)
    yield "`pai-guard --help`", "", _median(lambda: rig.time([rig.ours(), "--help"])), ""


def _row(rig: Rig, name: str, command: str) -> tuple[str, ...]:
    payload = rig.payload(command)

    def warm() -> float:
        rig.server()
        return rig.time(rig.hook, payload)

    reply = json.loads(rig.run(rig.hook, payload).stdout or "{}")
    verdict = reply.get("hookSpecificOutput", {}).get("permissionDecision", "allow")
    return name, _median(warm), _median(lambda: rig.time(rig.hook, payload, OFF)), verdict


def _median(measure: Callable[[], float]) -> str:
    times = [measure()]
    if times[0] < 1000:
        times += [measure(), measure()]
    return f"{median(times):,.0f} ms"


def _rules(count: int) -> str:
    numbers = range(count // 4)
    return "\n".join(
        [
            "commands:",
            *(f"  - {{id: team.r{number}, run: tool{number} wipe, flags: [--all]}}" for number in numbers),
            "bashToolPatterns:",
            *(f"  - {{pattern: '\\bdeploy{number}\\s+--prod', reason: rule {number}}}" for number in numbers),
            "zeroAccessPaths:",
            *(f"  - '*.secret{number}'" for number in numbers),
            "readOnlyPaths:",
            *(f"  - vendor{number}/" for number in numbers),
        ]
    )


def _grow(rig: Rig, count: int) -> None:
    """Half of the files are committed, and half are in node_modules."""
    for top in ("lib", "node_modules"):
        for number in range(count // 2 // _FILES_IN_A_FOLDER):
            folder = rig.project / top / f"group{number // 30}" / f"part{number}"
            if not folder.exists():
                folder.mkdir(parents=True)
                for place in range(_FILES_IN_A_FOLDER):
                    (folder / f"file{number}_{place}.js").touch()
    rig.workspace.git("add", "lib")
    rig.workspace.git("-c", "gc.auto=0", "commit", "--quiet", "-m", "grow")
