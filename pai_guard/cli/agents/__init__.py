"""Putting the guard in front of agents and git, and living with it."""

TITLE = "Agents and git"
ORDER = 20
COMMANDS = {
    "install": "install:install",
    "uninstall": "install:uninstall",
    "doctor": "doctor:doctor",
    "approve": "approve:approve",
    "pause": "pause:pause",
    "log": "log:log",
    "hook": "hook:hook",
    "mcp": "inside:mcp",
}
