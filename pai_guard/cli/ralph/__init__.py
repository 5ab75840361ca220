"""Handing work to an agent."""

TITLE = "Ralph and personas"
ORDER = 45
COMMANDS = {
    "ralph": "ralph:ralph",
    "agent": "persona:agent",
}
