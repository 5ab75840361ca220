"""Judging and running commands, and the rules that decide."""

TITLE = "Guard"
ORDER = 10
COMMANDS = {
    "check": "check:check",
    "exec": "execute:execute",
    "rules": "rules:rules",
    "trust": "trust:trust",
    "keys": "keys:keys",
}
