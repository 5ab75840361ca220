"""The mission, its goals and the loop that works towards them."""

TITLE = "Goals and the loop"
ORDER = 40
COMMANDS = {
    "status": "overview:status",
    "mission": "goals:mission",
    "goal": "goals:goal",
    "challenge": "goals:challenge",
    "done": "goals:done",
    "block": "goals:block",
    "template": "goals:template",
    "loop": "loop:loop",
    "isc": "loop:isc",
    "next": "loop:next_phase",
    "effort": "loop:effort",
    "plans": "loop:plans",
    "widget": "overview:widget",
    "reset": "overview:reset",
}
