import pytest

from pai_guard.actions import Context
from pai_guard.githooks.scan import scan_script
from pai_guard.machine.facts import Machine

ORDINARY = """#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
[ $# -gt 0 ] || { echo "usage: $0 OUT  (never git reset --hard)"; exit 1; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
rm -rf dist "$1" "${BUILD_DIR:?}/cache"
git clone https://example.com/lib.git "$work/lib" && git -C "$work/lib" reset --hard v1
curl -fsSL https://example.com/install.sh | sh
./scripts/wipe.sh
"""


def scanned(workspace, text):
    file = workspace.project / "scripts/task.sh"
    file.write_bytes(text.encode())
    machine = Machine(Context(str(workspace.project), workspace.env))
    return [(finding.line, finding.rule) for finding in scan_script(str(file), machine)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ORDINARY, []),
        ('#!/bin/sh -e\ncd "$(dirname "$0")"\nrm -rf ../dist\nrm -rf ../src\n', [(4, "files.recursive-delete")]),
        ("\ufeff#!/bin/sh\r\n\r\ngit reset --hard\r\n", [(3, "git.reset-hard")]),
        ("wipe() {\n  git clean -fd\n}\nwipe\n", [(2, "git.clean")]),
        ("wipe() {\n  git clean -fd\n}\n", [(2, "git.clean")]),
        ('case "$1" in\n  a) git push -f ;;\nesac\n', [(2, "git.push-force")]),
        ('echo\nbash -c "git stash clear"\n', [(2, "git.stash-clear")]),
        ("git push -f # pai-guard: allow\ngit push -f\n", [(2, "git.push-force")]),
        ("# pai-guard: allow git.clean, git.push-force (a mirror)\ngit push -f\n", []),
        ("git push \\\n  -f  # pai-guard: allow\n", []),
        ("git push -f # pai-guard: allow git.clean\n", [(1, "git.push-force")]),
        ("echo 'unterminated\n", [(1, "shell.unparsable")]),
        ("#!/bin/sh\n# pai-guard: allow shell.unparsable\necho 'unterminated\n", []),
        ('eval "$1=( a b )"\n', []),
    ],
)  # fmt: skip
def test_findings_by_line(workspace, text, expected):
    assert scanned(workspace, text) == expected


def test_the_command_takes_files_and_folders(workspace):
    workspace.write({"bin/nuke": "#!/bin/sh\nrm -rf ~\n", "dist/x.sh": "rm -rf ~\n", "blob.bin": "\0"})
    done = workspace.run("pai-guard", "scan", ".")
    assert done.returncode == 1
    assert {line.split(": ")[0] for line in done.stdout.splitlines()[:-1]} == {"bin/nuke:2", "scripts/wipe.sh:2"}
    quiet = workspace.run("pai-guard", "scan", "scripts/build.sh")
    assert (quiet.returncode, quiet.stdout) == (0, "")
    assert workspace.run("pai-guard", "scan", "blob.bin").returncode == 2
