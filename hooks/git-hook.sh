#!/bin/sh
# Installed by pai-guard, hook format 1. `pai-guard uninstall git` takes it out.
python=@PYTHON@
launcher=@LAUNCHER@
chained="${0%/*}/@HOOK@.chained"
input=
[ @CHECK@ = push ] && input=$(cat)

with_input() {
    if [ -n "$input" ]; then printf '%s\n' "$input" | "$@"; else "$@"; fi
}

guard() {
    if [ -x "$python" ] && [ -f "$launcher" ]; then
        with_input "$python" -I -S "$launcher" @CHECK@ "$@"
    elif command -v pai-guard >/dev/null; then
        with_input pai-guard git-hook @CHECK@ -- "$@"
    else
        echo "pai-guard is no longer installed, so this @CHECK@ is refused. Install it again, or delete $0." >&2
        return 1
    fi
}

# Hook managers find their work by $0, so a shell script is run under the name that it had, unless it looks for
# its own file.
earlier_hook() {
    shebang=
    grep -qE 'BASH_SOURCE|readlink|realpath' "$chained" || read -r shebang <"$chained"
    case $shebang in
    '#!'*[/\ ]sh | '#!'*[/\ ][bd]ash) with_input ${shebang#??} -c '. "${0%/*}/@HOOK@.chained"' "${0%.legacy}" "$@" ;;
    *) with_input "$chained" "$@" ;;
    esac
}

# An earlier commit hook may stage files, so the guard looks last. An earlier push hook may upload, so it looks first.
if [ ! -x "$chained" ]; then
    guard "$@"
elif [ @CHECK@ = push ]; then
    guard "$@" && earlier_hook "$@"
else
    earlier_hook "$@" && guard "$@"
fi
