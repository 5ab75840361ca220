"""Real programs change a throwaway tree inside bubblewrap; the guard must have predicted each change."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from workspace import Workspace

from pai_guard.effects.model import BulkDelete, Change, Delete, Discard, Write
from pai_guard.machine.facts import is_within

SANDBOX = ["bwrap", "--unshare-all", "--die-with-parent", "--ro-bind", "/", "/", "--dev", "/dev"]
FILES = ["a", "b", "c d", "-f", "x.log", "d/a", "d/x.log", "d/sub/b", "e/a", "e/only", "e/sub/b", "e/d/a", "e/d/old"]
COMMANDS = r"""
rm a ¦ rm -f -- -f 'c d' ¦ rm -r d ¦ rm d -rf ¦ rm --rec d ¦ rm to-d ¦ rm -rf to-d/ ¦ rm to-d/a ¦ rm d/*.log ¦ unlink a
rm -rf to-d/../b ¦ shred -u a ¦ shred -n 1 a ¦ truncate -s 0 a b ¦ truncate -r d/sub/b a ¦ truncate --size=1 to-a
cp a b ¦ cp a d ¦ cp a b d/ ¦ cp -t d a ¦ cp --target-directory=e a ¦ cp b to-a ¦ cp -r d e ¦ cp -rT d e ¦ cp -r d/. e
cp -a d/* e ¦ cp -n a b ¦ cp --parents d/a e ¦ cp -b a b ¦ cp -S .log -b a x ¦ cp --remove-destination b to-a
cp -sf a b ¦ cp -lf a b ¦ cp /dev/null a ¦ cp -r d new ¦ cp a to-d ¦ cp -r to-d/ new ¦ cp -b b x
mv a b ¦ mv a d ¦ mv d new ¦ mv -t e a b ¦ mv b to-a ¦ mv to-a b ¦ mv -n a b ¦ mv -T a to-d ¦ mv a to-d ¦ mv d/* empty
mv -b a b ¦ mv --backup --suffix=.log a x ¦ mv -T d empty ¦ mv d old && mv b d ¦ mv d old && cp -r e d
ln -sf a b ¦ ln -f a b ¦ ln -sfn e to-d ¦ ln -sf ../b d/a ¦ ln -sf -t d a ¦ ln -sfT a to-d ¦ ln -f b to-a ¦ ln -sf e/a
install a b ¦ install -m 600 a d ¦ install -D a new/deep/a ¦ install -t e a ¦ install b to-a
touch new ¦ mkdir -p new/deep ¦ chmod 600 a ¦ chmod -R go-r d ¦ chmod -w a ¦ chmod +x to-a ¦ chmod --reference=d a
tee a b <x.log ¦ tee -a a <b ¦ dd if=a of=b ¦ dd if=a of=b conv=notrunc ¦ sort -o a b ¦ sort b --output=a ¦ uniq a b
shuf -o a b ¦ split -l 1 a new ¦ echo k >a ¦ echo k >>to-a ¦ : >|a ¦ ls none 2>a ¦ echo k &>a ¦ echo k >&a ¦ exec 3>a
echo k 1<>a ¦ gzip a ¦ gzip -k a ¦ gzip -r d ¦ gzip -c a >b ¦ cd d && rm a ¦ (cd to-d/sub; rm ../a) ¦ env -C d rm a
sed -i s/of/k/ a b ¦ sed -i.log s/of/k/ x ¦ sed -n -e 2p -i a ¦ sed -ni 2p a ¦ sed --in-place=.old 1d a ¦ sed 'w b' a
sed 's/of/k/w b' a ¦ sed -i s/of/k/ to-a ¦ sed -i --follow-symlinks s/of/k/ to-a ¦ sed -Ei 's/(of)/k/' d/* ¦ sed 1d a
tar cf a d ¦ tar -czf new.tgz d ¦ tar xf pack.tar ¦ tar -xf pack.tar -C e ¦ tar xf pack.tar d/a ¦ tar tf pack.tar
tar xf pack.tar --strip-components=1 ¦ tar -xkf pack.tar ¦ tar cf new.tar --remove-files d ¦ tar rf pack.tar b
tar --delete -f pack.tar a ¦ tar -xf pack.tar --wildcards 'd/*' ¦ tar x <pack.tar ¦ cat pack.tar | tar xf -
tar cf - d | tar xf - -C e ¦ tar -C d -cf - . | tar -C e -xf - ¦ tar xf pack.tar --exclude=a ¦ tar xf pack.tar ./a a
find . -name '*.log' -delete ¦ find d -delete ¦ find d e -type f -name a -exec rm {} + ¦ find . -type l -delete
find . -path ./d -prune -o -name a -exec rm {} \; ¦ find e -maxdepth 1 -type f ! -name a -delete
find . -name a -o -name b -delete ¦ find . \( -name a -o -name b \) -delete ¦ find . -name a -print0 | xargs -0 rm
find d -name a -execdir rm {} \; ¦ find d -name b -execdir cp {} ../a \; ¦ find . -name sub -exec rm -r {} +
find -L to-d -name a -delete ¦ find -H to-d -name a -delete ¦ find to-d/ -name a -delete ¦ find . -fprint a
find . -name '*.log' -exec sh -c 'mv "$1" "${1%.log}"' _ {} \; ¦ find . -regex '.*/\(a\|b\)' -delete
find . -name a , -name b -delete ¦ find . -name a -print , -name b -delete ¦ find e -mindepth 2 -type f -delete
find . -depth -name d -prune -o -name a -delete ¦ find . -iname 'X.*' -size -2 -mmin -999 -delete
find . -name a -exec sed -i s/of/k/ {} + ¦ find . -name '*.log' -printf '%p\n'
find -L . -name b -path '*to-d*' -delete ¦ rsync -an --delete d/ e
rsync -I a b ¦ rsync -aI d/ e ¦ rsync -aI d e ¦ rsync -aI --delete d/ e/ ¦ rsync -aI --delete d e
rsync -aI --delete --exclude=only d/ e ¦ rsync -aI --delete-excluded --exclude=sub d/ e ¦ rsync -aI --del empty/ d
rsync -a --remove-source-files d/ new ¦ rsync -aIR d/a e ¦ rsync -aI --delete-after d/. e ¦ rsync -I a b d
rsync -aI --include='*/' --include=b --exclude='*' d/ e ¦ rsync -a --log-file=a d/ new ¦ rsync -I b to-a
git rm -q README.md ¦ git rm -rq docs ¦ git rm -q --cached README.md ¦ git mv README.md new ¦ git mv -f README.md a
git checkout -- src ¦ git restore src/app.py ¦ git restore . ¦ git reset -q --hard ¦ git clean -fdq ¦ git clean -fqx d
git clean -n ¦ git checkout -qf feature ¦ git switch -q --discard-changes feature ¦ git -C src checkout app.py
git show HEAD:README.md >a ¦ git diff --output=a ¦ git archive -o a HEAD ¦ git checkout-index -fa ¦ git status
"""


def has_sandbox():
    return bool(shutil.which("bwrap")) and not subprocess.run([*SANDBOX, "true"], capture_output=True).returncode


pytestmark = pytest.mark.skipif(not has_sandbox(), reason="needs bubblewrap")


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    workspace = Workspace.build(tmp_path_factory.mktemp("tables") / "home")
    workspace.write(dict.fromkeys(FILES, "packed\n"))
    assert workspace.run("tar", "cf", "pack.tar", "a", "d").returncode == 0
    workspace.write({name: f"text of {name}\n" for name in [*FILES, "x"]})
    (workspace.project / "empty").mkdir()
    (workspace.project / "to-a").symlink_to("a")
    (workspace.project / "to-d").symlink_to("d")
    return workspace


def snapshot(home):
    files = {}
    for folder, folders, names in os.walk(home):
        folders[:] = [name for name in folders if name != ".git"]
        for path in (Path(folder, name) for name in names + folders):
            if path.is_symlink() or path.is_file():
                files[str(path)] = os.readlink(path) if path.is_symlink() else (path.read_bytes(), path.stat().st_mode)
    return files


def predicted_changes(verdict):
    """Each path that may lose its content or mode, and whether all under it may too."""
    for effect in (step.effect for step in verdict.steps):
        match effect:
            case Write(path, change, recursive) if change not in (Change.FOLDER, Change.CREATE):
                yield from ((each, recursive) for each in (path, effect.named) if each)
            case Delete(path, recursive):
                yield path, recursive
            case BulkDelete(_, paths):
                yield from ((path, False) for path in paths)
            case Discard(repository, files):
                yield from ((os.path.join(repository, path).rstrip("/"), True) for path in files())


@pytest.mark.parametrize("command", [each.strip() for each in COMMANDS.strip().replace("\n", "¦").split("¦")])
def test_every_file_that_changes_was_predicted(original, tmp_path, command):
    if "rsync" in command and not shutil.which("rsync"):
        pytest.skip("needs rsync")
    home = Path(shutil.copytree(original.home, tmp_path.resolve() / "home", symlinks=True))
    workspace = Workspace(home, home / original.project.relative_to(original.home))
    predicted = list(predicted_changes(workspace.judge(command)))
    before = snapshot(home)
    done = workspace.run(*SANDBOX, "--bind", str(home), str(home), "bash", "-c", command)
    after = snapshot(home)
    assert not done.stderr.startswith(("bwrap", "bash")), done.stderr
    changed = [path for path in before if before[path] != after.get(path)]
    assert not [
        path
        for path in changed
        if not any(path == each or (deep and is_within(path, each)) for each, deep in predicted)
    ]
    if before == after:
        assert not [path for path, _ in predicted if path in before], done.stderr
