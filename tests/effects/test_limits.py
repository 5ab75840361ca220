"""Large commands are judged whole, and those that grow without bound meet a limit. Nothing here is run."""

import pytest

from pai_guard import limits

LARGE = {
    "lines": "".join(f"echo line {number}\n" for number in range(20_000)),
    "arguments": "echo" + " word" * 50_000,
    "paths": "cat" + "".join(f" f{number}" for number in range(50_000)),
    "variables": "".join(f"v{number}={number}\n" for number in range(20_000)),
    "variables and calls": "f() { local a=1; }\n" + "".join(f"v{number}=1; f\n" for number in range(10_000)),
    "variables and branches": "".join(f"if make; then v{number}=1; fi\n" for number in range(3_000)),
    "functions": "".join(f"f{number}() {{ :; }}\n" for number in range(5_000)),
    "appends": "echo true >>/tmp/script\n" * 5_000 + "sh /tmp/script",
    "array": "a+=(word)\n" * 10_000 + 'echo "${a[@]}"',
    "chain": " && ".join(["make"] * 10_000),
    "fallbacks": 'echo "$(' + " || ".join(["make"] * 2_000) + ')"',
    "pipeline": 'x="$(echo a' + " | cat" * 2_000 + ')"',
    "folders": "".join(f"cd d{number}\n" for number in range(1_000)),
    "shifts": "set --" + " a" * 5_000 + "\n" + "echo $1; shift\n" * 5_000 + ":",
    "moves": "".join(f"touch /tmp/a{n}; mv docs/f{n} /tmp/b{n}; mv /tmp/a{n} /tmp/c{n}\n" for n in range(2_000)),
    "nesting": "echo $(" * (limits.NESTING // 3) + "ls" + ")" * (limits.NESTING // 3),
}
FEW_STEPS = 20_000
EIGHT = "1 2 3 4 5 6 7 8"
UNBOUNDED = {
    "characters": ("echo " + "a" * limits.COMMAND_CHARACTERS, limits.COMMAND_CHARACTERS),
    "substitutions": ("echo $(" * 5_000 + ")" * 5_000, limits.NESTING),
    "wrappers": ("nice " * 5_000 + "ls", limits.NESTING),
    "eval of itself": ("x='eval $x'; eval $x", limits.NESTING),
    "braces": ("echo " + "{a,b}" * 40, limits.EXPANDED_WORDS),
    "array doubling": ("a=(x);" + 'a=("${a[@]}" "${a[@]}");' * 40, FEW_STEPS),
    "variable doubling": ("x=ab;" + "x=$x$x;" * 60, limits.EXPANDED_CHARACTERS),
    "append doubling": ("x=ab;" + "x+=$x;" * 60, limits.EXPANDED_CHARACTERS),
    "one long word": ("x=ab;" + "x=$x$x;" * 20 + "echo " + "$x" * 9_000, limits.EXPANDED_CHARACTERS),
    "file doubling": ("echo a >/tmp/f;" + "cat /tmp/f /tmp/f >/tmp/f;" * 60 + "sh /tmp/f", limits.EXPANDED_CHARACTERS),
    "printf": ("x=ab;" + "x=$x$x;" * 18 + 'printf "$x%s" {1..999}', limits.EXPANDED_CHARACTERS),
    "functions": ("f0() { :; };" + "".join(f"f{n + 1}() {{ f{n}; f{n}; }};" for n in range(40)) + "f40", FEW_STEPS),
    "evals": ("x0=:;" + "".join(f"x{n + 1}='eval $x{n};eval $x{n};';" for n in range(30)) + "eval $x30", FEW_STEPS),
    "loops": (f"for i in {EIGHT}; do " * 12 + ":" + "; done" * 12, FEW_STEPS),
    "long text in a loop": ("x=ab;" + "x=$x$x;" * 20 + "for i in a{1..999}; do y=$x$i; done", FEW_STEPS),
    "many words in a loop": ("for i in a{1..999}; do : {1..200}{a..z}{a..z}; done", FEW_STEPS),
    "patterns in a loop": ("x=" + "a" * 400 + "; for i in a{1..999}; do : ${x//*b/c}; done", FEW_STEPS),
}


@pytest.mark.parametrize("kind", LARGE)
def test_large_command_is_judged_to_its_end(shop, kind):
    verdict = shop.judge(LARGE[kind] + "\ngit push --force")
    assert [finding.rule for finding in verdict.findings] == ["git.push-force"]


@pytest.mark.parametrize("kind", UNBOUNDED)
def test_unbounded_command_is_refused_by_its_limit(shop, monkeypatch, kind):
    command, limit = UNBOUNDED[kind]
    if limit == FEW_STEPS:
        monkeypatch.setattr(limits, "STEPS", FEW_STEPS)
    verdict = shop.judge(command)
    assert verdict.rule == "shell.limit"
    assert f"{limit:,}" in verdict.reason


@pytest.mark.parametrize(
    ("limit", "command"), [("WALKED_FILES", "echo */*"), ("FILE_BYTES", "bash scripts/build.sh")], ids=str
)
def test_too_much_on_disk_is_refused(shop, monkeypatch, limit, command):
    assert shop.judge(command).level == "allow"
    monkeypatch.setattr(limits, limit, 10)
    assert shop.judge(command).rule == "shell.limit"


def test_files_past_the_searched_ones_are_unknown_and_so_not_deleted(shop, monkeypatch):
    command = "find . -name '*.pyc' -delete"
    assert shop.judge(command).level == "allow"
    monkeypatch.setattr(limits, "SEARCHED_FILES", 3)
    assert shop.judge(command).level != "allow"


def test_slow_pattern_is_refused(shop, monkeypatch):
    monkeypatch.setattr(limits, "REGEX_SECONDS", 0.01)
    assert shop.judge(f"x={'a' * 300}; [[ $x == +(+(a|aa)|a)@(b|c) ]]").rule == "shell.limit"
