# JavaScript. Handlers know the options for workspaces as `--workspace` (these) and `--workspaces` (all).
npm:
  options: >-
    -C|--prefix=cwd -w|--workspace= -ws|--workspaces --registry= --loglevel= --tag= --otp= --access= --cache= --userconfig=
    --ignore-scripts -h|--help
  operands: text
  subcommands:
    run|run-script|rum|urn: &script {handler: "node_packages:run_script"}
    test|t|tst: &lifecycle {handler: "node_packages:lifecycle"}
    start: *lifecycle
    stop: *lifecycle
    restart: *lifecycle
    exec|x: &execute {options: -p|--package= -c|--call= --shell-mode, style: ordered, handler: "node_packages:execute"}
    publish: &dry {inert: --dry-run}
    unpublish: *dry
    deprecate: *dry
    config|c: {operands: text, subcommands: {get: &setting {handler: "credentials:if_named"}}}
    token: {subcommands: {create: {output: secret}}}
npx|pnpx|bunx:
  options: -p|--package= -c|--call= -w|--workspace= --prefix=cwd --registry= --cache= --node-options= --loglevel=
  style: ordered
  handler: node_packages:execute
pnpm:
  options: -C|--dir|--prefix=cwd -F|--filter|--workspace= -r|--recursive|--workspaces --reporter= --loglevel= --workspace-concurrency= -h|--help
  style: ordered
  handler: node_packages:script_or_program
  subcommands:
    run|run-script: *script
    test|t: *lifecycle
    exec|dlx: {options: --package= -c|--shell-mode, handler: "node_packages:execute"}
    publish: &late-dry {handler: "node_packages:publish"}
    install|i|add|remove|rm|update|up|why|list|ls|audit|outdated|store|prune|pack|link|init|unpublish|deprecate: &own {operands: text}
    config: {subcommands: {get: *setting}}
yarn|yarnpkg:
  options: --cwd=cwd --registry= -h|--help
  style: ordered
  handler: node_packages:script_or_program
  subcommands:
    run: {handler: "node_packages:script_or_program"}
    exec|dlx: *execute
    workspace: {handler: "node_packages:yarn_workspace"}
    workspaces:
      subcommands:
        foreach|run: {options: --include= --exclude= --from= -j|--jobs=, handler: "node_packages:yarn_workspaces"}
    publish: *late-dry
    npm: {subcommands: {publish: *late-dry}}
    install|add|remove|up|upgrade|why|info|list|audit|cache|pack|link|init|set: *own
    config: {subcommands: {get: *setting}}
bun:
  options: >-
    --cwd=cwd -F|--filter|--workspace= --workspaces -e|--eval= -p|--print --env-file=envfile -r|--preload= -c|--config=
    -d|--define= --port= -h|--help
  style: ordered
  handler: node_packages:bun
  subcommands:
    run: {handler: "node_packages:bun"}
    x: *execute
    exec: {operands: shell}
    publish: *late-dry
    install|i|add|remove|rm|update|pm|link|init|create|outdated|audit|test|build: *own
npm-run-all|npm-run-all2|run-s|run-p: {options: --max-parallel= --npm-path=, handler: "node_packages:run_all"}
turbo:
  options: -F|--filter|--workspace= --cwd=cwd --concurrency= --dry-run|--dry
  inert: --dry-run
  handler: node_packages:every_workspace
  subcommands: {run: {handler: "node_packages:every_workspace"}}
lerna:
  options: --scope|--workspace= --concurrency=
  subcommands: {run: {handler: "node_packages:every_workspace"}, publish: *dry}
changeset|semantic-release|release-it|np|jsr|vsce|ovsx: {options: -d|--dry-run|--preview -v|--version, inert: --dry-run --version, operands: text}

# Python.
uv:
  options: --directory=cwd --project= -p|--python= --cache-dir= --config-file= --color= --index= --index-url= -h|--help
  operands: text
  subcommands:
    venv: {options: --prompt= -c|--clear, handler: "builders:virtualenv"}
    run:
      options: >-
        -w|--with= --with-editable= --with-requirements= --env-file=envfile --extra= --group= --only-group= --no-group=
        --package= --extra-index-url= --default-index= --exclude-newer= --resolution= -m|--module
      style: ordered
      handler: runners:python_tool
    tool:
      subcommands:
        run: &uvx
          options: --from|--spec= -w|--with= -p|--python= --env-file=envfile --index= --index-url= --directory=cwd --pip-args=
          style: ordered
          handler: runners:python_tool
    publish: *dry
    generate-shell-completion: {output: setup}
uvx: *uvx
pipx: {operands: text, subcommands: {run: *uvx}}
poetry:
  options: -C|--directory=cwd -P|--project= -h|--help
  operands: text
  subcommands:
    run: &python-run {style: ordered, handler: "runners:python_tool"}
    publish: *dry
    env: {operands: text, subcommands: {activate: {output: setup}}}
