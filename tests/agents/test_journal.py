import json

import pytest
from agents.rig.hooks import reply_to_command

from pai_guard.enforce import journal
from pai_guard.enforce.masking import masked

SECRET = "s3cr3tValue0123456789"


@pytest.mark.parametrize(
    "text",
    [
        "export API_TOKEN=X",
        "PGPASSWORD='two X' psql",
        'DB_PASS="X" make',
        "SECRET_KEY_BASE=X rails s",
        "tool --password X",
        "tool --api-key=X",
        "aws configure set aws_secret_access_key X",
        "npm config set //registry.example/:_authToken=X",
        "curl -H 'Authorization: Basic X' host",
        'curl -H "X-Api-Key: X" host',
        "curl -H 'Cookie: a=b; sid=X' host",
        "curl -su admin:X host",
        """curl -d '{"password": "X"}' host""",
        'curl -d "{\\"client_secret\\":\\"X\\"}" host',
        "curl 'https://host/a?access_token=X&b=1'",
        "psql postgres://app:p@X@db/shop",
        "git clone https://X@host/a.git",
        "mysql -uroot -pX shop",
        "docker login -u me -p X",
        "redis-cli -a X ping",
        "gh secret set DEPLOY --body X",
        "psql -c \"ALTER USER a PASSWORD 'X'\"",
        "echo ghp_X",
        "echo X | docker login -u me --password-stdin",
        "echo 'X' | sudo -S ls",
        "DB_PASSWORD_PROD=X make",
        "TOKEN=$'X' make",
        "TOKEN=a\\ X make",
        "PASSWORD='a'\"X\" make",
        "KEY=X make",
        "curl -u X: host",
        "curl -b 'sid=X' host",
        "curl 'https://host/a?key=X'",
        "psql postgres://app:a/X@db/shop",
        "openssl enc -k X",
        "unzip -P X a.zip",
        "doppler secrets set STRIPE_KEY X",
        "password  = X",
        "api_key: str = 'X'",
        "os.environ['API_KEY'] = 'X'",
        "'password' => 'X'",
        'token := "X"',
        "<password>X</password>",
        "echo sk-ant-X",
        "cat <<E\n-----BEGIN RSA PRIVATE KEY-----\nX\n-----END RSA PRIVATE KEY-----\nE",
    ],
)
def test_secrets_are_masked(text):
    result = masked(text.replace("X-Api", "x-Api").replace("X", SECRET))
    assert SECRET not in result and "***" in result


@pytest.mark.parametrize(
    "text",
    [
        "git checkout 4f2a9c1d8e7b6a5f4e3d2c1b0a9f8e7d6c5b4a39",
        'curl -H "Authorization: Bearer $TOKEN" https://host:8080/a@b',
        "TOKEN=$(gh auth token) make",
        "git log --author=me && mkdir -p a && grep -rn password src",
        "docker login --password-stdin host",
        'echo "$TOKEN" | docker login --password-stdin host',
        "sorted(rows, key=len)",
        "pytest tests/test_token.py::test_refresh",
    ],
)
def test_other_text_stays(text):
    assert masked(text) == text


def test_the_value_of_a_secret_variable_is_masked_before_the_cut():
    assert masked(f"echo {SECRET} and more", {"DEPLOY_TOKEN": SECRET}, limit=12) == "echo *** an…"


def test_log_filters_and_sums_up(workspace):
    calls = [("pi", "echo \x1b]0;x\x07"), ("pi", "git reset --hard"), ("codex", "git reset --hard"), ("codex", "ls")]
    for agent, command in calls:
        reply_to_command(workspace, agent, command)

    def log(*options):
        return workspace.run("pai-guard", "log", *options).stdout

    def calls_in(*options):
        return [(entry["agent"], entry["command"]) for entry in map(json.loads, log("--json", *options).splitlines())]

    assert calls_in("--since", "1h", "--here") == calls
    assert calls_in("--rule", "git", "--agent", "pi") == calls[1:2]
    assert calls_in("--verdict", "allow", "-n", "1") == calls[3:]
    assert "\x1b" not in log() and "echo \\x1b]0;x\\x07" in log()
    assert log("--summary").split()[:4] == ["2", "git.reset-hard", "2", "refused"]


def test_the_journal_is_bounded_and_private(workspace, monkeypatch):
    monkeypatch.setattr(journal, "FILE_BYTES", 2000)
    for number in range(50):
        reply_to_command(workspace, "pi", f"echo {number}")
    kept = [entry["command"] for entry in journal.newest_first(str(workspace.home))]
    assert 5 < len(kept) < 25 and kept == [f"echo {49 - age}" for age in range(len(kept))]
    folder = workspace.home / ".local/state/pai-guard"
    assert not any(path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir()))


def test_a_journal_that_cannot_be_written_changes_no_decision(workspace):
    workspace.write({workspace.home / ".local/state": "in the way"})
    assert [reply_to_command(workspace, "pi", command)[0] for command in ("ls", "rm -rf src")] == [None, "deny"]
    assert "Cannot write" in workspace.run("pai-guard", "doctor", "pi").stdout
