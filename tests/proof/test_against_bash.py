"""Every argv that real bash runs is one that the guard predicted. PAI_GUARD_PROOF_PROGRAMS sets how many are tried."""

import os
import shutil
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from proof import grammar
from proof.real_bash import Bench, fits

from pai_guard.shell.marks import NAME, UNKNOWN

COUNT = int(os.environ.get("PAI_GUARD_PROOF_PROGRAMS", "600"))
BATCH = 100
BENCHES = 4


def has_modern_bash():
    return all(map(shutil.which, grammar.REAL_PROGRAMS.split())) and not subprocess.call(
        ["bash", "-c", "((BASH_VERSINFO[0] >= 5))"]
    )


pytestmark = pytest.mark.skipif(not has_modern_bash(), reason="needs bash 5 and coreutils")


def distinct_programs():
    programs = {}

    @settings(max_examples=COUNT // BATCH + 1, derandomize=True, database=None, deadline=None)
    @given(st.randoms(use_true_random=True))
    def build(random):
        wanted = min(len(programs) + BATCH, COUNT)
        while len(programs) < wanted:
            programs[grammar.program(random)] = None

    build()
    return list(programs)


def test_random_programs_run_only_what_was_predicted(tmp_path_factory):
    programs = distinct_programs()
    batches = [programs[start : start + BATCH] for start in range(0, len(programs), BATCH)]
    benches = [Bench(tmp_path_factory.mktemp("bash")) for _ in range(BENCHES)]

    def work(bench, share):
        results = []
        for batch in share:
            found = list(bench.compare(batch))
            misses = [(program, argv) for program, argv, kind in found if kind == "missed"]
            print(dict(Counter(kind for _, _, kind in found)), *misses, sep="\n", flush=True)
            results += found
        return results

    with ThreadPoolExecutor(BENCHES) as pool:
        shares = pool.map(work, benches, [batches[start::BENCHES] for start in range(BENCHES)])
        results = [result for share in shares for result in share]
    counts = Counter(kind for _, _, kind in results)
    unsure = (counts["marked"] + counts["refused"]) / len(results)
    print(f"\n{len(programs):,} programs, {len(results):,} argvs: {dict(counts)}; could not tell {unsure:.2%}")
    missed = {program: argv for program, argv, kind in results if kind == "missed"}
    report = "".join(f"\n{program!r}\n    ran {missed[program]}" for program in sorted(missed, key=len)[:40])
    assert not missed, report
    assert len(programs) == COUNT < len(results)
    assert unsure < 0.03


@pytest.mark.parametrize(
    "program",
    [
        "alpha of=~/k k=l:~/m --k=~/l; x=k:~/l; alpha $x",
        "for x in k l; do for y in m n; do z=$y; break 2; done; z=k; done; alpha $z",
        "for x in k l; do for y in m n; do z=$x$y; continue 2; done; z=k; done; alpha $z",
        "shift 3; alpha $1",
        "read x <<< 'k\\l'; alpha $x",
        "read -r x < <(printf k) || alpha $x",
        "f() { local x; alpha ${x-k}; }; f",
        'alpha || z=k; { read -r x; alpha "$z" $x; } <<< l',
        "alpha || z=k; echo 7 >.t; echo k >>.t; alpha $(<.t)",
        "set -e; alpha $(cd none; echo k)",
        "echo \"'k l' m\" | xargs -I{} alpha {}",
        "printf 'k\\0\\0l\\0' | xargs -0 alpha",
        'echo "k l\' m" | xargs alpha',
        "alpha $(printf '%s\\n' k10 k9 k9 | sort -uV)",
        'list=(k=~/l); set --; alpha "${list[@]}" "${@:+k}"',
        "echo | xargs alpha k",
        "read x <<< 'k \\\nl'; alpha $x",
        "IFS=:; set -- k '' l; alpha $@; alpha \"$(cat <<< $@)\"",
        "alpha${IFS}k${IFS}l",
        'alpha "${x: -4}" "${list[@]: -4}" k',
        "case $x in one) x=k;& two) alpha $x;; esac",
        'IFS=:; alpha "$(cat <<END\n$* ${list[*]}\nEND\n)"',
        "bash +n -c 'alpha k'; bash +xu +o posix -c 'alpha l'",
    ],
)
def test_program_is_predicted_exactly(tmp_path, program):
    assert {kind for _, _, kind in Bench(tmp_path).compare([program])} == {"exact"}


@pytest.mark.parametrize(
    "program",
    [
        'echo "k$(gamma)l" | xargs -n 1 alpha',
        'echo "k$(gamma)l" | xargs -I{} alpha {}',
        'echo "k l\'$(gamma)" | xargs alpha',
        "alpha $(beta && echo k || echo l)",
        "x=$(gamma); IFS=$(gamma); alpha $x",
        "for x in k$(gamma)l; do alpha $x; done",
        'read -r x y <<< "k$(gamma)l"; alpha "$x" "$y"',
    ],
)
def test_output_that_is_not_sure_is_marked(tmp_path, program):
    assert {kind for _, argv, kind in Bench(tmp_path).compare([program]) if argv[0] == "alpha"} == {"marked"}


def test_a_mark_excuses_only_its_own_place():
    assert fits(("alpha", f"k{UNKNOWN}", "z"), ("alpha", "kl", "m", "z"))
    assert not fits(("alpha", f"k{UNKNOWN}", "z"), ("alpha", "l", "z"))
    assert not fits(("alpha", UNKNOWN, "z"), ("alpha", "k", "y"))
    assert not fits(("alpha", NAME), ("alpha", "k/l"))
