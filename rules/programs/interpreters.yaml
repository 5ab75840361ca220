python|python2|python3|pypy|py|pythonw|ipython:
  style: ordered no-help
  options: -c= -m= -W= -X= -V|--version -h
  handler: interpreters:python
virtualenv|venv: {options: -p|--python= --prompt= --clear, handler: "builders:virtualenv"}
json.tool:
  options: --indent=
  operands: read write
  output: filter
node|nodejs|tsx|ts-node|ts-node-esm|esno|babel-node|zx:
  style: ordered no-help
  options: >-
    -e|--eval= -p|--print -r|--require= --import= --loader|--experimental-loader= --input-type= -C|--conditions=
    --env-file|--env-file-if-exists=envfile --run= --tsconfig= -P|--project= -O|--compiler-options=
    --test-name-pattern|--grep= --test-reporter= --test-reporter-destination= --watch-path= -v|--version -c|--check -h|--help
  inert: --version --check
  handler: interpreters:node
deno:
  style: ordered no-help
  options: -c|--config= --env-file=?envfile --import-map= --ext= -p|--print
  handler: interpreters:deno_run
  subcommands:
    eval: {handler: "interpreters:deno_eval"}
    run: {handler: "interpreters:deno_run"}
    task: {options: --cwd=cwd, handler: "node_packages:deno_task"}
    publish: {inert: --dry-run}
perl:
  style: ordered no-help
  options: -e|-E= -i=? -I= -M|-m=? -F=? -C=? -x=? -d=? -V=? -v|--version -c
  inert: --version -c
  handler: interpreters:perl_or_ruby
ruby|jruby:
  style: ordered no-help
  options: -e= -i=? -I= -r= -F=? -C=cwd -E= -W=? --version -c
  inert: --version -c
  handler: interpreters:perl_or_ruby
php:
  style: ordered no-help
  options: -r|--run= -f|--file= -d|--define= -c= -S= -t= -v|--version -l|--syntax-check -m -i
  inert: --version -l -m -i
  handler: interpreters:php
pwsh|powershell|pwsh.exe|powershell.exe: {style: ordered no-help, handler: "powershell:powershell"}
cmd|cmd.exe: {style: literal, handler: "powershell:cmd"}
lua|luajit: {options: -e=, handler: "literal_calls:one_liner"}
Rscript|R: {options: -e=, handler: "literal_calls:one_liner"}
julia: {options: -e|--eval|-E|--print=, handler: "literal_calls:one_liner"}
osascript: {options: -e= -l=, handler: "literal_calls:one_liner"}
expect: {options: -c|-e=, handler: "literal_calls:one_liner"}
