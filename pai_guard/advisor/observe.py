"""From what a hook sees to facts. Nothing is run or saved here."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pai_guard.actions import Action, Command, Context, FileAccess
from pai_guard.advisor.facts import Change, Fact, Failure, Refusal, Report, Stance, Validation
from pai_guard.advisor.validations import checks_in, result_of
from pai_guard.effects import model
from pai_guard.effects.walk import Walker
from pai_guard.enforce.masking import masked
from pai_guard.errors import GuardError
from pai_guard.machine.facts import Machine, is_within
from pai_guard.shell.marks import is_known
from pai_guard.shell.parser import parse
from pai_guard.verdict import Verdict

_TEXT = 200
_READ_OUTPUT = 20_000
_NO_CONTENT = (model.Change.FOLDER, model.Change.MODE, model.Change.TIGHTEN)
_COLOUR = r"\x1b\[[0-9;?]*[A-Za-z]"
_STATUS_LINE = r"(?im)^\(?(?:(?:command|process) exited with code|exit code|no output|process group pgid).*$"
_TELLING = r"(?i)error|fail|exception|assert|fatal|panic|denied|not found|cannot|no such|not ok"
_NO_FAULT = (
    r"\b(?:no|not? any|without|zero|0|\w+ ?n['o]t (?:find|see)(?: any)?|nothing) (?:\w+ ){0,2}?"
    r"(?:issues?|problems?|bugs?|errors?|failures?|failed|defects?|vulnerabilit\w+|regressions?|concerns?|wrong)\b"
    r"|(?:\bnot|n't) (?:broken|vulnerable|failing|fail|a bug)\b"
)
_FAULTY = (
    r"\b(?:fail(?:s|ed|ing)?|broken|bugs?|vulnerab\w+|unsafe|incorrect|regression|blocker|race condition|reject\w*)\b"
    r"|(?:\bnot|n't) (?:\w+ )?(?:safe|correct|ready|pass\w*|work\w*|approve\w*)\b"
)
_FINE = r"\b(?:pass(?:es|ed|ing)?|looks (?:good|fine)|lgtm|approved?|(?:is|are) (?:correct|safe|fine|ready)|works)\b"


class ToolResult(NamedTuple):
    failed: bool | None
    """None where the agent does not tell."""
    output: str


def brief(text: str, context: Context) -> str:
    return " ".join(masked(text, context.env, _TEXT).split())


def facts_of_call(
    actions: Sequence[Action], result: ToolResult, context: Context, root: str, since: float
) -> list[Fact]:
    """`since` is a time before the call began."""
    machine = Machine(context)
    output = re.sub(_COLOUR, "", masked(result.output[-_READ_OUTPUT:], context.env))
    paths: list[str] = []
    facts: list[Fact] = []
    for action in actions:
        if isinstance(action, Command):
            steps = _steps(action.text, machine)
            paths += _written(steps, since)
            facts += _outcome(action.text, steps, ToolResult(result.failed, output), context)
        elif action.operation != "read" and not result.failed:
            paths.append(_named_path(action, machine))
    return [*(Change(brief(path, context)) for path in _in_project(paths, machine, root)), *facts]


def refusal_of(subject: str, verdict: Verdict, context: Context) -> Refusal:
    finding = verdict.findings[0]
    effects = [step.effect for step in verdict.steps]
    paths = [each.path for each in effects if isinstance(each, model.Read | model.Write | model.Delete)]
    paths += [each.root for each in effects if isinstance(each, model.BulkDelete)]
    named = set(re.findall(r"[^\s/`'\",;:()]+", finding.harm.rstrip(".")))
    aims = [path for path in dict.fromkeys(paths) if os.path.basename(path) in named][:5]
    if not aims:
        runs = (step.effect for step in verdict.steps if step.part.startswith(finding.part.rstrip("…")))
        operands = {word for run in runs if isinstance(run, model.Run) for word in run.args.operands[:20]}
        aims = [" ".join([finding.rule, *sorted(operands)])]
    return Refusal(brief(subject, context), finding.rule, [brief(aim, context) for aim in aims])


def report_of(task: str, answer: str, context: Context) -> Report:
    answer = masked(answer, context.env, _READ_OUTPUT)
    text, denials = re.subn(_NO_FAULT, "", answer.lower())
    is_faulty = bool(re.search(_FAULTY, text))
    is_fine = bool(denials or re.search(_FINE, re.sub(_FAULTY, "", text)))
    stance: Stance = "unclear" if is_faulty == is_fine else "faulty" if is_faulty else "fine"
    task = brief(task, context)
    files = re.findall(r"(?<![\w-])[\w-]{2,80}\.[a-z]{1,4}\b(?!\()", f"{task} {answer}")
    return Report(task, brief(answer, context), stance, list(dict.fromkeys(files))[:10])


def _steps(command: str, machine: Machine) -> list[model.Step]:
    walker = Walker(machine)
    try:
        walker.walk(command)
    except (GuardError, RecursionError):
        return []
    return walker.steps


def _outcome(command: str, steps: list[model.Step], result: ToolResult, context: Context) -> Iterator[Fact]:
    found = list(checks_in(steps))[:10]
    checks = [[brief(word, context) for word in words] for _, words, _ in found]
    shown, failed = brief(command, context), result.failed
    if found:
        outcome = result_of(parse(command), [source for _, _, source in found], *result)
        yield Validation(shown, ", ".join(dict.fromkeys(kind for kind, _, _ in found)), checks, outcome)
        failed = outcome == "failed"
    # A status with no complaint is an answer, as from grep, diff or test.
    if failed and ((gist := _gist(result.output, is_validation=bool(found))) or found):
        yield Failure(shown, brief(gist, context), checks)


def _gist(output: str, is_validation: bool) -> str:
    lines = [line.strip(" =-_\t") for line in re.sub(_STATUS_LINE, "", output).splitlines() if line.strip()]
    telling = [line for line in lines if re.search(_TELLING, line)] or (lines[-1:] if is_validation else [])
    return " | ".join(line[:90] for line in telling[-3:])


def _written(steps: Iterable[model.Step], since: float) -> Iterator[str]:
    """Of what the command might have changed, what did change."""
    for effect, *_ in steps:
        if isinstance(effect, model.Delete) and not (effect.own or effect.remote) and is_known(effect.path):
            if not os.path.lexists(effect.path) and _changed_since(os.path.dirname(effect.path), since):
                yield effect.path
        elif (
            isinstance(effect, model.Write) and effect.change not in _NO_CONTENT and _changed_since(effect.path, since)
        ):
            yield effect.path


def _changed_since(path: str, since: float) -> bool:
    try:
        return os.lstat(path).st_ctime >= since - 0.05  # The file system's clock is the coarser.
    except (OSError, ValueError):
        return False


def _named_path(access: FileAccess, machine: Machine) -> str:
    path = machine.home + access.path[1:] if access.path.startswith("~/") else access.path
    return machine.real(os.path.join(machine.cwd, path))


def _in_project(paths: list[str], machine: Machine, root: str) -> list[str]:
    inside = [path for path in dict.fromkeys(paths) if is_within(path, root) and not is_within(path, f"{root}/.git")]
    repository = machine.repository(root) if inside else None
    ignored = repository.ignored(inside) if repository else set()
    return [os.path.relpath(path, root) for path in inside if path not in ignored]
