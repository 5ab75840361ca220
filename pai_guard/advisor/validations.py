"""Telling a test, lint or build run from other commands, and how it went."""

import re
from collections.abc import Iterable, Iterator

from pai_guard.advisor.facts import Result
from pai_guard.effects.model import Run, Step
from pai_guard.shell import syntax

_SCRIPT = (
    r"(?:(?:npm|pnpm|yarn|bun|deno|composer|turbo|mise|pdm)(?:\ run|\ run-script|\ task)?|make|just|task|rake|nx|poe)"
)
_KINDS = {
    "test": rf"""pytest|py\.test|unittest|tox|nox|jest|vitest(?:\ run)?|mocha|ava|rspec|phpunit|pest|ctest|bats|npm\ t
        |(?:cargo|go|dotnet|swift|mix|flutter|dart|bazel|playwright|hatch|rails|stack|cabal|sbt|zig|manage\.py)\ test
        |cargo\ nextest|cypress\ run|node\ --test|(?:mvnw?|gradlew?)(?:\ clean)?\ (?:test|verify|check)
        |{_SCRIPT}\ (?:tests?|spec|e2e|check|verify|ci)(?:[:_-][\w:-]+)?|(?:run[_-])?tests?\.sh""",
    "lint": rf"""ruff\ check|mypy|pyright|flake8|pylint|eslint|stylelint|oxlint|tsc|tsgo|rubocop|shellcheck
        |golangci-lint|staticcheck|phpstan|ty\ check|biome\ (?:check|lint|ci)|cargo\ (?:clippy|check)|go\ vet
        |pre-commit\ run|terraform\ validate|{_SCRIPT}\ (?:lint|type-?check|vet)(?:[:_-][\w:-]+)?""",
    "build": rf"""(?:cargo|go|dotnet|swift|bazel|docker|vite|next|zig|uv|poetry)\ build|cmake\ --build|ninja|webpack
        |xcodebuild|make(?:\ all)?$|(?:mvnw?|gradlew?)(?:\ clean)?\ (?:build|package|compile|install|assemble)
        |{_SCRIPT}\ (?:build|compile)(?:[:_-][\w:-]+)?|build\.sh""",
}
_VALIDATION = "(?x)(?:" + "|".join(f"(?P<{kind}>{names})" for kind, names in _KINDS.items()) + r")(?=\ |$)"
_NO_RUN = {"--version", "--help", "-h", "--collect-only", "--co", "--list", "--listTests", "--dry-run", "--init"}
_QUIET = re.compile(
    r"-[qvxsl]+|-[jnr]\w*|--(quiet|verbose|silent|tb|(no-)?colou?r|no-header|maxfail|reporter)(=.*)?|--|\."
)
_FAILED = (
    r"(?m)\b[1-9]\d* (?:failed|failing|failures?|errors?)\b"
    r"|^(?:FAIL|FAILED|not ok|error(?:\[\w+\])?:|BUILD FAIL)|^. fail [1-9]|\berror TS\d|\*\*\* .*Error"
)
_PASSED = (
    r"(?m)\b[1-9]\d* (?:passed|passing)\b"
    r"|^(?:OK\b|ok\s|PASS\b|All checks passed|Success:|BUILD SUCCESS)|^. fail 0|test result: ok"
)


def checks_in(steps: Iterable[Step]) -> Iterator[tuple[str, list[str], str]]:
    """The kind of each validation, its words without those that only change the output, and its command as written."""
    seen = set()
    for step in steps:
        run, source = step.effect, (*step.within, step.part)[0]
        if not isinstance(run, Run) or run.inert or source in seen or _NO_RUN & set(run.argv):
            continue
        words = [run.argv[0].rpartition("/")[2], *run.argv[1:]]
        if re.fullmatch(r"python[\d.]*|(ba)?sh", words[0]) and words[1:]:
            words = words[2:] if words[1] == "-m" else [words[1].rpartition("/")[2], *words[2:]]
        words = [word for word in words if not _QUIET.fullmatch(word)]
        if re.search(r"(^|/)scripts?/(test|lint|build)$", run.argv[0]):
            words.insert(0, "make")  # Such a script is named as a target would be.
        if match := re.match(_VALIDATION, " ".join(words)):
            seen.add(source)
            name = re.sub(r" run(-script)?\b", "", match[0])
            yield str(match.lastgroup), [name, *words[match[0].count(" ") + 1 :][:10]], source


def result_of(tree: syntax.Node, sources: Iterable[str], failed: bool | None, output: str) -> Result:
    """The exit status counts only where it is the validation's own: not in `pytest | tail` or `pytest || true`."""
    deciding = set(_deciding(tree))
    if failed is not None and deciding.issuperset(sources):
        return "failed" if failed else "passed"
    return "failed" if re.search(_FAILED, output) else "passed" if re.search(_PASSED, output) else "unknown"


def _deciding(node: syntax.Node) -> Iterator[str]:
    """The commands that have all succeeded if `node` has."""
    match node:
        case syntax.Simple():
            yield node.source
        case syntax.Sequence() if node.items:
            yield from _deciding(node.items[-1])
        case syntax.Pipeline() if not node.negated:
            yield from _deciding(node.commands[-1])
        case syntax.AndOr() if all(operator == "&&" for operator, _ in node.rest):
            for each in (node.first, *(command for _, command in node.rest)):
                yield from _deciding(each)
        case syntax.Subshell() | syntax.Redirected():
            yield from _deciding(node.body)
