import pytest

from pai_guard.effects.inline.script import verbs_by_name
from pai_guard.effects.inline.verbs import VERBS
from pai_guard.verdict import Level

FOLDERS_OWN_VERBS = {"evaluate", "each", "filter", "then", "member"}


@pytest.mark.parametrize("language", ["python", "javascript", "perl", "ruby", "php"])
def test_tables_use_only_verbs_that_exist(language):
    assert set(verbs_by_name(language).values()) <= VERBS.keys() | FOLDERS_OWN_VERBS


@pytest.mark.parametrize(
    "code",
    [
        "s = 'ab'\n" + "s = s + s\n" * 200,
        "s = [1]\n" + "s.extend(s)\n" * 200,
        "s = []\ns.append(s)\nprint(s)\n",
        "def f(): f()\nf()\n",
        "def f0(): pass\n" + "".join(f"def f{n + 1}(): f{n}(); f{n}()\n" for n in range(40)) + "f40()\n",
        "a = 'x x x x x x x x x x'.split()\n[0" + " for b in a" * 12 + "]\n",
        "s = 'a'" + " + 'a'" * 300 + "\n",
    ],
    ids=["text", "list", "cycle", "recursion", "calls", "loops", "sum"],
)
def test_code_that_explodes_does_not_hide_what_follows(shop, code):
    command = f"python3 - <<'P'\nimport shutil\n{code}shutil.rmtree('FOLDER')\nP"
    assert shop.judge(command.replace("FOLDER", "src")).level is Level.BLOCK
    assert shop.judge(command.replace("FOLDER", "dist")).level is Level.ALLOW


def test_code_may_read_a_file_of_any_size(workspace):
    workspace.write({"data/rows.csv": "a,b\n" * 2_000_000})
    assert workspace.judge("""python3 -c "print(len(open('data/rows.csv').read()))" """).level is Level.ALLOW
