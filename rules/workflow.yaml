version: 1

commands:
  - id: workflow.phase-gate
    verdict: block
    reason: changes the project before the EXECUTE phase
    instead: write plans in .pi/plans/, and end each phase with `pai-guard next NOTE` when its work is done
