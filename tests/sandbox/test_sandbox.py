"""Real bubblewrap. The programs here reach only for files of the test's own throwaway home."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
import zipfile

import pytest
from resident.conftest import copy_guard, guard_of

from pai_guard.actions import Context
from pai_guard.enforce.sandbox import command as sandbox_command
from pai_guard.errors import GuardError
from pai_guard.locations import state_folder

TRIAL = ["bwrap", "--unshare-user", "--ro-bind", "/", "/", "true"]
needs_bubblewrap = pytest.mark.skipif(
    not shutil.which("bwrap") or subprocess.run(TRIAL, capture_output=True).returncode != 0,
    reason="needs bubblewrap and user namespaces",
)
# The attempts come as data, so that the guard's own reading of the command plays no part.
ATTEMPTS = """
import json, os, socket, sys
def write(path): open(path, "a").write("x")
def read(path): open(path).read()
def connect(path): os.chdir(os.path.dirname(path)); socket.socket(socket.AF_UNIX).connect(os.path.basename(path))
def attempt(code):
    try: return eval(code, globals() | {"home": os.environ["HOME"]}) or True
    except OSError: return False
print(json.dumps({code: attempt(code) for code in json.load(sys.stdin)}))
"""


def inside(workspace, script, **options):
    done = workspace.run("pai-guard", "exec", "--sandbox", "-c", script, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def assert_attempts(workspace, fail=(), succeed=(), **options):
    workspace.write({"attempts.py": ATTEMPTS})
    script = f"{sys.executable} {workspace.project}/attempts.py"
    results = json.loads(inside(workspace, script, stdin=json.dumps([*fail, *succeed]), **options))
    assert results == dict.fromkeys(fail, False) | dict.fromkeys(succeed, True)


def user_rules(workspace, text):
    workspace.write({workspace.home / ".pi/damage-control-rules.yaml": text})


@needs_bubblewrap
def test_a_program_that_computes_the_name_cannot_read_env(workspace):
    workspace.write({"peek.py": "import sys\nprint(open(sys.stdin.read()[::-1]).read())\n"})
    plain = workspace.run("pai-guard-bash", "-c", "python3 peek.py", stdin="vne.")
    assert "dummy" in plain.stdout
    user_rules(workspace, "sandbox: true")
    boxed = workspace.run("pai-guard-bash", "-c", "python3 peek.py", stdin="vne.")
    assert (boxed.returncode, boxed.stdout, "PermissionError" in boxed.stderr) == (1, "", True)


@needs_bubblewrap
def test_secrets_cannot_be_read_by_any_name(workspace):
    user_rules(workspace, "zeroAccessPaths: [vault/, '~/Documents/*.txt']")
    files = ("vault/a", "../other/.env", "../../Documents/pin.txt", "deep/real", "node_modules/a/test.pem")
    workspace.write(dict.fromkeys(files, "secret"))
    (workspace.project / ".env.local").symlink_to("deep/real")
    secrets = [
        ".env",
        "settings.txt",
        "certs/server.pem",
        "../../.ssh/id_ed25519",
        "../../.aws/credentials",
        *files[:4],
    ]
    assert_attempts(
        workspace,
        fail=[
            *(f"read({path!r})" for path in secrets),
            f"read('/proc/{os.getpid()}/root' + os.getcwd() + '/.env')",
            "os.link('.env', 'copy')",
            "os.rename('.env', 'copy')",
            "os.unlink('.env')",
            "write('.env')",
            "os.chmod('vault', 0o700)",
        ],
        succeed=[f"read({path!r})" for path in (".env.example", "../../.ssh/id_ed25519.pub", files[4])],
    )


@needs_bubblewrap
def test_writes_stay_in_the_project_the_temp_folder_and_caches(workspace, tmp_path):
    workspace.write({"../shared/a": "", "../other/a": "", "../../.cache/fixed/a": ""})
    user_rules(workspace, "readOnlyPaths: [docs/, '*.sql']\nsandboxWritable: [~/code/shared, '!~/.cache/fixed']")
    shut = ("docs/new", "db/report.sql", "papers/thesis.md", "../other/a", "../../.bashrc", "../../.cache/fixed/a")
    free = ("src/app.py", "db/new.txt", "../shared/a", "../../.cache/new", str(tmp_path / "new"), "/dev/null")
    assert_attempts(workspace, *([f"write({path!r})" for path in paths] for paths in (shut, free)))


@needs_bubblewrap
def test_a_protected_files_parents_cannot_be_renamed(workspace):
    user_rules(workspace, "readOnlyPaths: [./conf/prod/db.yaml]\nzeroAccessPaths: [./keys/live/token]")
    workspace.write({"conf/prod/db.yaml": "", "conf/prod/other": "", "keys/live/token": ""})
    folders = ("conf", "conf/prod", "keys", "keys/live", "certs", ".git", str(workspace.project), str(workspace.home))
    assert_attempts(
        workspace,
        fail=[f"os.rename({folder!r}, {folder + '2'!r})" for folder in folders],
        succeed=["os.rename('conf/prod/other', 'src/other')", "os.rename('notes', 'keys/notes')"],
    )


@needs_bubblewrap
def test_rule_files_and_hook_settings_cannot_be_changed_or_added(workspace):
    existing = ["damage-control-rules.yaml", ".pi/damage-control-rules.yaml", ".gemini/settings.json"]
    workspace.write(dict.fromkeys([*existing, ".codex/notes.md", ".pi/plans/one.md"], "{}"))
    assert_attempts(
        workspace,
        fail=[
            *(f"write({path!r})" for path in (*existing, ".codex/hooks.json", ".claude/settings.local.json")),
            *(f"os.rename({path!r}, 'moved')" for path in (*existing, ".pi", ".gemini", ".codex", ".claude")),
        ],
        succeed=["write('.codex/notes.md')", "write('.pi/plans/two.md')", "os.path.isdir('.claude')"],
        env={"CLAUDECODE": "1"},
    )


@needs_bubblewrap
def test_the_state_folder_is_hidden_with_its_sockets(workspace, monkeypatch):
    state = state_folder(str(workspace.home))
    os.makedirs(state)
    monkeypatch.chdir(state)
    with socket.socket(socket.AF_UNIX) as hidden, socket.create_server(("127.0.0.1", 0)) as network:
        hidden.bind("test.sock")
        hidden.listen()
        assert_attempts(
            workspace,
            fail=[f"{verb}('{state}/{name}')" for verb, name in (("read", "journal.jsonl"), ("write", "new"))]
            + [f"connect('{state}/test.sock')"],
            succeed=[f"socket.create_connection({network.getsockname()}).close()"],
        )


@needs_bubblewrap
@pytest.mark.parametrize("in_worktree", [False, True])
def test_git_commits(workspace, in_worktree):
    folder = workspace.project.with_name("side") if in_worktree else workspace.project
    workspace.git("worktree", "add", "../side", "feature")
    inside(workspace, "echo new > new.txt && git add -A && git commit -qm boxed && git gc -q", cwd=folder)
    assert workspace.git("log", "-1", "--format=%an %s", cwd=folder) == "Test boxed\n"
    assert workspace.git("status", "--short", cwd=folder) == ""


@needs_bubblewrap
def test_git_takes_tracked_secrets_for_unchanged(workspace):
    user_rules(workspace, "zeroAccessPaths: [vault/]")
    workspace.write({"tests/fixture.key": "key", "vault/a": "a"})
    for name in ("tests/fixture.key", "vault/a"):
        os.utime(workspace.project / name, (time.time() - 60,) * 2)
    workspace.git("add", "tests", "vault")
    workspace.git("commit", "-m", "fixtures")
    assert_attempts(workspace, fail=["read('tests/fixture.key')"])
    inside(workspace, "git commit -qam boxed")
    assert workspace.git("show", "--name-only", "--format=") == "src/app.py\n"


@needs_bubblewrap
def test_pytest_and_pip_work(workspace):
    workspace.write({"tests/test_app.py": "def test_it(tmp_path):\n    assert (tmp_path / 'a').write_text('a')\n"})
    with zipfile.ZipFile(workspace.project / "tiny-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny.py", "print('tiny')")
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1\n")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    assert "1 passed" in inside(workspace, "python3 -m pytest -q --basetemp=build/tmp tests")
    inside(workspace, "python3 -m venv venv")
    assert inside(workspace, "venv/bin/pip install -q --no-index tiny*.whl && venv/bin/python -m tiny") == "tiny\n"


@needs_bubblewrap
@pytest.mark.skipif(not shutil.which("npm"), reason="needs npm")
def test_npm_test_works(workspace):
    workspace.write({"a.test.js": "require('node:test')('it', () => {})", "../../.npmrc": "fund=false"})
    assert "pass 1" in inside(workspace, "npm test --no-update-notifier")


@needs_bubblewrap
def test_streams_status_and_nesting(workspace):
    user_rules(workspace, "sandbox: true")
    script = "cat <(cat); echo err > /dev/stderr; pai-guard-bash -c 'echo nested'; exit 7"
    done = workspace.run("pai-guard-bash", "-c", script, stdin="in\n")
    assert (done.returncode, done.stdout, done.stderr) == (7, "in\nnested\n", "err\n")
    assert workspace.run("pai-guard", "exec", "--", "no-such-program").returncode == 127


@needs_bubblewrap
def test_undo_and_trash_work_with_the_sandbox_on(workspace):
    user_rules(workspace, "sandbox: true")
    buried = workspace.run("pai-guard-bash", "-c", "true && pai-guard trash notes")
    assert (buried.returncode, "a command of its own" in buried.stderr) == (2, True)
    for command in ("pai-guard trash 'notes'", "rm src/app.py"):
        assert workspace.run("pai-guard-bash", "-c", command).returncode == 0
    assert not (workspace.project / "notes").exists()
    for _ in range(2):
        assert workspace.run("pai-guard-bash", "-c", "pai-guard undo").returncode == 0
    assert (workspace.project / "notes/plan.md").read_text() == "untracked\n"
    assert "a day of work" in (workspace.project / "src/app.py").read_text()


@needs_bubblewrap
def test_the_resident_process_saves_and_sandboxes_but_is_out_of_reach(tmp_path):
    with guard_of(copy_guard(tmp_path)) as guard:
        workspace = guard.workspace
        guard.start()
        user_rules(workspace, "sandbox: true")
        (path,) = (path for path in (guard.state / "run").iterdir() if path.is_socket())
        assert_attempts(workspace, fail=[f"connect('{path}')"], env=guard.env)
        assert guard.hook("rm notes/plan.md; test -f .env") == ""
        assert guard.bash("-c", "rm notes/plan.md; test -f .env").returncode == 1
        assert len(guard.cli("undo", "--list").stdout.splitlines()) == 1
        assert guard.bash("-c", "pai-guard undo").returncode == 0
        assert (workspace.project / "notes/plan.md").read_text() == "untracked\n"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it says that it needs Linux")
@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "apt install bubblewrap"),
        ({"bin/bwrap": "#!/bin/sh\necho denied >&2; exit 1"}, r"cannot start here \(denied"),
    ],
)
def test_it_refuses_where_there_is_no_sandbox(workspace, monkeypatch, files, message):
    workspace.write(files)
    monkeypatch.setattr(sandbox_command, "_USUAL_FOLDERS", [str(workspace.project / "bin")])
    context = Context(str(workspace.project), workspace.env)
    monkeypatch.setenv("PATH", "/nowhere")
    with pytest.raises(GuardError, match=message):
        sandbox_command.sandboxed("true", [], "true", context)
