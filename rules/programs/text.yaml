cat|gcat: {handler: "filters:cat"}
tee: {handler: "filters:tee", style: prefixes, options: -a|--append}
head|ghead: {handler: "filters:head_or_tail", style: prefixes, options: -n|--lines= -c|--bytes=}
tail|gtail: {handler: "filters:head_or_tail", style: prefixes, options: -n|--lines= -c|--bytes= -s= --pid=}
sort|gsort:
  handler: filters:sort
  style: prefixes
  options: -o|--output=write -k|--key= -t|--field-separator= -T|--temporary-directory= -S|--buffer-size= -r|--reverse -u|--unique
  operands: read
uniq: {handler: "filters:uniq", options: -f|--skip-fields= -s|--skip-chars= -w|--check-chars=, operands: read write}
cut|gcut: {handler: "filters:cut", style: prefixes, options: -d|--delimiter= -f|--fields= -c|--characters= -b|--bytes=, operands: read}
tr|gtr: {handler: "filters:tr", options: -d|--delete}
wc: {operands: text, output: name}
base64|base32|basenc:
  handler: filters:decode
  style: prefixes
  options: -d|-D|--decode -w|--wrap= -b|--break= -i|--input=read -o|--output=write
  operands: read
xxd: {handler: "filters:decode", style: long, options: -d|-r|-rp|-revert -c= -g= -l= -s= -o=, operands: read write}
grep|ggrep|egrep|fgrep|rgrep|zgrep|ugrep:
  handler: search:grep
  style: prefixes
  options: >-
    -e|--regexp= -f|--file=read -r|-R|--recursive|--dereference-recursive -d|--directories= -D|--devices=
    -E|--extended-regexp -F|--fixed-strings -P|--perl-regexp -i|-y|--ignore-case -v|--invert-match -w|--word-regexp
    -x|--line-regexp -o|--only-matching -q|--quiet|--silent -l|--files-with-matches -L|--files-without-match -c|--count
    -A|--after-context= -B|--before-context= -C|--context= -m|--max-count= --include= --exclude= --exclude-dir=
    --exclude-from= --color|--colour=? --binary-files= --label= -z|--null-data -Z|--null -h|--no-filename
rg|ag|ack:
  handler: search:ripgrep
  options: >-
    -e|--regexp= -f|--file=read -F|-Q|--fixed-strings|--literal -i|-S|--ignore-case|--smart-case -v|--invert-match
    -w|--word-regexp -x|--line-regexp -o|--only-matching -q|--quiet -l|--files-with-matches -L|--follow
    --files-without-match -c|--count|--count-matches --files --type-list -A|--after-context= -B|--before-context=
    -C|--context= -m|--max-count= -g|--glob|--iglob= -t|--type= -T|--type-not= --type-add= -.|--hidden
    --no-ignore|--no-ignore-vcs -u|--unrestricted -r|--replace= -d|--max-depth= -M|--max-columns= -j|--threads=
    --color= --colors= --sort= --sortr= -E|--encoding= --max-filesize= --ignore-file= --pre= --engine= -0|--null
    -U|--multiline --passthru -G= --ignore= --ignore-dir=
