sed|gsed:
  style: prefixes
  options: >-
    -e|--expression= -f|--file= -i|-I|--in-place=? -n|--quiet|--silent -E|-r|--regexp-extended -l|--line-length=
    --version
  inert: --version
  handler: editors_sed:sed
awk|gawk|mawk|nawk:
  style: ordered
  options: -F|--field-separator= -v|--assign= -f|--file= -e|--source= -i|--include= -l|--load= -W=
  handler: editors_awk:awk
jq|gojq|jaq:
  options: >-
    --arg== --argjson== --slurpfile==read --rawfile==read -f|--from-file -L= --indent= --args --jsonargs -h|--help
  handler: editors:jq
yq|tomlq|xq:
  options: -i|--inplace|--in-place -o|--output-format= -p|--input-format= -I|--indent= --from-file=read --arg== --argjson==
  handler: editors:jq
  subcommands:
    eval|e|eval-all|ea: {handler: "editors:jq"}
sd:
  options: -p|--preview -f|--flags= -n|--max-replacements=
  handler: editors:sd
sponge: {handler: "editors:sponge"}
patch|gpatch:
  options: >-
    -p|--strip= -i|--input= -o|--output=write -d|--directory=cwd -r|--reject-file= -F|--fuzz= -z|--suffix= -B|--prefix=
    -D|--ifdef= -V|--version-control= -C|--dry-run|--check
  inert: --dry-run
  handler: editors:patch
vim|vi|nvim|ex|ed|gvim:
  options: -c|--cmd= -u= -U= -i= -S= -T= --version
  inert: --version
  handler: editors:editor
nano|pico|micro|emacs|hx: {operands: edit, options: --eval= -f|--funcall= -l|--load=}
dos2unix|unix2dos|mac2unix|unix2mac:
  options: -c|--convmode=
  operands: edit
  output: filter

# `--write` is the name by which the handler knows each formatter's option to rewrite files.
gofmt|goimports|gofumpt|golines|shfmt:
  options: -w|--write -r= -i= -local= -ln= -m=
  handler: editors:formatter
prettier:
  options: -w|--write --config= --ignore-path= --parser= --plugin= --log-level= --stdin-filepath=
  handler: editors:formatter
eslint|stylelint|markdownlint|oxlint:
  options: --fix|--write -c|--config= --ext= --rule= --ignore-pattern= --ignore-path= -f|--format= -o|--output-file=write
  handler: editors:formatter
clang-format|autopep8|yapf|swift-format:
  options: -i|--in-place|--write --style= --ignore= --select=
  handler: editors:formatter
biome:
  options: --write|--fix|--apply --config-path= --reporter=
  subcommands:
    check|format|lint: {handler: "editors:formatter"}
