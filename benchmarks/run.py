"""Time the guard beside its peers, and print the tables of docs/performance.md. Needs git, Node and npm."""

import argparse
import json
import os
import platform
import random
import tempfile
from collections.abc import Iterable
from pathlib import Path

import large
import scores
import targets
from rig import CHECKOUT, install, rig_in


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help='JSON lines with "command"; by default tests/cases')
    parser.add_argument("--table", choices=("targets", "large", "scores"), default="targets")
    parser.add_argument("--sample", type=int, default=140, help="how many commands each contender is timed on")
    parser.add_argument("--files", dest="most_files", type=int, default=100_000, help="in the large repository")
    parser.add_argument("--tools", type=Path, help="a folder in which to keep the installations between runs")
    options = parser.parse_args()
    files = options.files or sorted(CHECKOUT.glob("tests/cases/*.jsonl"))
    cases = [json.loads(line) for file in files for line in file.read_text().split("\n") if line]

    with tempfile.TemporaryDirectory() as scratch:
        tools = (options.tools or Path(scratch)).resolve()
        install(tools)
        machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
        print(f"{machine}, Python {platform.python_version()}, load {os.getloadavg()[0]:.1f}, {len(cases):,} cases\n")
        with rig_in(tools) as rig:
            if options.table == "large":
                print_table(large.HEADER, large.rows(rig, options.most_files))
            elif options.table == "scores":
                print_table(scores.HEADER, scores.rows(rig, cases))
            else:
                commands = [rig.fill(case["command"]) for case in cases if "\0" not in case["command"]]
                sample = random.Random(0).sample(commands, min(options.sample, len(commands)))
                print_table(targets.HEADER, targets.rows(rig, commands, sample))


def print_table(header: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> None:
    print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