pdm|hatch|rye|pipenv|pixi|flit:
  options: -p|--project= -e|--env|--environment= --venv= --manifest-path= -h|--help
  operands: text
  subcommands:
    run: {style: ordered, handler: "runners:python_script"}
    shell-hook: {output: setup}
poe: {style: ordered, options: -C|--directory=cwd -d|--dry-run, inert: --dry-run, handler: "runners:python_script"}
conda|mamba|micromamba:
  options: -n|--name= -p|--prefix= -r|--root-prefix=
  operands: text
  subcommands:
    run: {options: --cwd=cwd, operands: command}
    shell|shell.bash|shell.zsh|shell.posix: {output: setup}
pip|pip3: {options: -r|--requirement=read -c|--constraint=read --cert= --client-cert=, operands: text}
twine: {options: -r|--repository= --cert= --client-cert= --config-file= -h|--help}
setup.py|maturin: {options: -n|--dry-run -h|--help, inert: --dry-run}
coverage: {options: --omit= --include=, subcommands: {run: {options: --source= --rcfile= -m|--module, style: ordered, handler: "runners:python_tool"}}}

# Task runners.
make|gmake:
  options: >-
    -C|--directory=cwd -f|--file|--makefile= -I|--include-dir= -o|--old-file= -W|--what-if= -j|--jobs=? -l=? -B|--always-make
    -n|--dry-run|--just-print|--recon -q|--question -t|--touch -v|--version -h|--help
  inert: --dry-run --question --touch --version
  handler: make:make
just:
  options: >-
    -f|--justfile= -d|--working-directory= --set== --shell= --dotenv-path|-E=envfile --color= -h|--help
    -n|--dry-run|-l|--list|-s|--show|--summary|--dump|--evaluate|--fmt|--variables|--version
  style: ordered
  inert: --dry-run
  handler: just:just
task|go-task:
  options: -d|--dir=cwd -t|--taskfile= -o|--output= -C|--concurrency= -n|--dry|-l|--list|-a|--list-all|--summary|--status -h|--help
  inert: --dry
  handler: taskfiles:task
mise|rtx:
  options: -C|--cd=cwd -E|--env= -j|--jobs= -n|--dry-run -h|--help
  inert: --dry-run
  handler: taskfiles:mise
  subcommands:
    run|r: &mise-run {style: ordered, options: -o|--output= -t|--tool= -s|--shell=, handler: "taskfiles:mise"}
    tasks: {operands: text, subcommands: {run|r: *mise-run}}
    exec|x: {options: -c|--command=shell, handler: "wrappers:after_dashes"}
    activate|env|hook-env|completion: {output: setup}
    install|i|use|u|upgrade|up|trust|ls|list|which|where|doctor|settings|uninstall|prune|cache|fmt: *own

# Other languages.
bundle|bundler: {operands: text, subcommands: {exec|e: {options: --gemfile=, operands: command}}}
gem: {options: -v|--version= -k|--key= --host= -h|--help}
pod: {operands: text}
composer|composer.phar:
  options: -d|--working-dir=cwd -h|--help
  handler: runners:composer
  subcommands:
    run-script|run: {options: --timeout=, handler: "runners:composer"}
    exec: {operands: command}
cargo:
  options: -C=cwd -Z= --config= --color= --manifest-path= -p|--package= -F|--features= --target= -h|--help
  operands: text
  subcommands:
    run|r: {}
    clean: {options: --target-dir=delete-tree -n|--dry-run, inert: --dry-run}
    publish: {options: -n|--dry-run, inert: --dry-run}
    yank: {options: --undo}
    watch: {options: -s|--shell=shell -x|--exec= -w|--watch= -i|--ignore=, operands: command}
go:
  style: long
  options: -C=cwd
  operands: text
  subcommands:
    run: {options: -tags= -ldflags= -exec=}
    build|test: {options: -o=write -coverprofile=write -run= -skip= -bench= -tags= -ldflags=, operands: text}
goreleaser: {options: --snapshot --skip= --skip-publish -f|--config= -h|--help}
mvn|mvnw: {options: -f|--file= -s|--settings= -P= -pl|--projects= -D= -h|--help, operands: text}
gradle|gradlew: {options: --tests= -x|--exclude-task= -p|--project-dir= -P= -D= -m|--dry-run, inert: --dry-run, operands: text}
dotnet: {options: --filter= -h|--help}
mix|dart|flutter|cabal|stack|sbt|nuget: {options: -n|--dry-run -h|--help, inert: --dry-run}
brew: {operands: text, subcommands: {shellenv: {output: setup}}}
apt|apt-get|dnf|yum|apk|pacman|zypper|dpkg|rpm: {options: -o= -s|--simulate|--dry-run, inert: --dry-run, operands: text}
