"""The advisor, the Board and closeout."""

TITLE = "Second opinions"
ORDER = 60
COMMANDS = {"advisor": "advisor:advisor", "closeout": "closeout:closeout"}
