version: 1
mission: Build an agent that finishes real tasks safely without supervision
goals:
  - Collect real tasks, each with an automatic check of success
  - Give the agent a few tools with the least access that works
  - Trace every run, with its steps, cost and outcome
  - Raise the success rate on tasks that it was not tuned on
challenges:
  - The agent reports success that it has not earned
  - Text that it reads can carry hostile instructions
  - Long runs lose their context and overspend
