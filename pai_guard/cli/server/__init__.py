"""The resident process."""

TITLE = "Resident process"
ORDER = 90
COMMANDS = {"server": "commands:server"}
