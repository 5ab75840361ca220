# Programs that start another. `wrappers:session` also runs standard input as a script when no command is given.
sudo|sudo-rs|run0:
  options: >-
    -u|--user= -g|--group= -h|--host= -p|--prompt= -C|--close-from= -D|--chdir=cwd -R|--chroot= -r|--role= -t|--type=
    -T|--command-timeout= -U|--other-user= -s|--shell -i|--login -e|--edit -l|--list -V|--version
  inert: --list --version
  operands: command
  handler: wrappers:sudo
sudoedit: {operands: edit}
doas|pkexec: {options: -u|--user= -C= -a=, operands: command, handler: "wrappers:session"}
su|runuser|sg:
  options: -c|--command|--session-command=shell -s|--shell= -g|--group= -G|--supp-group= -u|--user= -w=
  handler: wrappers:su
gosu|su-exec|setuidgid|taskset|chrt|faketime|setarch|envdir: {options: -T= -P= -D=, operands: text command}
timeout|gtimeout: {options: -s|--signal= -k|--kill-after=, style: prefixes, operands: text command}
nice|gnice: {options: -n|--adjustment=, operands: command}
ionice: {options: -c|--class= -n|--classdata= -p|--pid=, operands: command}
nohup|gnohup|setsid|unbuffer|chronic|ifne|busybox|toybox|coreutils|fakeroot|eatmydata|torsocks|tsocks|noglob|nocorrect|dumb-init|tini|catchsegv|nocache|daemonize|valgrind|firejail|prlimit|setpriv|numactl|dbus-run-session|systemd-inhibit|corepack|shx|cross-env|env-shell|winpty|sfw:
  operands: command
cross-env-shell: {operands: shell}
stdbuf|gstdbuf: {options: -i|--input= -o|--output= -e|--error=, operands: command}
time|gtime: {options: -f|--format= -o|--output=write, operands: command}
watch|viddy: {options: -n|--interval= -q|--equexit= -x|--exec, operands: shell, handler: "wrappers:watch"}
flock: {options: -w|--wait|--timeout= -E|--conflict-exit-code= -c|--command=shell, operands: text command}
chroot: {options: --userspec= --groups=, operands: text remote-command, handler: "wrappers:session"}
unshare|nsenter: {options: -t|--target= -S|--setuid= -G|--setgid=, operands: command}
systemd-run: {options: -u|--unit= -p|--property= -E|--setenv= --uid= --on-active= --on-calendar= --working-directory=cwd, operands: command}
script: {options: -c|--command=shell -O|--log-out=write -T|--log-timing=write -E|--echo=, operands: write command}
strace|ltrace|dtruss: {options: -o|--output=write -e= -p= -s= -u= -E= -P= -a= -I= -b=, operands: command}
perf:
  subcommands:
    stat|record|trace: {options: -e|--event= -o|--output=write -r|--repeat= -F= -p= -C= --call-graph=, operands: command}
caffeinate: {options: -t= -w=, operands: command}
arch: {style: long, options: -arch= -e=, operands: command, output: name}
xcrun: {style: long, options: -sdk= -toolchain= -f|-find, inert: -find, operands: command}
sandbox-exec: {options: -f= -p= -n= -D=, operands: command}
xvfb-run: {options: -n|--server-num= -s|--server-args= -e|--error-file= -f|--auth-file= -w|--wait=, operands: command}
proxychains|proxychains4: {options: -f=, operands: command}
sshpass: {options: -p= -f= -d= -P=, operands: command}
retry: {options: -t|--times= -d|--delay= -u|--until=, operands: command}
wsl: {options: -d|--distribution= -u|--user= --cd=cwd, operands: command}
ssh-agent: {options: -a= -t= -E= -P=, operands: command, output: setup}
at|batch: {options: -f= -q= -t= -l -r -d -c, inert: -l -r -d -c, handler: "wrappers:at"}
tmux: {style: ordered, options: -L= -S= -f= -T= -c=shell, handler: "terminals:tmux"}
screen: {style: ordered, options: -S= -p= -c= -e= -h= -t= -T= -s= -Logfile=write -X -ls -list -wipe -r -x, handler: "terminals:screen"}
hyperfine:
  options: >-
    -w|--warmup= -r|--runs= -m|--min-runs= -M|--max-runs= -s|--setup=shell -p|--prepare=shell -c|--cleanup=shell
    --conclude=shell --reference=shell -n|--command-name= -S|--shell= -L|--parameter-list== -P|--parameter-scan===
    -u|--time-unit= --style= --input=read --output= --export-json=write --export-csv=write --export-markdown=write
  handler: wrappers:each_operand
concurrently|conc:
  options: -n|--names= -c|--prefix-colors= -p|--prefix= -s|--success= -m|--max-processes= --restart-tries= --hide=
  handler: wrappers:each_operand
entr: {options: -s|--shell, operands: command, handler: "wrappers:shell_if_asked"}
watchexec:
  options: -w|--watch= -e|--exts= -i|--ignore= -f|--filter= -s|--signal= -d|--debounce= -E|--env= --shell= --workdir=cwd
  operands: shell
  handler: wrappers:watch
