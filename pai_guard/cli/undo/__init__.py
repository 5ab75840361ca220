"""Getting back what a call destroyed."""

TITLE = "Undo"
ORDER = 15
COMMANDS = {
    "undo": "undo:undo",
    "trash": "trash:trash",
}
