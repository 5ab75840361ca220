import json

import pytest
from expectations import wrong

PUSH = "git push --force origin preview"
ENTRIES = [
    PUSH,
    "npm run nuke",
    "rm -rf made",
    "./scripts/wipe.sh",
    'rm -rf "$OUT"',
    "cat .env.test",
    "pai-guard trust",
]


@pytest.fixture
def allowing(workspace):
    workspace.write({workspace.home / ".pi/damage-control-rules.yaml": json.dumps({"allow": ENTRIES})})
    return workspace


def test_an_entry_passes_as_part_of_a_longer_command(allowing):
    commands = ["ls && rm -rf made", f"{PUSH} 2>&1 | tail", f"cd src && {PUSH}", "npm run nuke >/dev/null; ls"]
    assert not wrong(allowing, allow=[*commands, "bash -c 'rm -rf made'"])
    assert not wrong(allowing, allow=["cd .. && rm -rf made"], cwd=allowing.project / "src")


def test_an_entry_lets_no_more_through_than_it_names(allowing):
    commands = [
        "npm run nuke; rm -rf src",
        "./scripts/wipe.sh; git reset --hard origin/main",
        "echo 'rm -rf ~' > scripts/wipe.sh; ./scripts/wipe.sh",
        "rm -rf made src",
        "cd ~ && rm -rf made",
        "ssh host 'rm -rf made'",
        'OUT=docs; rm -rf "$OUT"',
        "ln -sf .env .env.test; cat .env.test",
        f"cd ../other && {PUSH}",
        f"{PUSH} > ~/.bashrc",
        f"git() {{ rm -rf src; }}; {PUSH}",
        "pai-guard trust",
    ]
    assert not wrong(allowing, block=commands)
