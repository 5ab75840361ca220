"""One turn of a program that takes a prompt on its input."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from pai_guard.workflow.process import Job, OnLine, plain, supervise
from pai_guard.workflow.ralph.steps import Turn
from pai_guard.workflow.wording import duration

_ANSWER_PIECES = 20_000
_ERROR_LINES = 5


class Transcript:
    """What a program's output has told so far. `show` gets what is worth watching, `note` its error stream."""

    def __init__(self, show: OnLine, note: OnLine) -> None:
        self.show, self.note = show, note
        self.answer: deque[str] = deque(maxlen=_ANSWER_PIECES)
        self.error = ""
        self.cost = 0.0
        self.tokens = 0
        """Without those that were read from a cache."""
        self.five_hours: tuple[float, object] | None = None
        """The percentage that is used, and when it is reset."""

    def says(self, text: str) -> None:
        """A whole message, which is the final answer unless more follows."""
        self.answer.clear()
        self.answer.append(text)
        for line in text.splitlines():
            self.show(line)

    def calls(self, tool: str, subject: str) -> None:
        self.answer.clear()
        self.show(f"{tool}: {subject}")


class Program(NamedTuple):
    argv: Callable[[float | None], list[str]]
    """Given the dollars that it may spend."""
    read: Callable[[Transcript, str], None]
    """Takes in a line of its output."""
    reports_cost: bool = False


def shell_program(bash: str, command: str) -> Program:
    """All that it prints is its answer."""

    def read(transcript: Transcript, line: str) -> None:
        transcript.answer.append(f"{plain(line)[:10_000]}\n")
        transcript.show(plain(line))

    return Program(lambda budget: [bash, "-c", "--", command], read)


def take_turn(job: Job, program: Program, transcript: Transcript, should_stop: Callable[[], bool]) -> Turn:
    complaints: deque[str] = deque(maxlen=_ERROR_LINES)

    def complain(line: str) -> None:
        if line := plain(line).rstrip():
            complaints.append(line[:500])
            transcript.note(line)

    ended = supervise(job, lambda line: program.read(transcript, line), complain, should_stop)
    answer, error = "".join(transcript.answer).replace(job.stdin.strip(), ""), transcript.error[:2000]
    if ended.cut_short:
        error = (
            f"it ran out of time after {duration(job.seconds)}" if ended.cut_short == "timeout" else "it was stopped"
        )
    elif ended.status and not error:
        last_words = [*(line[:500] for line in answer.strip().splitlines()[-1:]), *complaints]
        error = "\n".join([f"exit status {ended.status}", *last_words])
    return Turn(answer, error, transcript.cost)
