"""The hooks of `pai-guard install git`, under real commits and pushes."""

import pytest

RULES = """\
readOnlyPaths: [db/, "*.lock", package-lock.json, "*.yaml"]
noDeletePaths: [README.md, docs/]
"""


@pytest.fixture
def guarded(workspace, remote):
    workspace.write({"damage-control-rules.yaml": RULES, "uv.lock": "1\n", "package-lock.json": "1\n"})
    workspace.git("add", "-A")
    workspace.git("commit", "-m", "rules")
    workspace.git("push", "origin", "main")
    assert workspace.run("pai-guard", "install", "git", "--project").returncode == 0
    return workspace


def commit(workspace, files, *options, cwd=None):
    workspace.write(files)
    workspace.git("add", "-f", "--", *map(str, files), cwd=cwd)
    return workspace.run("git", "commit", "-m", "change", *options, cwd=cwd)


def assert_refused(done, text):
    assert done.returncode and text in done.stderr + done.stdout, done


def assert_passed(done):
    assert done.returncode == 0, done


def test_commits_that_are_refused(guarded):
    for name, text in {
        ".env": "adds .env, a secret",
        "a b/\x1b[2J\n-é.pem": "adds a b/\\x1b[2J\\n-é.pem",
        "db/drop.sql": "changes db/drop.sql, which is read-only",
    }.items():
        assert_refused(commit(guarded, {name: "x\n"}), text)
        guarded.git("reset", "-q")
    assert_refused(guarded.run("git", "commit", "-am", "from another index"), "db/drop.sql")
    guarded.git("mv", "docs/guide.md", "guide.md")
    guarded.git("rm", "README.md")
    done = guarded.run("git", "commit", "-m", "remove")
    assert_refused(done, "deletes or renames docs/guide.md")
    assert_refused(done, "deletes or renames README.md")


def test_ordinary_commits_pass(guarded):
    files = ("uv.lock", "package-lock.json", "db/new.sql", ".env.example", "README.md", ".github/x.yml")
    assert_passed(commit(guarded, dict.fromkeys(files, "2\n") | {"damage-control-rules.yaml": RULES + "# more\n"}))
    assert_passed(commit(guarded, {".env": "A=1\n"}, "--no-verify"))
    guarded.git("rm", "--cached", ".env")
    (guarded.project / "src/.env").symlink_to("../.env")
    guarded.git("add", "-f", "src/.env")
    assert_passed(guarded.run("git", "commit", "-m", "untrack the secret"))


def test_a_first_commit(workspace):
    folder = workspace.home / "new"
    workspace.git("init", str(folder))
    assert_passed(workspace.run("pai-guard", "install", "git", "--project", cwd=folder))
    assert_refused(commit(workspace, {folder / "id_rsa": "x"}, cwd=folder), "adds id_rsa")
    workspace.git("rm", "--cached", "id_rsa", cwd=folder)
    assert_passed(commit(workspace, {folder / "a.txt": "x"}, cwd=folder))


@pytest.mark.parametrize("exception", ["commitExceptions: [tests/keys/]", "zeroAccessPaths: ['!tests/keys/*.pem']"])
def test_an_exception_counts_once_it_is_committed(guarded, exception):
    rules, key = {"damage-control-rules.yaml": f"{RULES}{exception}\n"}, {"tests/keys/a.pem": "x"}
    assert_refused(commit(guarded, rules | key), "tests/keys/a.pem")
    assert_passed(commit(guarded, rules, "damage-control-rules.yaml"))
    assert_passed(commit(guarded, key))
    assert_passed(guarded.run("git", "push", "origin", "main"))
    assert_refused(commit(guarded, {"tests/b.pem": "x"}), "tests/b.pem")


def test_a_merge_answers_only_for_its_own_changes(guarded):
    guarded.git("switch", "-c", "topic")
    commit(guarded, {"db/drop.sql": "theirs\n"}, "--no-verify")
    guarded.git("switch", "main")
    guarded.git("merge", "--no-ff", "--no-commit", "topic")
    assert_refused(commit(guarded, {".env": "x"}), "adds .env")
    guarded.git("rm", "--cached", ".env")
    assert_passed(guarded.run("git", "commit", "-m", "merge"))


def test_the_quick_way_loads_no_rules_and_follows_their_changes(guarded, settle):
    settle()
    assert_passed(commit(guarded, {"a.txt": "1"}))
    guarded.write({"b.txt": "1", ".gitattributes": "", "src/environment.py": ""})
    guarded.git("add", ".")
    done = guarded.run("python", "-X", "importtime", "-m", "pai_guard.githooks", "commit")
    assert done.returncode == 0 and not any(name in done.stderr for name in ("yaml", "click", "policy", "subprocess"))
    for name in ("x/.env.prod", "db/drop.sql", "k.pem"):
        assert_refused(commit(guarded, {name: "x"}), name)
        guarded.git("reset", "-q")
    guarded.write({guarded.home / ".pi/damage-control-rules.yaml": "zeroAccessPaths: [b.txt]\n"})
    assert_refused(commit(guarded, {"b.txt": "1"}), "adds b.txt")


def test_a_broken_rule_file_refuses(guarded):
    assert_refused(commit(guarded, {"damage-control-rules.yaml": "readOnlyPath: [a]\n"}), "rules.yaml:1")


