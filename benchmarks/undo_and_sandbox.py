"""What saving and the sandbox add to a call. Run as `python benchmarks/undo_and_sandbox.py`."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pai_guard.actions import Command, Context
from pai_guard.enforce.sandbox.command import sandboxed
from pai_guard.enforce.undo import bounds
from pai_guard.enforce.undo.safety_net import SafetyNet
from pai_guard.policy.judge import judge
from pai_guard.policy.sample import build_sample


def report(name: str, work: Callable[[], object], rounds: int, prepare: Callable[[], object] = tuple) -> None:
    times = []
    for _ in range(rounds):
        prepare()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    print(f"{name:<44}{statistics.median(times) * 1000:>10.3f} ms", flush=True)


def fill(folder: Path, count: int, size: int) -> None:
    for number in range(count):
        file = folder / str(number // 100) / f"{number}.txt"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(os.urandom(size))


def commit(context: Context, folder: str) -> None:
    for step in (["add", folder], ["-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-qm", folder]):
        subprocess.run(["git", *step], cwd=context.cwd, env=context.env, check=True)


def saving(context: Context, name: str, command: str, rounds: int, prepare: Callable[[], object] = tuple) -> None:
    prepare()
    verdict = judge(Command(command), context)
    # Under another name each time, or it would count as the same call.
    report(name, lambda: SafetyNet(verdict, context).save(os.urandom(8).hex(), "hook"), rounds, prepare)


def run_sandboxed(context: Context) -> None:
    subprocess.run(sandboxed("true", [], "true", context), cwd=context.cwd, check=True)


def main(context: Context) -> None:
    project = Path(context.cwd)
    report("sandbox, small project", partial(run_sandboxed, context), 11)
    saving(context, "destroys nothing", "ls > new.txt", 201)
    saving(context, "one 10 KB file", "rm one/0/0.txt", 201, partial(fill, project / "one", 1, 10_000))
    saving(context, "one 100 MB file", "rm big/0/0.txt", 3, partial(fill, project / "big", 1, 100_000_000))
    for count in (bounds.QUICK_FILES, 2000, bounds.CALL_FILES):
        command, prepare = f"rm -r n{count}", partial(fill, project / f"n{count}", count, 4000)
        saving(context, f"{count:,} changed files of 4 KB", command, 3, prepare)
        commit(context, f"n{count}")
        saving(context, f"{count:,} committed files of 4 KB", command, 3)
    fill(project / "many", 78_000, 0)  # With those above, 100,000.
    report("sandbox, 100,000 files", partial(run_sandboxed, context), 3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(build_sample(Path(temporary).resolve() / "home"))
