# Compressors and archivers.
gzip|pigz|bzip2|pbzip2|xz|lzma|lzip|compress:
  options: &compress >-
    -c|--stdout|--to-stdout -d|--decompress|--uncompress -k|--keep -r|--recursive -l|--list|-t|--test -S|--suffix= -T|--threads=
    -p= -o|--output=write --rm
  handler: tools:compress
gunzip|unpigz|bunzip2|unxz|unlzma|uncompress: {options: *compress, handler: "tools:compress"}
zstd|unzstd|lz4|brotli: {options: *compress, handler: "tools:compress"}
zcat|gzcat|bzcat|xzcat|zstdcat|lz4cat|zless|zmore: {operands: read, output: filter}
unzip: {options: -d= -P= -p -c -l|-t|-v|-Z -o, handler: "tools:unzip"}
7z|7za|7zz|7zr|rar: {style: literal, handler: "tools:seven_zip"}

# Viewers and filters.
less|more|most|pg|view: {options: -p|--pattern= -x= -P= -o=write, operands: read, output: filter}
bat|batcat|glow|mdcat|pygmentize|highlight: {options: -l|--language= -r|--line-range= --style= --theme= -H=, operands: read, output: filter}
nl: {options: -b|--body-numbering= -n= -s= -v= -w= -i=, operands: read, output: filter}
tac|rev|strings|od|hexdump|hd|hexyl|fold|fmt|expand|unexpand|column|paste|pr|join|comm|look|colrm|col|pv|ts|tsort|csvlook|csvcut:
  {operands: read, output: filter}
iconv: {options: -f|--from-code= -t|--to-code= -o|--output=write, operands: read, output: filter}
shuf|gshuf: {options: -n= -i= -o|--output=write, operands: read, output: filter}
split|csplit: {options: -l= -b= -n= -a= -C= -f=, operands: read text}
uudecode: {operands: read, output: fetched}
envsubst: {handler: "tools:envsubst"}
pbcopy|xclip|xsel|wl-copy: {style: long, options: -selection=, operands: read, output: none}
diff|colordiff|sdiff|diff3|delta|difft|icdiff|vimdiff:
  options: -q|--brief -r|--recursive -N|--new-file -x|--exclude= -X|--exclude-from= -I|--ignore-matching-lines= -U= -C= -W= -L|--label=
  handler: tools:diff
cmp: {options: -l|--verbose|-b|--print-bytes -i= -n=, handler: "tools:cmp"}

# These show a file's name, size, kind or digest, and none of its text.
md5sum|md5|sha1sum|sha224sum|sha256sum|sha384sum|sha512sum|shasum|b2sum|b3sum|cksum|sum|xxhsum: {operands: text}
stat|gstat|file|du|gdu|dust|ncdu|exa|eza|lsd|namei|pathchk|locate|mdfind|mdls|man|tldr|cloc|tokei|scc|inotifywait|fswatch|expr|bc|tput|cal|yes:
  {operands: text}
tree: {options: -o=write -I= -P= -L=, operands: text}
mkfifo: {options: -m|--mode=, operands: create}
fallocate: {options: -l|--length= -o|--offset=, operands: append}

# Compilers, test runners and linters: their patterns are not paths.
gcc|cc|g++|c++|clang|clang++|rustc|swiftc|ld: {options: -o=write -I= -L= -D= -l= -x= -include=read}
pytest|py.test:
  options: -k= -m= -p= -o= -W= -r= -n= --deselect= --ignore= --ignore-glob= --envfile=envfile --junitxml|--junit-xml=write --basetemp=delete-tree
unittest|tox|nox|ctest|rspec|phpunit|gotestsum|golangci-lint|staticcheck: {operands: text}
jest|vitest|mocha|playwright|cypress|ava:
  {options: -t|--testNamePattern= -g|--grep= -f|--fgrep= --testPathPattern= --exclude= --ignore= --env-file=envfile, operands: text}
ruff|black|isort|flake8|mypy|pylint|pyright|bandit|codespell|shellcheck|tsc:
  {options: --exclude= --extend-exclude= -x= --skip= --ignore= --select= --config= --ignore-paths=}
uvicorn|gunicorn|hypercorn|daphne|http-server|serve|next|webpack|live-server:
  options: &server >-
    --env-file=envfile --ssl-keyfile|--keyfile|-K|--key|--ssl-key|--experimental-https-key= --reload-include= --reload-exclude=
    --ssl-certfile|--certfile|-C|--cert|--ssl-cert|--experimental-https-cert=
vite: {options: *server, subcommands: {build: {options: --outDir= --emptyOutDir, handler: "builders:vite_build"}}}
act: {options: --env-file=envfile --secret-file=envfile -s|--secret=}
foreman|honcho: {options: -e|--env=envfile -f|--procfile=, subcommands: {run: {operands: command}}}
cmake: {style: literal, handler: "builders:cmake"}
gio: {subcommands: {trash: {handler: "files:trash"}, remove: {operands: delete}}}
