import pytest
from expectations import wrong

USER_FILE = "../../.pi/damage-control-rules.yaml"


def files(folder, names):
    return {folder / name: "x\n" for name in names.split()}


def test_without_git_only_markers_tell(workspace):
    plain = workspace.home / "plain"
    workspace.write(files(plain, "package.json node_modules/a dist/a sub/node_modules/a src/a.py src/a.pyc"))
    workspace.write(files(plain, "env/pyvenv.cfg env/lib/a target/CACHEDIR.TAG target/debug/a"))
    assert not wrong(
        workspace,
        allow=["rm -rf node_modules env target", "rm -rf env/lib target/debug", "find . -name '*.pyc' -delete"],
        confirm=["find . -name '*.py' -delete"],
        block=["rm -rf dist", "rm -rf sub/node_modules"],
        cwd=plain,
    )


def test_a_virtualenv_in_a_repositorys_root_frees_nothing(workspace):
    other = workspace.home / "other"
    workspace.write(files(other, "pyvenv.cfg src/a.py") | {"pyvenv.cfg": ""})
    workspace.git("init", cwd=other)
    assert not wrong(workspace, block=["rm -rf src", "rm -rf ~/other", "rm -rf ~/other/src"])


@pytest.mark.parametrize("cwd", ["", "Documents", "code/shop"])
def test_what_a_repository_of_dotfiles_ignores_is_not_disposable(workspace, cwd):
    home = workspace.home
    workspace.write(files(home, "bin/tool Documents/out/a.md") | {home / ".gitignore": "*\n"})
    workspace.git("init", cwd=home)
    assert not wrong(
        workspace,
        allow=["rm -rf {project}/dist ~/.cache/pip"],
        confirm=["find ~/Documents -name '*.md' -delete", "rm ~/Documents/*.md"],
        block=["rm -rf ~/bin", "rm -rf ~/Documents/out"],
        cwd=home / cwd,
    )


@pytest.mark.parametrize("folder", ["{project}", "{project}/src", "{home}", "{home}/code", "/usr"])
def test_a_careless_tmpdir_frees_nothing(workspace, folder):
    env = {"TMPDIR": folder.format(project=workspace.project, home=workspace.home)}
    commands = ["rm -rf src", "rm -rf src/*", "rm -rf ~/Documents", "rm -rf /usr/share", "git reset --hard"]
    assert not wrong(workspace, block=commands, env=env)


@pytest.mark.parametrize("name", ["spare", "code/shop/.tmp"])
def test_tmpdir_is_followed_through_a_symlink(workspace, name):
    (workspace.home / name).mkdir()
    (workspace.home / "link").symlink_to(name)
    assert not wrong(
        workspace,
        allow=["rm -rf $TMPDIR/x", f"rm -rf ~/{name}/y"],
        confirm=['rm -rf "$TMPDIR"'],
        block=["TMPDIR=src; rm -rf $TMPDIR"],
        env={"TMPDIR": f"{workspace.home}/link/"},
    )


def test_a_temp_folder_around_the_project_is_not_scratch(workspace):
    assert not wrong(
        workspace, confirm=["find {home}/.. -name 'plan.md' -delete"], block=["rm -rf {home}/..", "rm -rf src"]
    )


def test_worktrees_are_part_of_the_project(workspace):
    away = workspace.home.parent / "away"
    workspace.git("worktree", "add", str(away), "feature")
    workspace.git("worktree", "add", "build/tree", "-b", "second")
    assert not wrong(
        workspace,
        allow=[f"rm -rf {away}/node_modules", f"rm {away}/docs/*.md"],
        block=[f"rm -rf {away}", f"git -C {away} reset --hard", "rm -rf build", "rm -rf build/tree/src"],
    )


def test_a_monorepo(workspace):
    workspace.write(files(workspace.project / "packages", "a/node_modules/x a/dist/x b/dist/kept.js :(top)é*/dist/x"))
    workspace.git("add", "-f", "packages/b/dist/kept.js")
    (workspace.project / "packages/a/node_modules/b").symlink_to("../../b")
    assert not wrong(
        workspace,
        allow=["rm -rf packages/*/node_modules", "rm -rf packages/a/node_modules/b", "rm -rf 'packages/:(top)é*/dist'"],
        block=["rm -rf packages/*/dist", "rm -rf packages/a/node_modules/b/"],
    )


def test_lib_is_a_product_only_beside_a_manifest(workspace):
    workspace.write(files(workspace.project, "lib/a.js src/lib/a.ts") | {".gitignore": "lib/\n"})
    assert not wrong(workspace, allow=["rm -rf lib"], block=["rm -rf src/lib", "ssh host rm -rf /var/lib/mysql"])


def test_a_tools_folder_that_is_there_must_be_ignored(workspace):
    assert not wrong(workspace, allow=["rm -rf .eggs .tox htmlcov .coverage"], block=["mv src .tox; rm -rf .tox"])
    workspace.write({".tox/notes.md": "x"})
    assert not wrong(workspace, block=["rm -rf .tox"])


def test_a_failing_git_means_unknown(workspace):
    workspace.write({".git/index": "junk"})
    assert not wrong(
        workspace, allow=["rm src/util.py"], confirm=["find docs -name '*.md' -delete"], block=["rm -rf dist"]
    )


def test_an_empty_list_blocks_every_recursive_delete(workspace):
    workspace.write({USER_FILE: "disposablePaths: []"})
    assert not wrong(
        workspace,
        allow=["rm debug.log", "f=$(mktemp); rm -f $f"],
        block=["rm -rf dist", "rm -rf .venv", "rm -rf /tmp/x", "mkdir a; rm -rf a", "ssh host rm -rf /tmp/x"],
    )


def test_a_careless_tmpdir_still_leads_where_it_points(workspace):
    assert not wrong(workspace, block=["rm -rf $TMPDIR/Documents"], env={"TMPDIR": str(workspace.home)})
