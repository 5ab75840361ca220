"""Judging and running commands, and the rules that decide."""

TITLE = "Guard"
ORDER = 10
COMMANDS: dict[str, str] = {}