def test_pushes_to_protected_branches(guarded):
    assert_passed(guarded.run("git", "push", "origin", "main:topic", "main:release/1"))
    guarded.git("commit", "--amend", "-m", "reworded")
    assert_refused(guarded.run("git", "push", "-f", "origin", "main:topic", "main"), "protected branch main")
    assert_refused(guarded.run("git", "push", "origin", ":main"), "deletes the protected branch main")
    assert_passed(guarded.run("git", "push", "origin", "+main:topic", ":feature"))
    commit(guarded, {"damage-control-rules.yaml": "protectedBranches: ['release/*', '!main']\n"})
    assert_refused(guarded.run("git", "push", "origin", ":release/1"), "release/1")
    assert_passed(guarded.run("git", "push", "-f", "origin", "main"))


def test_the_remote_is_asked_for_an_unusual_default_branch(guarded, remote):
    guarded.git("symbolic-ref", "HEAD", "refs/heads/feature", cwd=remote)
    assert_refused(guarded.run("git", "push", "origin", ":feature"), "deletes the protected branch feature")


def test_a_push_carries_a_secret_that_a_later_commit_removed(guarded):
    commit(guarded, {".env": "A=1\n"}, "--no-verify")
    carrier = guarded.git("rev-parse", "HEAD")[:10]
    guarded.git("rm", "--cached", ".env")
    guarded.git("commit", "-m", "untrack")
    guarded.git("tag", "-am", "one", "v1")
    for target in ("main", "main:new", "v1"):
        assert_refused(guarded.run("git", "push", "origin", target), f"commit {carrier} carries .env")
    guarded.git("push", "--no-verify", "origin", "main")
    assert_passed(guarded.run("git", "push", "origin", "main:new"))


def test_a_secret_added_in_a_merge_commit(guarded):
    guarded.git("switch", "-c", "topic")
    commit(guarded, {"a.txt": "1"})
    guarded.git("switch", "main")
    guarded.git("merge", "--no-ff", "--no-commit", "topic")
    commit(guarded, {".env": "x"}, "--no-verify")
    assert_refused(guarded.run("git", "push", "origin", "main"), "carries .env")


def test_earlier_hooks_are_chained_under_their_own_name_and_put_back(workspace, remote):
    log = workspace.home / "log"
    hooks = {
        ".hooks dir/pre-commit": f"#!/usr/bin/env sh\nbasename \"$0\" >> '{log}'\ntest ! -e veto\n",
        ".hooks dir/pre-push": f"#!/usr/bin/env python\nimport sys\nopen('{log}', 'a').write(sys.argv[1] + input())\n",
    }
    workspace.write(hooks)
    workspace.git("config", "core.hooksPath", ".hooks dir")
    for arguments in ("install git --project --dry-run", *["install git --project"] * 2):
        assert_passed(workspace.run("pai-guard", *arguments.split()))
        assert (workspace.project / ".hooks dir/pre-push.chained").exists() != ("dry" in arguments)
    assert_passed(commit(workspace, {"a.txt": "1"}))
    assert_passed(workspace.run("git", "push", "origin", "main"))
    assert log.read_text().startswith("pre-commit\noriginrefs/heads/main ")
    assert commit(workspace, {"veto": ""}).returncode
    assert_passed(workspace.run("pai-guard", "uninstall", "git"))
    left = (workspace.project / ".hooks dir").iterdir()
    assert {f".hooks dir/{file.name}": file.read_text() for file in left} == hooks


def test_worktrees_share_the_hooks(guarded):
    tree = guarded.project.parent / "linked"
    guarded.git("worktree", "add", str(tree))
    assert_refused(commit(guarded, {tree / "db/drop.sql": "x"}, cwd=tree), "read-only")
    assert_passed(guarded.run("pai-guard", "uninstall", "git", cwd=tree))
    assert_passed(commit(guarded, {".env": "x"}))


def test_doctor_probes_the_hooks_as_installed(guarded):
    hook = guarded.project / ".git/hooks/pre-commit"
    assert_passed(guarded.run("pai-guard", "doctor", "git"))
    hook.write_text(hook.read_text().replace("input=\n", "exit 0\n"))
    assert_refused(guarded.run("pai-guard", "doctor", "git"), "lets a secret through")
    hook.chmod(0o644)
    assert_refused(guarded.run("pai-guard", "doctor", "git"), "not executable")
    guarded.git("config", "core.hooksPath", "elsewhere")
    assert_refused(guarded.run("pai-guard", "doctor", "git"), "pre-push hook is missing")


def test_a_moved_installation_falls_back_on_path_and_a_missing_one_refuses(guarded):
    hook = guarded.project / ".git/hooks/pre-commit"
    hook.write_text(hook.read_text().replace("python=", "python=/gone"))
    assert_passed(commit(guarded, {"a.txt": "1"}))
    assert_refused(commit(guarded, {".env": "1"}), "adds .env")
    hook.write_text(hook.read_text().replace("command -v pai-guard", "command -v pai-guard-gone"))
    assert_refused(guarded.run("git", "commit", "-m", "x"), "no longer installed")


def test_a_chained_script_that_runs_only_as_the_main_file_still_runs(workspace):
    hook = {".git/hooks/pre-commit": '#!/bin/bash\nif [[ ${BASH_SOURCE[0]} == "$0" ]]; then echo vetoed; exit 1; fi\n'}
    for _ in range(2):
        workspace.write(hook)
        assert_passed(workspace.run("pai-guard", "install", "git", "--project"))
    assert_refused(commit(workspace, {"a.txt": "1"}), "vetoed")
    workspace.write({".git/hooks/pre-commit": "#!/bin/sh\necho another\n"})
    assert_refused(workspace.run("pai-guard", "install", "git", "--project"), "Merge the two")
