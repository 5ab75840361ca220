# Each verb of pai_guard/effects/inline, with the calls that mean it. docs/inline-code.md explains the names.
read: read_file slurp File.Slurp.read_file
write: write_file File.Slurp.write_file
open-perl: open
empty: truncate
make-folder: mkdir make_path mkpath
change-mode: chmod
delete-each: unlink
delete-each-tree: rmtree remove_tree File.Path.rmtree File.Path.remove_tree
move: rename move File.Copy.move
copy: copy File.Copy.copy
change-folder: chdir
glob: glob
temporary: tempdir
system: system exec
shell-captured: readpipe
evaluate: eval
print: print say printf
fetch: decode_base64 get MIME.Base64.decode_base64
environment: "@$ENV"
argv: "@@ARGV @$ARGV"
keys: keys
join: join
format: sprintf
