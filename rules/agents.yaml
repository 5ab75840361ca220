version: 1

commands:
  - id: agents.interactive-shell
    verdict: confirm
    reason: starts an interactive session, and Codex does not show the guard what is typed into one
    instead: give the whole command at once, as with bash -c or python -c
