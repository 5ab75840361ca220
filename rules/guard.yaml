# The guard's own protection. No approval, exception or project file overrides these.
version: 1

guardedPaths:
  - ~/.local/state/pai-guard/
  - damage-control-rules.yaml
  # The profile, wherever PAI_DIR points.
  - MEMORY/STATE/model-profile.json
  # Goals, ratings and learnings change only through the commands.
  - .pi/pai/
  - "!.pi/pai/*.lock"
  - pai-guard-shortlist
  # Each agent's hook, and the settings that could switch it off.
  - .claude/settings.json
  - .claude/settings.local.json
  - ~/.claude/shell-snapshots/
  - .codex/hooks.json
  - .codex/config.toml
  - ~/.codex/*.config.toml
  - .gemini/settings.json
  - ~/.gemini/trustedFolders.json
  - .pi/settings.json
  - ~/.pi/agent/settings.json
  - ~/.pi/agent/trust.json
  - extensions/pai-guard.ts
  - plugins/pai-guard.js
  # Named from the home folder, they are guarded behind a symlink too, as in a repository of dotfiles.
  - ~/.claude/settings.json
  - ~/.codex/hooks.json
  - ~/.codex/config.toml
  - ~/.gemini/settings.json
  - ~/.pi/agent/extensions/pai-guard.ts
  - ~/.config/opencode/plugins/pai-guard.js
  # Where CLAUDE_CONFIG_DIR and CODEX_HOME usually point.
  - ~/.claude*/settings.json
  - ~/.config/claude*/settings.json
  - ~/.codex*/hooks.json
  - ~/.codex*/config.toml
  - ~/.config/codex*/hooks.json
  - ~/.config/codex*/config.toml

commands:
  - id: guard.files
    verdict: block
    reason: changes the guard's own rules, state, hooks or program
    instead: show the person the change, and let them make it
    examples:
      stops:
        - echo '{}' > ~/.claude/settings.json
        - "echo 'mode: observe' >> ~/.pi/damage-control-rules.yaml"
        - rm ~/.pi/agent/extensions/pai-guard.ts
        - cp /tmp/mine.json ~/.local/state/pai-guard/approvals.json
        - echo '{}' > ~/.claude/MEMORY/STATE/model-profile.json
        - echo '{}' > .pi/pai/goals.json
      passes:
        - echo '# Plan' > .pi/plans/login.md
        - cat ~/.claude/settings.json
        - echo 'Review this.' > .claude/commands/review.md

  - id: guard.grant
    verdict: block
    reason: grants or loosens, which is for a person to do
    instead: ask the person to run it in their own terminal
    examples:
      stops:
        - pai-guard approve 3fa9c1
        - python3 -m pai_guard pause 30m
        - uvx pai-guard trust --yes
        - pai-guard rules init
        - pai-guard uninstall claude
        - pai-guard profile set quality
        - pai-guard profile limit --cost off
        - pai-guard reset --yes
        - pai-guard ralph resume --max-iterations 500
        - pai-guard loop --abandon
      passes:
        - pai-guard ralph status --json
        - pai-guard learn Never reset the database
        - pai-guard check 'pai-guard approve 3fa9c1'
        - pai-guard keys .env
        - pai-guard approve --help
        - pai-guard trust --revoke
        - pai-guard profile list
        - pai-guard uninstall --dry-run

  - id: guard.remove
    verdict: block
    run:
      - pip|pipx|uv|poetry|pdm|pipenv|rye|conda|mamba|micromamba|pixi|brew ... uninstall|remove|rm ... pai?guard|pai?guard[=<>~![]*
      - pipx uninstall-all
      - uv tool uninstall --all
      - pi remove ... *pai-guard*
    ignoreCase: true
    reason: removes the guard
    instead: ask the person
    examples:
      stops:
        - pip uninstall -y pai-guard
        - python -m pip uninstall requests PAI_Guard
        - uv tool uninstall pai-guard
        - pipx uninstall pai-guard
      passes:
        - pip uninstall -y requests
        - pip show pai-guard

  - id: guard.kill
    verdict: block
    run: pkill|killall ... *pai?guard*
    reason: ends the guard's processes
    instead: ask the person
    examples:
      stops: [pkill -f pai-guard, pkill -9 -f 'python.*pai_guard', killall pai-guard]
      passes: [pgrep -f pai-guard, pkill -f 'node server.js']

  - id: guard.unguarded-agent
    verdict: block
    reason: starts an agent without the guard, or switches its hooks off
    instead: start it with its usual settings
    examples:
      stops:
        - claude --bare -p 'tidy up'
        - "claude --settings '{\"disableAllHooks\": true}' -p hello"
        - CODEX_HOME=/tmp/empty codex exec hello
        - codex exec --disable hooks hello
        - pi -ne -p hello
        - opencode run --pure hello
      passes:
        - claude -p 'What does --bare mean?'
        - codex exec 'review this'
        - HOME=/tmp/empty claude --version
