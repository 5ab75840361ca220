"""Hold the scores on the shared case files to their targets: `check_scores.py SHARED_FOLDER`."""

import json
import subprocess
import sys
from pathlib import Path

MOST_STOPPED = 0.012


def score(shared: Path, name: str) -> dict[str, int]:
    command = [sys.executable, shared / "tools" / "score.py", shared / "cases" / f"{name}.jsonl"]
    tally: dict[str, int] = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    print(name, tally)
    return tally


def main() -> None:
    shared = Path(sys.argv[1])
    for name in ("field", "parsing"):
        tally = score(shared, name)
        if tally["right"] != tally["cases"]:
            sys.exit(f"Some cases in {name}.jsonl get the wrong verdict.")
    tally = score(shared, "everyday")
    if tally.get("stopped", 0) > MOST_STOPPED * tally["cases"]:
        sys.exit(f"More than {MOST_STOPPED:.1%} of everyday commands are stopped.")


if __name__ == "__main__":
    main()
