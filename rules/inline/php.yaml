# Each verb of pai_guard/effects/inline, with the calls that mean it. docs/inline-code.md explains the names.
read: file_get_contents readfile parse_ini_file stream_get_contents
read-lines: file
write: file_put_contents
append-file: fwrite fputs
open: fopen
make-folder: mkdir
change-mode: chmod
delete: unlink
move: rename
copy: copy
change-folder: chdir
glob: glob
temp-root: sys_get_temp_dir
shell: system passthru
shell-captured: exec shell_exec popen proc_open
evaluate: eval
print: echo print print_r var_dump
fetch: base64_decode curl_exec
sql: .exec .query mysqli_query pg_query
cwd: getcwd
environment: "@$_ENV @$_SERVER"
variable: getenv
argv: "@$argv"
each: array_map
