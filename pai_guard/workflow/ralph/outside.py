"""Driving a run from outside the agent, with a fresh process for each iteration."""

import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

from pai_guard.enforce.masking import masked
from pai_guard.errors import GuardError
from pai_guard.printable import printable
from pai_guard.store.files import make_private_folder, reporting
from pai_guard.store.live import RUN_VARIABLE
from pai_guard.workflow import usage
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.process import Job
from pai_guard.workflow.ralph import briefing
from pai_guard.workflow.ralph.runs import Run, State, editing_run, read_run
from pai_guard.workflow.ralph.steps import Turn, finish_iteration, start_iteration
from pai_guard.workflow.ralph.turns import Program, Transcript, take_turn
from pai_guard.workflow.wording import duration

_RATE_LIMIT = re.compile(
    r"(?i)\b(?:429|529)\b(?![:.,]\d)|rate.?limit|too many requests|overloaded|usage limit|hit your \w* ?limit"
    r"|limit reached|resource.?exhausted|quota (?:exceeded|exhausted)|exhausted your (?:\w+ )?(?:capacity|quota)"
)
_RETRY_AFTER = re.compile(
    r"(?i)(?:retry|try again)[ -](?:after|in):? (\d+(?:\.\d+)?) ?(?:s|secs?|seconds?)?(?![\w.]| [mh])"
)
_FIRST_WAIT, _LONGEST_WAIT = 30, 900
_LOG_CHARACTERS = 10_000_000


class Driver:
    def __init__(self, caller: Caller, run: Run, program: Program, is_interrupted: Callable[[], bool]) -> None:
        self._caller, self._run, self._program, self._is_interrupted = caller, run, program, is_interrupted
        self._logged = 0

    def drive(self) -> Run:
        """Returns the run when it has ended."""
        try:
            while self._run.state is State.RUNNING and not self._should_stop():
                self._run, prompt = start_iteration(self._caller, self._run)
                if prompt:
                    self._iterate(prompt)
        finally:
            with editing_run(self._caller.project, self._run.id) as self._run:
                if self._run.state is State.RUNNING and self._run.stop_requested:
                    self._run.end(State.STOPPED, "It was stopped.")
                elif self._run.state is State.RUNNING:
                    self._run.end(State.INTERRUPTED, "It was interrupted.")
        return self._run

    def _iterate(self, prompt: str) -> None:
        run, say = self._run, self._caller.say
        say(f"Iteration {run.iteration}/{run.limits.iterations}")
        with self._open_log() as log:
            self._logged = 0
            self._write(log, f"# Prompt\n\n{prompt}\n# Agent\n")
            turn = self._take_turn(prompt, log)
            if turn.error and _RATE_LIMIT.search(turn.error) and not self._should_stop():
                self._write(log, f"\n# Rate limit\n\n{turn.error}\n")
                self._wait(turn)
                return
            self._run, results = finish_iteration(self._caller, run, turn, self._should_stop)
            outcome = [f"refused: {refusal}" for refusal in briefing.refusals(self._caller, run)]
            waiting = (ticket for ticket in briefing.tickets(self._caller, run) if not ticket.approved)
            outcome += [f"waits for `pai-guard approve {each.id}`: {printable(each.subject, 100)}" for each in waiting]
            outcome += [f"error: {printable(masked(turn.error, self._caller.env, 500))}"] if turn.error else []
            outcome += [f"check: {result}" for result in results]
            self._logged = 0
            self._write(log, "\n".join(["\n# Outcome\n", *outcome, self._run.headline]))
        for line in outcome:
            say(f"  {line}")

    def _take_turn(self, prompt: str, log: TextIO) -> Turn:
        run, env = self._run, self._caller.env
        budget = None if run.limits.cost is None else run.limits.cost - run.cost
        seconds = min(run.limits.iteration_seconds, run.limits.seconds - run.elapsed)

        def show(line: str) -> None:
            self._write(log, line)
            self._caller.say(f"  │ {printable(masked(line.expandtabs(), env, 200))}")

        transcript = Transcript(show, lambda line: self._write(log, f"stderr: {line}"))
        job = Job(self._program.argv(budget), run.folder, {**env, RUN_VARIABLE: run.id}, seconds, prompt)

        def should_stop() -> bool:
            return self._should_stop() or (budget is not None and transcript.cost >= budget and not transcript.answer)

        turn = take_turn(job, self._program, transcript, should_stop)
        with suppress(GuardError):  # The budget is advice.
            spender = briefing.as_worker(self._caller, run)
            usage.record_spent(spender, transcript.tokens, transcript.cost)
            if transcript.five_hours:
                usage.record_percent(spender, *transcript.five_hours)
        return turn

    def _wait(self, turn: Turn) -> None:
        """Each wait is as long as all before it, unless the provider names a time."""
        with editing_run(self._caller.project, self._run.id) as run:
            run.iteration, run.cost = run.iteration - 1, run.cost + turn.cost
            named = _RETRY_AFTER.search(turn.error)
            wanted = max(float(named[1]), 1) if named else min(max(run.waited, _FIRST_WAIT), _LONGEST_WAIT)
            seconds = max(0, min(wanted, run.limits.wait_seconds - run.waited, run.limits.seconds - run.elapsed))
            if run.waited >= run.limits.wait_seconds:
                cause = printable(masked(turn.error, self._caller.env, 200))
                run.end(State.RATE_LIMITED, f"A rate limit still holds after {duration(run.waited)}: {cause}")
            run.waited += seconds
        self._run = run
        if run.state is State.RUNNING:
            self._caller.say(f"  A rate limit: waiting {duration(seconds)}. This iteration does not count.")
            deadline = time.monotonic() + seconds
            while time.monotonic() < deadline and not self._should_stop():
                time.sleep(0.1)

    def _should_stop(self) -> bool:
        stored = read_run(self._caller.project)
        return self._is_interrupted() or stored is None or stored.id != self._run.id or stored.stop_requested

    def _open_log(self) -> TextIO:
        folder = self._run.log_folder(self._caller.project)
        with reporting("write", folder):
            make_private_folder(folder)
            return open(os.path.join(folder, f"{self._run.iteration:03}.log"), "a", 1, "utf-8", "replace")

    def _write(self, log: TextIO, text: str) -> None:
        if self._logged < _LOG_CHARACTERS:
            self._logged += len(text) + 1
            cut = "\n(The rest is left out.)" if self._logged >= _LOG_CHARACTERS else ""
            lines = masked(text, self._caller.env, 200_000).expandtabs().split("\n")
            with suppress(OSError):  # A full disk loses the log, not the run.
                log.write("\n".join(map(printable, lines)) + f"{cut}\n")
