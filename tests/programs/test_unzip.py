import zipfile

import pytest


@pytest.mark.parametrize(
    ("arguments", "level"),
    [("-o", "block"), ("-n", "allow"), ("-o -x .env", "allow"), ("-o README.md", "allow"), ("-o -d new", "allow")],
)
def test_unzip_may_not_overwrite_a_secret(workspace, arguments, level):
    with zipfile.ZipFile(workspace.project / "backup.zip", "w") as archive:
        archive.writestr(".env", "OLD=1\n")
        archive.writestr("README.md", "old\n")
    assert workspace.judge(f"unzip backup.zip {arguments}").level == level
