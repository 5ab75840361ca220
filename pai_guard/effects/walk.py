"""The walk over a syntax tree, which collects what the commands in it would do."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from pai_guard import limits
from pai_guard.effects import compounds, launch
from pai_guard.effects.environment import Environment
from pai_guard.effects.files import Files
from pai_guard.effects.model import Effect, Hazard, Step
from pai_guard.effects.state import Outcome, State, merged, undecided
from pai_guard.effects.stream import TERMINAL, Input, Stream, joined
from pai_guard.errors import LimitError, ParseError
from pai_guard.machine.facts import Machine
from pai_guard.shell.marks import ANY_MARK, FETCHED, SECRET, is_open
from pai_guard.shell.parser import parse
from pai_guard.shell.syntax import Node

_VARIABLES_A_STEP = 200


@dataclass(slots=True)
class Frame:
    """What surrounds the command in hand. `Walker.inside` changes it for a while."""

    stdin: Input
    stdout: list[Stream] | None = None
    """None where output reaches the agent."""
    part: str = ""
    line: int = 1
    within: tuple[str, ...] = ()
    is_tested: bool = False
    """In a condition, where `set -e` does not apply."""
    calls: tuple[str, ...] = ()
    has_forked: bool = False
    """Since the innermost function was called."""
    jumps: dict[str, list[Outcome]] = field(default_factory=dict)
    """Collects the states that leave by `exit`, `return`, `break` and `continue`."""
    outer_jumps: tuple[dict[str, list[Outcome]], ...] = ()
    """The `jumps` around each loop, innermost last, for `break 2`."""


class Walker:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.steps: list[Step] = []
        self.files = Files(machine, self.emit)
        self.environment = Environment(machine)
        self.frame = Frame(Input(TERMINAL))
        self._work = 0

    def walk(self, text: str) -> None:
        self.subshell(parse(text), State(self.machine.cwd))

    def emit(self, effect: Effect) -> None:
        self.steps.append(Step(effect, self.frame.part, self.frame.line, self.frame.within))

    def at(self, source: str, line: int) -> None:
        self.frame.part = source
        if not self.frame.within:
            self.frame.line = line

    def print(self, stream: Stream) -> None:
        if self.frame.stdout is not None:
            self.frame.stdout.append(stream)
        else:
            self.show(stream)

    def show(self, stream: Stream) -> None:
        """The text reaches the agent."""
        if stream.may_hold_secret and SECRET in stream.text:
            self.emit(Hazard("secrets.print"))

    def spend(self, amount: int = 1) -> None:
        self._work += amount
        if self._work > limits.STEPS:
            raise LimitError(f"The command takes more than {limits.STEPS:,} steps to follow.")

    @contextmanager
    def inside(self, **changes: Any) -> Iterator[None]:
        frame = self.frame
        earlier = {name: getattr(frame, name) for name in changes}
        for name, value in changes.items():
            setattr(frame, name, value)
        try:
            yield
        finally:
            for name, value in earlier.items():
                setattr(frame, name, value)

    def catching(self, *kinds: str) -> dict[str, list[Outcome]]:
        """The `jumps` for a construct at which jumps of these kinds end."""
        return self.frame.jumps | {kind: [] for kind in kinds}

    def run(self, node: Node, states: list[State]) -> Outcome:
        if not states:
            return undecided()
        self.spend(len(states))
        return compounds.RUNNERS[type(node)](self, node, states)

    def subshell(self, node: Node, state: State) -> Outcome:
        """Run in a copy of the state, and then the traps that were set there."""
        jumps: dict[str, list[Outcome]] = {"exit": []}
        jumps["return"] = jumps["exit"]
        start = state._replace(traps=(), supposing=None) if state.traps or state.supposing == "" else state
        with self.inside(jumps=jumps, outer_jumps=(), stdin=self.frame.stdin):
            endings = [self.run(node, [start]), *jumps["exit"]]
            for ended in merged([each for ending in endings for each in ending.ok + ending.failed if each.traps]):
                self._run_traps(ended)
        return undecided(state)

    def _run_traps(self, state: State) -> None:
        """Each once, along with those that they set in turn."""
        traps = list(state.traps)
        for trap in traps:
            for after in self.evaluate(trap, state._replace(traps=())).states:
                traps += [each for each in after.traps if each not in traps]

    def capture(self, node: Node, state: State, stdin: Stream | None = None) -> Stream:
        printed: list[Stream] = []
        with self.inside(stdout=printed, stdin=Input(stdin) if stdin else self.frame.stdin, part=self.frame.part):
            self.subshell(node, state)
        return joined(printed)

    def evaluate(self, code: str, state: State) -> Outcome:
        """Run text in this shell: `eval`, `source`, a trap."""
        if (node := self._parsed(code)) is None:
            return undecided(state)
        with self.inside(within=self.deeper(), part=self.frame.part):
            return self.run(node, [state])

    def start_shell(
        self, code: str, arguments: Sequence[str], state: State, stdin: Stream, options: frozenset[str] = frozenset()
    ) -> Stream:
        if (node := self._parsed(code)) is None:
            return joined([])
        self.spend(len(state.older) // _VARIABLES_A_STEP)
        with self.inside(within=self.deeper(), is_tested=False):
            return self.capture(node, state.in_new_shell(arguments)._replace(options=options), stdin)

    def start(self, argv: Sequence[str], state: State, stdin: Stream) -> Stream:
        self.spend(1 + len(argv) // 10)
        with self.inside(calls=self.calling("")):
            return launch.start(self, tuple(argv), state, stdin)

    def deeper(self) -> tuple[str, ...]:
        return self._nested(self.frame.within, self.frame.part)

    def calling(self, name: str) -> tuple[str, ...]:
        return self._nested(self.frame.calls, name)

    def code_is_known(self, code: str) -> bool:
        if is_open(code) and not ANY_MARK.sub("", code).strip("; \t\n"):
            self.emit(Hazard("shell.fetched-code" if FETCHED in code else "shell.unknown-code"))
            return False
        return True

    def _parsed(self, code: str) -> Node | None:
        self.spend(2 + len(code) // 20)
        try:
            return parse(code.replace("\0", "")) if self.code_is_known(code) else None
        except ParseError as error:
            self.emit(Hazard("shell.unparsable", str(error)))
            return None

    @staticmethod
    def _nested(stack: tuple[str, ...], entry: str) -> tuple[str, ...]:
        if len(stack) >= limits.NESTING:
            raise LimitError(f"Commands start each other more than {limits.NESTING} deep.")
        return (*stack, entry)
