"""Fuzz the rule loader: any file loads or raises ConfigError, and an untrusted one never loosens.

pip install atheris && python tests/fuzz/fuzz_rules.py -max_total_time=600 -timeout=10
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["pai_guard"]):
    from pai_guard.effects.model import Run, Sql
    from pai_guard.effects.options import parse_arguments
    from pai_guard.effects.table import find_program
    from pai_guard.errors import ConfigError, LimitError
    from pai_guard.policy.merge import Layer, Merger
    from pai_guard.policy.pathpattern import Places
    from pai_guard.policy.rulefile import parse_rule_file
    from pai_guard.policy.trust import Origin

PACK = parse_rule_file("commands: [{id: git.reset, run: git reset}]\nzeroAccessPaths: [.env]", "pack", builtin=True)
PLACES = Places("/h", "/h/p", ("/h/p",), ("/t",))
ARGV = ("git", "reset", "--hard", "a b")
RUN = Run(ARGV, "git", parse_arguments(ARGV[1:], find_program("git")), "/h/p")
# Raw bytes seldom get past YAML's syntax, so most inputs are set into a valid file.
FRAMES = [
    b"%s",
    b"commands:\n- run: git\n  %s",
    b"commands: [{run: '%s'}]",
    b"commands: [{run: git, flags: ['-%s']}]",
    b"bashToolPatterns: [{pattern: '%s'}]",
    b"zeroAccessPaths: ['%s']",
    b'zeroAccessPaths: ["~/%s"]',
    b"levels: {git%s}",
    b"allow: ['%s']",
]


def load(data):
    content = FRAMES[data[0] % len(FRAMES)] % data[1:] if data else data
    merger = Merger(is_trusted=lambda loosening: False)
    merger.add(Layer(PACK))
    try:
        merger.add(Layer(parse_rule_file(content, "/h/p/f"), "/h/p", Origin("/h/p", "f")))
    except ConfigError as error:
        assert str(error).startswith("/h/p/f:") and str(error).isprintable()
        return
    rules = merger.finish(PLACES, lambda path: len(data) % 2 == 0)
    assert not rules.allowed and rules.settings["mode"] == "enforce"
    assert rules.finding("git.reset", "").level == "block"
    with suppress(LimitError):
        assert rules.paths.match("zeroAccess", "/h/p/a/.env", False)
        assert "git.reset" in [rule.id for rule in rules.matching(RUN)]
        rules.matching(Sql("DROP TABLE 'a'"))


if __name__ == "__main__":
    atheris.Setup(sys.argv, load)
    atheris.Fuzz()
