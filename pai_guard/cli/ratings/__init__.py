"""How the work went, and what to take from it."""

TITLE = "Ratings and learnings"
ORDER = 50
COMMANDS = {
    "rate": "feedback:rate",
    "learn": "feedback:learn",
    "trend": "feedback:trend",
    "evolve": "review:evolve",
    "import": "review:import_",
}
