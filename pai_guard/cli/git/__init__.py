"""Checks for a repository's own files."""

TITLE = "Git"
ORDER = 25
COMMANDS = {"scan": "scan:scan", "git-hook": "hook:git_hook"}
