"""What 100,000 ratings and as many learnings cost. Run as `python benchmarks/workflow.py`."""

import json
import random
import resource
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rig import Workspace

from pai_guard.actions import Command, Context
from pai_guard.enforce.decide import decide
from pai_guard.enforce.request import Request

RECORDS = 100_000
ROUNDS = 15
COMMANDS = (["rate", "8", "Good"], ["rate", "2", "Missed an edge case"], ["status"], ["widget"])


def write_log(path: Path) -> None:
    """Learnings of eight words each, drawn from 5,000 with the usual long tail."""
    chance = random.Random(0)
    words = ["".join(chance.choices("abcdefghiklmnoprstu", k=7)) for _ in range(5000)]
    drawn = iter(chance.choices(words, [1 / rank for rank in range(10, 5010)], k=8 * RECORDS))
    with path.open("w") as file:
        for number in range(RECORDS):
            text = " ".join(next(drawn) for _ in range(8))
            for kind, data in (("rating", {"score": chance.randint(1, 10)}), ("learning", {"insight": text})):
                print(
                    json.dumps({"type": "custom", "customType": f"pai-{kind}", "data": data | {"ts": number + 1}}),
                    file=file,
                )


def processor_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def milliseconds(work: Callable[[], object]) -> float:
    start = processor_time()
    work()
    return (processor_time() - start) * 1000


def run(workspace: Workspace, *words: str) -> None:
    workspace.run("pai-guard", *words).check_returncode()


def judge_one(workspace: Workspace) -> None:
    decide(Request((Command("ls src"),), Context(str(workspace.project), workspace.env, agent="pi"), "hook"))


def compare(name: str, works: list[Callable[[], object]], rounds: int) -> None:
    times = zip(*([milliseconds(work) for work in works] for _ in range(rounds)), strict=True)
    empty, full = map(statistics.median, times)
    print(f"{name:<30}{empty:>10.2f}{full:>10.2f}{full / empty:>8.2f}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        both = empty, full = Workspace.build(Path(folder, "empty")), Workspace.build(Path(folder, "full"))
        write_log(log := Path(folder, "log.jsonl"))
        for words in (["import", str(log)], ["evolve"]):
            print(f"{words[0]:<40}{milliseconds(partial(run, full, *words)):>10.0f} ms", flush=True)
        print(f"{'processor time, median, ms':<30}{'empty':>10}{'full':>10}{'ratio':>8}")
        for words in reversed(COMMANDS):  # Reading comes first, while `empty` is still empty.
            compare(" ".join(words[:2]), [partial(run, each, *words) for each in (empty, full)], ROUNDS)
        compare("the hook's decision", [partial(judge_one, each) for each in both], 500)
        run(full, "loop", "Measure")
        compare("the same, with a loop in full", [partial(judge_one, each) for each in both], 500)


if __name__ == "__main__":
    main()