nodemon: {options: -x|--exec= -w|--watch= -e|--ext= -i|--ignore= -d|--delay= --config= --env-file=envfile, handler: "wrappers:nodemon"}
chokidar|chokidar-cli: {options: -c|--command=shell -i|--ignore=, operands: text}

# Environments and secret managers.
dotenv|dotenv-cli|env-cmd|dotenvx|godotenv:
  options: -e|-f|--file|--env-file=envfile -v= -p|--print= -c=? -o|--override
  operands: command
  handler: wrappers:dotenv
  subcommands:
    run: {operands: command, handler: "wrappers:dotenv"}
    get|list|keypair: {operands: text, output: secret}
direnv:
  operands: text
  subcommands:
    exec: {operands: text command}
    hook|export: {operands: text, output: setup}
nix-shell: {options: --run|--command=shell -I= -A|--attr= --arg== --argstr==, operands: text}
nix: {options: -c|--command, handler: "wrappers:nix"}
devbox|flox|devenv:
  subcommands:
    run|shell|activate: {options: -c|--config= --env-file=envfile, operands: command, output: setup}
    shellenv: {output: setup}
pyenv|rbenv|nodenv|goenv|jenv|asdf|plenv:
  operands: text
  subcommands:
    exec: {operands: command}
    init|virtualenv-init: {output: setup}
fnm|volta:
  subcommands:
    exec|run: {options: --using= --node= --npm= --yarn=, operands: command}
    env: {output: setup}
nvm: {subcommands: {exec: {operands: text command}}}
rustup: {subcommands: {run: {operands: text command}}}
opam: {subcommands: {exec: {options: --switch=, operands: command}, env: {output: setup}}}
starship|zoxide|atuin|fzf|oh-my-posh|dircolors|gdircolors|keychain|lesspipe|path_helper|luarocks|docker-machine|register-python-argcomplete:
  {operands: text, output: setup}
rtk:
  operands: command
  subcommands:
    proxy|err|test|summary: {operands: command}
    read|smart|json|log: {options: -l|--level= -m|--max-lines=, operands: read}
op:
  options: --account= --vault= --format=
  operands: text
  subcommands:
    run: {options: --env-file=envfile, operands: command}
    read: {options: -o|--out-file=write, operands: text, handler: "credentials:unless_saved"}
    inject: {options: -i|--in-file=read -o|--out-file=write, handler: "credentials:unless_saved"}
    signin: {output: setup}
    item: {subcommands: {get: {options: --reveal|--otp --fields=, operands: text, handler: "credentials:if_revealed"}}}
    document: {subcommands: {create: {operands: read}}}
doppler:
  options: -p|--project= -c|--config= -t|--token= --scope=
  subcommands:
    run: {options: --command=shell --mount= --fallback=, operands: command}
    secrets:
      options: --only-names|--hide
      handler: credentials:unless_hidden
      subcommands: {set|delete|notes: {operands: text}, upload: {operands: read}}
infisical:
  options: -e|--env= --path= --projectId= --token=
  subcommands:
    run: {options: -c|--command=shell, operands: command}
    export: {output: secret}
    secrets: {output: secret, subcommands: {set|delete|folders: {operands: text}}}
aws-vault:
  subcommands:
    exec: {options: -d|--duration= --region= -t|--mfa-token= --prompt=, operands: text command, handler: "wrappers:aws_vault"}
    export: {output: secret}
chamber: {subcommands: {exec: {operands: text command}, read|export|env: {output: secret}}}
envchain: {operands: text command}
sops:
  options: -d|--decrypt|--reveal -i|--in-place|--hide --output=write --extract= --input-type= --output-type= --age= --config=
  handler: credentials:if_revealed
  subcommands:
    decrypt: {handler: "credentials:unless_hidden"}
    exec-env|exec-file: {operands: text shell}

# Other machines.
ssh|autossh|mosh|dbclient:
  options: -i= -p= -l= -o= -F= -J= -L= -R= -D= -W= -b= -B= -c= -e= -E= -I= -m= -O= -Q= -S= -w= -G -V
  inert: -G -V
  operands: text remote-shell
  handler: wrappers:session
vagrant: {subcommands: {ssh: {options: -c|--command=remote-shell, operands: text}}}
multipass|lxc|incus: {subcommands: {exec: {operands: text remote-command}}}
adb: {options: -s=, subcommands: {shell: {operands: remote-shell}, push: {operands: read-tree... text}}}
ansible:
  options: -a|--args= -m|--module-name= -i|--inventory= -u|--user= -e|--extra-vars= --private-key|--key-file= -C|--check
  inert: --check
  handler: wrappers:ansible
ansible-playbook: {options: -i|--inventory= --private-key|--key-file= --vault-password-file= -e|--extra-vars=guess}
ansible-vault: {options: --vault-password-file=, subcommands: {view: {output: secret}}}
