"""Judge what a command would do before a coding agent runs it."""
