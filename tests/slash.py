import json

from pai_guard.cli.line import run_line


class Slash:
    """Runs a caller's lines as a slash command does."""

    def __init__(self, caller):
        self.caller = caller

    def __call__(self, line, status=0):
        reply = run_line(line, self.caller)
        assert reply.status == status, reply.text
        return reply.text

    def json(self, line):
        return json.loads(self(f"{line} --json"))

    def error(self, line):
        text = self(line, status=2)
        assert text.startswith("pai-guard: ")
        assert "\n" not in text
        return text
