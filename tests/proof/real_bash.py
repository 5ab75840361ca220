"""Runs programs in real bash, and compares what it started with what the guard predicts."""

import re
import shlex
import shutil
import subprocess

from proof.grammar import FILES, PRELUDE, REAL_PROGRAMS, STAND_INS

from pai_guard.actions import Context
from pai_guard.effects.model import Hazard, Run
from pai_guard.effects.walk import Walker
from pai_guard.machine.facts import Machine
from pai_guard.shell.marks import ANY_MARK, NAME, is_known

# One bash serves a batch: each program gets a subshell, and a line in the log ends its records.
WITHOUT_NEWLINES = r"${@//$'\n'/$'\x1e'}"
DRIVER = 'for program; do (eval "$program"); printf "end\\0" >&9; done'


class Bench:
    def __init__(self, root):
        self.folder, self.log, programs = root / "work", root / "log", root / "bin"
        self.env = {"PATH": str(programs), "HOME": str(root / "home"), "LC_ALL": "C.UTF-8"}
        programs.mkdir()
        for name in FILES:
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).touch()
        for name in REAL_PROGRAMS.split():
            (programs / name).symlink_to(shutil.which(name))
        self.driver = f"exec 9>>{shlex.quote(str(self.log))}\n"
        for name, ending in STAND_INS.items():
            # A record is one write, so that it stays whole when both ends of a pipe make one.
            record = f'printf "%s\\0" $# {name} "$@" >&9; {ending}'
            (programs / name).write_text(f"#!/bin/sh\n{record}\n")
            # A function saves a process where no wrapper starts it. Bash would write at each newline.
            self.driver += f"{name}() {{ {record.replace('$@', WITHOUT_NEWLINES, 1)}; }}\n"
            (programs / name).chmod(0o755)

    def compare(self, programs):
        """For each argv that bash ran: its program, the argv, and `exact`, `marked`, `refused` or `missed`."""
        texts = [PRELUDE + program for program in programs]
        predictions = [self.predicted(text) for text in texts]
        for program, (argvs, gave_up), ran in zip(programs, predictions, self._ran(texts), strict=True):
            for argv in ran:
                if argv in argvs:
                    yield program, argv, "exact"
                elif any(fits(marked, argv) for marked in argvs):
                    yield program, argv, "marked"
                else:
                    yield program, argv, "refused" if gave_up else "missed"

    def predicted(self, text):
        walker = Walker(Machine(Context(str(self.folder), self.env, env_is_complete=True)))
        walker.walk(text)
        effects = [step.effect for step in walker.steps]
        gave_up = any(isinstance(effect, Hazard) and effect.rule == "shell.unknown-code" for effect in effects)
        return {effect.argv for effect in effects if isinstance(effect, Run)}, gave_up

    def _ran(self, texts):
        self.log.write_bytes(b"")
        argv = ["bash", "-c", self.driver + DRIVER, "bash", *texts]
        subprocess.run(argv, cwd=self.folder, env=self.env, stdin=subprocess.DEVNULL, capture_output=True, timeout=600)
        fields = iter(self.log.read_bytes().decode(errors="replace").replace("\x1e", "\n").split("\0")[:-1])
        ran = []
        for field in fields:
            if field == "end":
                yield ran
                ran = []
            else:
                ran.append(tuple(next(fields) for _ in range(int(field) + 1)))


def fits(marked, argv):
    """All the text around the marks must match. A word that is only open marks may stand for no word."""
    if is_known("".join(marked)):
        return False
    expression = ""
    for word in marked:
        pattern = ANY_MARK.sub(lambda mark: "[^/\0]+" if mark[0] == NAME else ".*", re.escape(word))
        expression += f"(?:\0{pattern})" + ("" if pattern.replace(".*", "") else "?" if pattern else "")
    return bool(re.fullmatch(expression, "".join(f"\0{word}" for word in argv), re.DOTALL))
