# Builtins that change the shell are carried out in effects/builtins.py; only their options stand here.
cd: {style: ordered}
pushd: {style: ordered}
read: {style: ordered, options: -a= -d= -i= -n= -N= -p= -t= -u=}
mapfile|readarray: {style: ordered, options: -d= -n= -O= -s= -u= -C= -c=}
printf: {style: ordered, options: -v=, handler: "shells:printf"}
trap: {style: ordered}
exec: {options: -a=, operands: command}
command: {style: ordered, handler: "shells:command"}
which|type|whereis: {handler: "shells:which"}
test|[|true|false|wait|sleep|hash|umask|ulimit|jobs|disown|sync|clear: {operands: text, output: none}
echo: {handler: "shells:echo", style: ordered no-help}
pwd: {handler: "shells:pwd"}
bash|sh|zsh|dash|ksh|ash|mksh|fish|csh|tcsh:
  handler: shells:shell
  style: ordered
  options: -c|--command -s -n|--noexec -e -o= +o= -O= +O= +e +x +u --rcfile= --init-file= --version
  inert: -n --version
env|genv:
  handler: shells:env
  style: ordered prefixes
  options: -i|-|--ignore-environment -u|--unset= -C|--chdir=cwd -S|--split-string= -P= -0|--null
printenv: {handler: "shells:printenv"}
xargs|gxargs:
  handler: batches:xargs
  style: ordered prefixes
  options: >-
    -0|--null -a|--arg-file=read -d|--delimiter= -E= -e|--eof=? -I= -J= -i|--replace=? -L= -l|--max-lines=?
    -n|--max-args= -P|--max-procs= -R= -S= -s|--max-chars= -r|--no-run-if-empty
parallel:
  handler: batches:parallel
  style: ordered
  options: -j|-P|--jobs= -n|-N|--max-args= -I= -0|--null -a|--arg-file=read --delay= --timeout= --joblog=write --halt=
  inert: --dry-run
