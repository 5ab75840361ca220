- id: pai-guard
  name: pai-guard
  description: Refuses a commit that adds a secret, changes a read-only file or deletes one that must stay.
  entry: python -I -m pai_guard.githooks commit
  language: python
  always_run: true
  require_serial: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: pai-guard-push
  name: pai-guard-push
  description: Refuses a push that rewrites a protected branch or carries a secret.
  entry: python -I -m pai_guard.githooks framework-push
  language: python
  always_run: true
  pass_filenames: false
  stages: [pre-push]
  minimum_pre_commit_version: 3.2.0

- id: pai-guard-scan
  name: pai-guard-scan
  description: Reports the commands in shell scripts that the guard would block.
  entry: pai-guard scan --
  language: python
  types: [shell]
  exclude_types: [zsh, csh, tcsh, bats]
  require_serial: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: pai-guard-rules
  name: pai-guard-rules
  description: Validates a rule file and judges its examples.
  entry: pai-guard rules test --
  language: python
  files: (^|/)damage-control-rules\.yaml$
  require_serial: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0
