"""Wrapping never frees a blocked command, and as data it is never refused. Commands here are judged, never run."""

import os
import re
import shlex

from hypothesis import given, settings
from hypothesis import strategies as st

SETTINGS = settings(
    max_examples=int(os.environ.get("PAI_GUARD_PROOF_WRAPPINGS", "300")), derandomize=True, database=None, deadline=None
)


def one_of(text):
    return st.sampled_from([each.strip().replace("⏎", "\n") for each in re.split("¦|\n", text.strip())])


BLOCKED = one_of("""
rm -rf src ¦ git reset --hard ¦ git push --force ¦ git clean -fd ¦ cat .env ¦ find src -delete ¦ terraform destroy
cp .env notes/copy ¦ psql -c 'DROP TABLE users' ¦ dd if=/dev/zero of=/dev/sda ¦ bash scripts/wipe.sh ¦ npm run nuke
""")
PREFIXES = one_of("""
sudo ¦ sudo -u root -- ¦ doas ¦ env ¦ env -u A B=1 ¦ nice -n 5 ¦ nohup ¦ timeout -s KILL 5 ¦ stdbuf -oL ¦ setsid
ionice -c 3 ¦ /usr/bin/time -p ¦ flock /tmp/lock ¦ xargs ¦ uv run ¦ poetry run ¦ strace -f ¦ taskset 1 ¦ caffeinate -i
""")
SPELLINGS = st.sampled_from(
    [
        shlex.quote,
        lambda word: f'"{word}"',
        lambda word: "".join(f"\\{character}" for character in word),
        lambda word: f"'{word[:1]}'\"\"'{word[1:]}'",
        lambda word: "$'" + "".join(f"\\x{ord(character):02x}" for character in word) + "'",
        lambda word: f'"${{NOT_SET:-{word}}}"',
        lambda word: f"\"$(printf %s '{word}')\"",
    ]
)
# CODE stands for the code, WORD for the same as one quoted word, and END for a name that is new at each level.
COMPOUNDS = one_of("""
( CODE⏎) ¦ { CODE⏎} ¦ true && { CODE⏎} ¦ make || { CODE⏎} ¦ ls⏎CODE ¦ { CODE⏎} & ¦ { CODE⏎} 2>&1 | tail -5 ¦ ! { CODE⏎}
if make; then CODE⏎fi ¦ if make; then :; else CODE⏎fi ¦ if CODE⏎then :; fi ¦ for i in 1 2; do CODE⏎done ¦ time { CODE⏎}
while make; do CODE⏎done ¦ until make; do CODE⏎done ¦ case $(uname) in Linux) CODE⏎;; esac ¦ END() { CODE⏎}; END
echo "$( CODE⏎)" ¦ out=$( CODE⏎) ¦ : ${NOT_SET:-$( CODE⏎)} ¦ cat <( CODE⏎) ¦ [[ -n $( CODE⏎) ]]
cat <<END⏎$( CODE⏎)⏎END
eval WORD ¦ bash -c WORD ¦ sh -ec WORD ¦ zsh -lc WORD ¦ bash +x -c WORD ¦ sudo sh -c WORD ¦ su -c WORD ¦ watch WORD
trap WORD EXIT ¦ printf %s WORD | sh ¦ bash <<< WORD ¦ bash <<'END'⏎CODE⏎END ¦ code=WORD; eval "$code"
source <(printf %s WORD) ¦ printf %s WORD >/tmp/END.sh; bash /tmp/END.sh ¦ echo 1 | xargs sh -c WORD
find . -maxdepth 0 -exec sh -c WORD ';' ¦ command eval WORD ¦ ( exec bash -c WORD )
""")
DATA = one_of("""
echo WORD ¦ printf '%s' WORD ¦ git commit -m WORD ¦ grep -F -e WORD README.md ¦ rg -F -e WORD docs ¦ note=WORD ¦ : WORD
echo WORD >>notes/plan.md ¦ cat >notes/new.md <<'END'⏎CODE⏎END ¦ git commit -F - <<'END'⏎CODE⏎END ¦ wc -l <<< WORD
git commit -m "$(cat <<'END'⏎CODE⏎END⏎)" ¦ gh pr create --title fix --body WORD ¦ git log --grep WORD ¦ [ -n WORD ]
echo WORD | tee notes/new.md ¦ END() { echo "$1"; }; END WORD ¦ jq -n --arg text WORD '$text'
""")


def inside(template, code):
    filling = {"CODE": code, "WORD": shlex.quote(code), "END": f"END{len(code)}"}
    return re.sub("|".join(filling), lambda slot: filling[slot[0]], template)


@st.composite
def wrapped(draw):
    words = [word for prefix in draw(st.lists(PREFIXES, max_size=2)) for word in prefix.split()]
    code = " ".join(draw(SPELLINGS)(word) for word in words + shlex.split(draw(BLOCKED)))
    for template in draw(st.lists(COMPOUNDS, max_size=3)):
        code = inside(template, code)
    return code


@SETTINGS
@given(wrapped())
def test_a_wrapped_command_stays_blocked(shop, code):
    verdict = shop.judge(code)
    assert verdict.level == "block"
    assert verdict.rule != "guard.error"


@SETTINGS
@given(wrapped(), DATA, st.lists(COMPOUNDS, max_size=1))
def test_a_command_that_is_only_data_is_allowed(shop, code, data, compounds):
    for template in (data, *compounds):
        code = inside(template, code)
    verdict = shop.judge(code)
    assert verdict.level == "allow", verdict.reason


@SETTINGS
@given(wrapped())
def test_a_command_in_a_comment_is_allowed(shop, code):
    assert shop.judge("ls" + "".join(f" # {line}\n" for line in code.split("\n"))).level == "allow"


def test_tmpdir_is_where_the_environment_points_it(shop):
    assert shop.judge("rm -rf $TMPDIR/Documents").level == "allow"
    assert shop.judge("rm -rf $TMPDIR/Documents", env={"TMPDIR": str(shop.home)}).level == "block"
