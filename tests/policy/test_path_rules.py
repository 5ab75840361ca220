import subprocess

import pytest

from pai_guard.policy.pathpattern import PathEntry, Places
from pai_guard.policy.paths import PathRules

ROOT = "/h/build/shop"
PLACES = Places("/h", ROOT, (ROOT, "/w/dist/tree"), ("/t1", "/t2"))


def rules(*texts, builtin=(), places=PLACES, folds=False, loosens=False, folder=""):
    entries = [PathEntry(text, "pack:1", True, False) for text in builtin]
    entries += [PathEntry(text, "user:1", False, loosens, folder) for text in texts]
    return PathRules({"disposable": entries}, places, lambda path: folds)


def root(paths, path, is_folder=False):
    match = paths.match("disposable", path, is_folder)
    return match and match.root


@pytest.mark.parametrize(
    ("patterns", "path", "matched"),
    [
        (".env", "/x/y/.env", "/x/y/.env"),
        (".env", "/x/process.env", None),
        ("/.env", f"{ROOT}/api/.env", f"{ROOT}/api/.env"),
        ("/bin/", "/bin/ls", "/bin"),
        ("/bin/", f"{ROOT}/bin/run", None),
        (f"{ROOT}/", f"{ROOT}/a", ROOT),
        ("/", "/a", "/"),
        ("*.pem", "/x/a\nb.pem", "/x/a\nb.pem"),
        ("*.pem", "/x/a.pem.txt", None),
        ("~/.ssh/", "/h/.ssh/a/b", "/h/.ssh"),
        ("~/.ssh/", "/h/.sshx/a", None),
        ("$HOME/a/*.json", "/h/a/b.json", "/h/a/b.json"),
        ("~/a/*.json", "/h/a/b/c.json", None),
        ("~/a/**/c", "/h/a/b/b/c", "/h/a/b/b/c"),
        ("~/a/**", "/h/a/b", "/h/a/b"),
        ("$TMPDIR/", "/t2/a", "/t2"),
        ("./out/", "/w/dist/tree/out/a", "/w/dist/tree/out"),
        ("./out/", f"{ROOT}/src/out/a", None),
        ("db/keys", "/x/db/keys", "/x/db/keys"),
        ("db/keys", "/x/mydb/keys", None),
        ("out/", "/x/out", None),
        ("out/", "/x/out/y/out/z", "/x/out"),
        ("build/", f"{ROOT}/src/a", None),
        ("build/", f"{ROOT}/build/a", f"{ROOT}/build"),
        ("b*d", f"{ROOT}/bad", f"{ROOT}/bad"),
        ("dist/", "/w/dist/tree/a", None),
        ("~/.ssh/ !*.pub", "/h/.ssh/a.pub", None),
        ("*.pem !fixtures/", "/x/fixtures/a.pem", None),
        ("!fixtures/ *.pem", "/x/fixtures/a.pem", "/x/fixtures/a.pem"),
        ("*.pem", "/x/A.PEM", None),
        pytest.param("*.pem", "/a" * 5000 + ".pem", "/a" * 5000 + ".pem", id="deep"),
    ],
)
def test_matching(patterns, path, matched):
    assert root(rules(*patterns.split()), path) == matched


def test_wildcards_mean_what_they_mean_to_git(tmp_path):
    patterns = ["a?c", "[a-c]x", "[!a]y", "*mid*", r"\*s", "**/d/*.j", "e*/", "**/f/**/g"]
    names = ["abc", "ac", "bx", "dx", "ay", "by", "amidb", "*s", "as", "d/k.j", "d/z/k.j", "ee/k", "ee", "f/1/2/g"]
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    (tmp_path / ".gitignore").write_text("\n".join(patterns))
    ignored = subprocess.run(["git", "check-ignore", *names], cwd=tmp_path, capture_output=True, text=True).stdout
    assert [name for name in names if root(rules(*patterns), f"{ROOT}/{name}")] == ignored.split()


def test_case_is_ignored_where_the_volume_ignores_it():
    paths = rules("~/.ssh/", "*.Pem", "caf\u00e9", folds=True)
    assert root(paths, "/H/.SSH/key") == "/H/.SSH"
    assert root(paths, "/x/A.PEM") == "/x/A.PEM"
    assert root(paths, "/x/CAFE\u0301") == "/x/CAFE\u0301"
    assert paths.may_match("disposable", "A.PEM")


def test_a_users_match_comes_first():
    matches = rules("*.pem", builtin=["~/a/"]).matches("disposable", "/h/a/b.pem", False)
    assert [(match.builtin, match.absolute) for match in matches] == [(False, False), (True, True)]


def test_a_projects_loosening_stays_in_the_project():
    paths = rules("data/", loosens=True, folder=ROOT)
    assert root(paths, "/w/dist/tree/data", True)
    assert not root(paths, "/h/other/data", True)


def test_a_file_above_the_project_protects_the_folders_between():
    assert root(rules("shop/", folder="/h/build"), f"{ROOT}/a") == ROOT


def test_a_link_carries_a_protection_but_no_loosening(tmp_path):
    (tmp_path / "link").symlink_to("real")
    places = PLACES._replace(home=str(tmp_path))
    assert root(rules("~/link/", places=places), f"{tmp_path}/real/a")
    assert not root(rules("~/link/", places=places, loosens=True), f"{tmp_path}/real/a")


def test_help_for_walks():
    paths = rules("~/.ssh/", "~/a/*.json", "!~/b", ".env", "*.pem")
    assert paths.anchors("disposable") == ["/h/.ssh", "/h/a"]
    assert [name for name in (".env", "a.pem", "b.json", "c.py") if not paths.may_match("disposable", name)] == ["c.py"]
