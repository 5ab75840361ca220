"""What the guard works out for sed and awk is what the real programs print."""

import shlex

import pytest

from pai_guard.verdict import Level

INPUT = "x-src.old dist"


@pytest.mark.parametrize(
    "argv",
    [
        ["sed", r"s/x-\(.*\)\.old.*/\1/"],
        ["sed", "-E", r"s/^x-|\..*//g"],
        ["sed", "-e", "s/.* //", "-e", "s/$//"],
        ["sed", "-n", r"s#.*[[:space:]]\([a-z]*\)#\1#p"],
        ["sed", "s/x-//;s/[.].*//"],
        ["awk", "{print $2}"],
        ["awk", "{ print $NF }"],
        ["awk", "-F-", '{print "s" "rc"}'],
    ],
)
def test_a_filter_feeds_a_delete_what_it_really_prints(shop, argv):
    printed = shop.run(*argv, stdin=INPUT + "\n").stdout.strip()
    verdict = shop.judge(f"echo {INPUT} | {shlex.join(argv)} | xargs rm -rf")
    assert verdict.level is {"src": Level.BLOCK, "dist": Level.ALLOW}[printed]
