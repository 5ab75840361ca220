pai-guard|pai_guard|pai_guard.__main__|pai_guard.cli.main:
  options: -h|--help --version
  inert: --version
  operands: text
  handler: guard:other
  subcommands:
    exec: {options: -c=, operands: command, handler: "guard:execute"}
    check: {options: --file=read --cwd=, operands: text}
    keys: {operands: text}
    log: {operands: text}
    undo: {options: --list --diff, handler: "undo:undo"}
    trash: {handler: "undo:trash"}
    scan: {operands: read}
    status|mission|goal|challenge|done|block|learn|next|effort|trend|evolve|plans|widget|agent: {operands: text}
    loop|isc|rate: {options: --abandon --check= --drop= --effort=, operands: text, handler: "guard:by_actor"}
    ralph: {options: --json, operands: text, handler: "guard:ralph"}
    advisor: {options: --json --all, operands: text, handler: "guard:advisor"}
    closeout: {options: --json --format=, operands: text, handler: "guard:by_actor"}
    reset|import: {handler: "guard:grant"}
    approve: {handler: "guard:grant"}
    pause: {handler: "guard:pause"}
    trust: {inert: --revoke, handler: "guard:grant"}
    uninstall: {inert: --dry-run, handler: "guard:grant"}
    # A made-up payload could leave word for the wrapper that a person has said yes.
    hook: {handler: "guard:grant"}
    seed|workstream|check-plan: {operands: text, handler: "guard:by_actor"}
    profile:
      handler: guard:other
      subcommands:
        set|limit: {handler: "guard:grant"}
    rules:
      handler: guard:other
      subcommands:
        init: {handler: "guard:grant"}
pai-guard-bash:
  style: literal
  handler: guard:bash
apply_patch|applypatch:
  style: literal
  handler: agents:apply_patch

claude|claude-code|@anthropic-ai/claude-code:
  options: >-
    -h|--help -v|--version -p|--print --settings= --setting-sources= --model= --system-prompt= --append-system-prompt=
    --output-format= --allowedTools|--allowed-tools= --disallowedTools|--disallowed-tools= --permission-mode=
  inert: --version
  operands: text
  handler: agents:claude
codex|@openai/codex:
  options: >-
    -h|--help -V|--version -c|--config= --disable= --enable= -m|--model= -p|--profile= -s|--sandbox= -C|--cd=
    -i|--image=read -a|--ask-for-approval= -o|--output-last-message=write
  inert: --version
  operands: text
  handler: agents:codex
gemini|gemini-cli|@google/gemini-cli:
  options: -h|--help -v|--version -m|--model= -p|--prompt= -i|--prompt-interactive= -o|--output-format=
  inert: --version
  operands: text
  handler: agents:gemini
pi|pi-coding-agent|@earendil-works/pi-coding-agent|@mariozechner/pi-coding-agent:
  style: long
  options: >-
    -h|--help -v|--version -ne|--no-extensions -na|--no-approve --agent-dir= -e|--extension= --model= --provider=
    --system-prompt= --append-system-prompt= --mode=
  inert: --version --list-models
  operands: text
  handler: agents:pi
  subcommands:
    remove|uninstall: {operands: text}
    auth:
      subcommands:
        print-api-key|print-bearer-token: {output: secret}
opencode|opencode-ai:
  options: -h|--help -v|--version -m|--model= -s|--session= --prompt= --agent= -f|--file=read
  inert: --version
  operands: text
  handler: agents:opencode
