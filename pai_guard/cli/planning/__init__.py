"""What surrounds the loop: its plan, ideas for later, lines of work and the usage budget."""

TITLE = "Plans, workstreams and the budget"
ORDER = 42
COMMANDS = {
    "check-plan": "check_plan:check_plan",
    "seed": "seed:seed",
    "workstream": "workstream:workstream",
    "banner": "banner:banner",
    "profile": "profile:profile",
}
