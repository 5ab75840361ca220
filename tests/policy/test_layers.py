"""Layers, trust and users' rules, seen through the verdict."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from pai_guard.actions import Context
from pai_guard.errors import ConfigError
from pai_guard.machine.facts import Machine
from pai_guard.policy import layers, trust

FILE = "damage-control-rules.yaml"
RESET = "git reset --hard"


def machine(workspace, cwd=None):
    return Machine(Context(str(cwd or workspace.project), workspace.env))


def user_rules(workspace, text):
    workspace.write({workspace.home / ".pi" / FILE: text})


def pin(workspace):
    here = machine(workspace)
    trust.pin(here.home, layers.origins(here), layers.load_rules(here).loosenings)


def test_all_layers_count_from_a_subfolder(workspace):
    user_rules(workspace, "commands: [{run: one}]")
    names = {f".pi/{FILE}": "two", FILE: "three", f"src/{FILE}": "four"}
    workspace.write({file: f"commands: [{{run: {name}}}]" for file, name in names.items()})
    verdict = workspace.judge(f"one; two; three; four; {RESET}", cwd=workspace.project / "src")
    expected = {"custom.one", "custom.two", "custom.three", "custom.four", "git.reset-hard"}
    assert {finding.rule for finding in verdict.findings} == expected


def test_without_git_a_file_is_found_from_a_subfolder(workspace):
    folder = workspace.home / "plain"
    workspace.write({folder / FILE: "zeroAccessPaths: [keys/]", folder / "keys/a": ""})
    assert workspace.judge("cat a", cwd=folder / "keys").level == "block"


def test_an_edit_counts_at_once_though_size_and_time_stay(workspace):
    for name in ("aaa", "bbb", "aaa"):
        workspace.write({FILE: f"commands: [{{run: {name}}}]"})
        os.utime(workspace.project / FILE, (0, 0))
        assert workspace.judge("aaa; bbb").rule == f"custom.{name}"
    (workspace.project / FILE).unlink()
    assert workspace.judge("aaa; bbb").level == "allow"


def test_threads_share_the_rules(workspace):
    workspace.write({FILE: "zeroAccessPaths: ['*.x']"})

    def matches(number):
        return layers.load_rules(machine(workspace)).paths.match("zeroAccess", f"/{number}/a.x", False).root

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(matches, range(300))) == [f"/{number}/a.x" for number in range(300)]


LOOSENINGS = [
    ("levels: {git.reset-hard: off}", RESET, "allow"),
    ("levels: {git: confirm}", RESET, "confirm"),
    ("allow: [git  reset '--hard']", RESET, "allow"),
    ("zeroAccessPaths: ['!.env']", "cat .env", "allow"),
    ("disposablePaths: [data/]", "rm -rf data", "allow"),
]


@pytest.mark.parametrize(("text", "command", "level"), LOOSENINGS)
def test_a_user_may_loosen(workspace, text, command, level):
    user_rules(workspace, text)
    assert workspace.judge(command).level == level


@pytest.mark.parametrize(("text", "command", "level"), LOOSENINGS)
def test_a_project_loosens_only_once_trusted(workspace, text, command, level):
    workspace.write({FILE: text})
    verdict = workspace.judge(command)
    assert verdict.level == "block"
    assert "pai-guard trust" in verdict.notices[0]
    pin(workspace)
    verdict = workspace.judge(command)
    assert (verdict.level, verdict.notices) == (level, ())


def test_trust_survives_a_tightening_and_covers_no_new_loosening(workspace):
    workspace.write({FILE: f"allow: [{RESET}]"})
    pin(workspace)
    workspace.write({FILE: f"readOnlyPaths: [docs/]\nallow: [rm -rf src, {RESET}]"})
    assert [workspace.judge(command).level for command in (RESET, "rm -rf src")] == ["allow", "block"]


@pytest.mark.parametrize(
    ("text", "narrowing", "command"),
    [
        ("zeroAccessPaths: ['!*.pem'%s]", ", server.pem", "cat certs/server.pem"),
        ("levels: {git: off%s}", ", git.reset-hard: block", RESET),
    ],
)
def test_removing_what_narrowed_a_loosening_needs_trust(workspace, text, narrowing, command):
    workspace.write({FILE: text % narrowing})
    pin(workspace)
    assert workspace.judge(command).level == "block"
    workspace.write({FILE: text % ""})
    assert workspace.judge(command).level == "block"


def test_trust_covers_worktrees_but_no_clone_and_no_nested_file(workspace):
    workspace.write({FILE: f"allow: [{RESET}]"})
    workspace.git("add", FILE)
    workspace.git("commit", "-m", "rules")
    pin(workspace)
    tree, clone = workspace.home / "tree", workspace.home / "clone"
    workspace.git("worktree", "add", tree)
    workspace.git("clone", ".", clone)
    assert workspace.judge(RESET, cwd=tree).level == "allow"
    assert workspace.judge(RESET, cwd=clone).level == "block"
    workspace.write({tree / FILE: "allow: [rm -rf src]", f"src/{FILE}": "levels: {git: off}"})
    assert workspace.judge("rm -rf src", cwd=tree).level == "block"
    assert workspace.judge("git stash clear", cwd=workspace.project / "src").level == "block"


def test_a_damaged_trust_file_trusts_nothing_and_says_so(workspace):
    workspace.write({FILE: f"allow: [{RESET}]", trust.trust_file(str(workspace.home)): "{"})
    verdict = workspace.judge(RESET)
    assert verdict.level == "block"
    assert "damaged" in verdict.notices[0]


def test_a_project_tightens_without_trust(workspace):
    user_rules(workspace, "levels: {git: off}")
    workspace.write({FILE: "levels: {git.reset-hard: confirm}\ndisposablePaths: ['!dist/']"})
    levels = [workspace.judge(command).level for command in (RESET, "rm -rf dist", "rm -rf build")]
    assert levels == ["confirm", "block", "allow"]


def test_an_empty_disposable_list_blocks_every_recursive_delete(workspace):
    workspace.write({FILE: "disposablePaths: []"})
    assert not layers.load_rules(machine(workspace)).paths.has_disposable
    assert {workspace.judge(f"rm -rf {path}").level for path in ("dist", "/tmp/x", "~/.cache/x")} == {"block"}


def test_a_rule_cannot_replace_another(workspace):
    workspace.write({FILE: "commands: [{id: git.reset-hard, run: other, verdict: confirm}]"})
    assert [workspace.judge(command).level for command in (RESET, "other")] == ["block", "confirm"]


def test_settings_loosen_in_their_own_direction(workspace):
    user_rules(workspace, "sandbox: true\nprotectedBranches: [main]")
    text = (
        "mode: observe\nsandbox: false\nphaseGate: true\nserver: false\ncommitExceptions: [a]\nprotectedBranches: [b]"
    )
    workspace.write({FILE: text})
    expected = {"mode": "enforce", "sandbox": True, "phaseGate": True, "server": False, "commitExceptions": ()}
    expected |= {"protectedBranches": ("main", "b"), "recoverable": False}
    assert layers.load_rules(machine(workspace)).settings.items() >= expected.items()
    expected |= {"mode": "observe", "sandbox": False, "commitExceptions": ("a",)}
    committed = layers.load_trusted(machine(workspace), {str(workspace.project / FILE): text})
    assert committed.settings.items() >= expected.items()


@pytest.mark.parametrize(
    ("text", "message"),
    [("levels: {git.reset-hrd: off}", "Did you mean 'git.reset-hard'"), ("levels: {guard: off}", "cannot be lowered")],
)
def test_a_bad_level_is_an_error(workspace, text, message):
    user_rules(workspace, f"\n{text}")
    with pytest.raises(ConfigError, match=f"{FILE}:2: .*{message}"):
        workspace.judge("ls")


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo, lambda path: os.symlink("missing", path)])
def test_a_rule_file_that_is_no_file_is_an_error(workspace, make):
    make(workspace.project / FILE)
    with pytest.raises(ConfigError, match="cannot be read"):
        workspace.judge("ls")
