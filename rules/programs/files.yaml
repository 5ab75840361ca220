rm|grm: {handler: "files:remove", style: prefixes no-help, options: -r|-R|--recursive -f|--force}
unlink: {operands: delete, output: none}
shred|gshred|srm: {handler: "files:shred", style: prefixes, options: -n|--iterations= -s|--size= -u|--remove=? -r|-R}
rimraf|del-cli|del|premove: {handler: "files:remove_globs", options: --impl= --tmp= --cwd=cwd, inert: --dry-run}
trash|trash-put|trash-cli: {handler: "files:trash"}
rmdir: {operands: text, output: none}
mkdir|gmkdir: {options: -m|--mode=, operands: mkdir, output: none}
mktemp|gmktemp: {handler: "files:mktemp", style: prefixes, options: -d|--directory -p= --tmpdir=? --suffix= -t}
touch: {options: -d|--date= -r|--reference= -t= -A=, operands: create, output: none}
truncate: {handler: "files:truncate", style: prefixes, options: -s|--size= -r|--reference=}
cp|gcp|ditto:
  handler: transfers:copy
  style: prefixes
  options: &transfer >-
    -r|-R|-a|--recursive|--archive -t|--target-directory= -T|--no-target-directory -S|--suffix= -n|--no-clobber
    -s|--symbolic|--symbolic-link -f|--force --update=? --parents
mv|gmv: {handler: "transfers:move", style: prefixes, options: *transfer}
ln|gln: {handler: "transfers:link", style: prefixes, options: *transfer}
link: {handler: "transfers:link"}
install|ginstall:
  handler: transfers:install
  style: prefixes
  options: -d|--directory -t|--target-directory= -T|--no-target-directory -m|--mode= -o|--owner= -g|--group= -S|--suffix=
rename: {handler: "transfers:rename", options: -e= -E=, inert: -n --no-act --dry-run}
chmod|gchmod: {handler: "files:chmod", style: prefixes, options: -R|--recursive --reference=}
chown|chgrp|gchown: {handler: "files:chown", style: prefixes, options: -R|--recursive --reference= --from=}
dd|gdd: {handler: "files:dd"}
find|gfind|bfs: {handler: "find:find", style: no-help}
fd|fdfind:
  handler: fd:fd
  options: >-
    -H|--hidden -I|--no-ignore|--no-ignore-vcs -u|--unrestricted -g|--glob -F|--fixed-strings -p|--full-path
    -e|--extension= -t|--type= -E|--exclude= -d|--max-depth= --min-depth= -S|--size= --changed-within=
    --changed-before= -0|--print0 -c|--color= -j|--threads= --search-path= --base-directory=cwd
ls|gls: {handler: "names:ls", style: prefixes, options: -a|--all -A|--almost-all -d|--directory -I|--ignore= -w|--width=}
basename: {handler: "names:basename", options: -a|--multiple -s|--suffix=}
dirname: {handler: "names:dirname"}
realpath|grealpath|readlink|greadlink: {handler: "names:realpath", options: --relative-to= --relative-base=}
date|gdate: {handler: "names:date", options: -d|--date= -r|--reference= -f= -v=}
seq: {handler: "names:seq", options: -s|--separator= -f|--format=}
tar|gtar|bsdtar:
  handler: archives:tar
  style: prefixes
  options: >-
    -c|--create -x|--extract|--get -t|--list -r|--append -u|--update -f|--file= -C|--directory= -T|--files-from=
    -X|--exclude-from= --exclude= --exclude-vcs --exclude-vcs-ignores --remove-files -O|--to-stdout -b|--blocking-factor=
    -I|--use-compress-program= --strip-components= --transform|--xform= --owner= --group= --mode= --mtime= --sort=
    -k|--keep-old-files|--skip-old-files --to-command=shell --no-recursion -g|--listed-incremental= -H|--format=
zip:
  handler: archives:zip_files
  options: -r|-R|--recurse-paths -m|--move -x|--exclude -i|--include -P|--password= -b= -n= -t= -d|--delete
rsync:
  handler: sync:rsync
  options: >-
    -r|-a|--recursive|--archive -n|--dry-run --list-only -e|--rsh= --exclude= --include= -f|--filter= --exclude-from=
    --include-from= --files-from= --delete|--del|--delete-before|--delete-during|--delete-delay|--delete-after
    --delete-excluded --remove-source-files --ignore-existing -R|--relative -C|--cvs-exclude --port= --chmod= --chown=
    --rsync-path= --password-file= --log-file= --timeout= --bwlimit= --link-dest= --backup-dir= -T|--temp-dir= -B=
  inert: -n --list-only
scp: {handler: "sync:scp", options: -r -i= -P= -o= -F= -c= -l= -S= -J=}
