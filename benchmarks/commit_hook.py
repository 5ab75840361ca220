"""Times the commit hook on 1,000 staged files: `python benchmarks/commit_hook.py [PATH/TO/detect-private-key]`."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FILES = 1000
RUNS = 31


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder, "project")
        env = {"HOME": folder, "PATH": os.environ["PATH"]}
        names = [f"src/part{number % 40}/module{number}.py" for number in range(FILES)]
        for name in names:
            (tree / name).parent.mkdir(parents=True, exist_ok=True)
            (tree / name).write_text(f"# {name}\n" * 100)
        for command in (["git", "init"], ["git", "add", "."], [sys.executable, "-m", "pai_guard", "install", "git"]):
            subprocess.run(command, cwd=tree, env=env, check=True, capture_output=True)

        def milliseconds(label: str, command: list[str]) -> float:
            if label.startswith("first"):
                (tree / ".git/pai-guard-shortlist").unlink(missing_ok=True)
            start = time.perf_counter()
            subprocess.run(command, cwd=tree, env=env, check=True)
            return (time.perf_counter() - start) * 1000

        commands = {
            "first run after the rules change": [".git/hooks/pre-commit"],
            "native hook": [".git/hooks/pre-commit"],
            "the framework's entry": [sys.executable, "-I", "-m", "pai_guard.githooks", "commit", *names],
            **{os.path.basename(other): [os.path.abspath(other), *names] for other in sys.argv[1:]},
        }
        rounds = [[milliseconds(*each) for each in commands.items()] for _ in range(RUNS)]
        for label, times in zip(commands, zip(*rounds, strict=True), strict=True):
            print(f"{statistics.median(times):6.1f} ms  {label}")


if __name__ == "__main__":
    main()
