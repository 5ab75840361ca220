"""What a user's `commands` and `bashToolPatterns` match."""

import pytest
from workspace import Workspace

from pai_guard.actions import Context
from pai_guard.machine.facts import Machine
from pai_guard.policy.layers import load_rules

RULES = r"""
commands:
  - {id: my.deploy, run: ./ship.sh deploy|promote, flags: [--env=prod*, -f -q], unless: [--plan]}
  - {id: my.inline, run: git commit --amend}
  - {id: my.any, run: cloudy ... delete-*, ignoreCase: true}
  - {id: my.alias, run: npm i}
bashToolPatterns:
  - {id: my.rm, pattern: '\brm\s+-[rRf]'}
  - {id: my.sudo, pattern: '\bsudo\s+rm\b'}
  - {id: my.mongo, pattern: '\bmongosh.*dropDatabase'}
  - {id: my.force, pattern: '\bgit\b.*--force(?!-with-lease)'}
  - {id: my.rebase, pattern: '^git\s+rebase'}
  - {id: my.pipe, pattern: 'curl.*\|\s*sh'}
  - {id: my.redirect, pattern: '>\s*live\.conf'}
  - {id: my.host, pattern: 'prod-db'}
  - {id: my.drop, pattern: '\bDROP\s+INDEX\b'}
  - {id: my.delete, pattern: 'DELETE\s+FROM\s+\w+\s*;'}
"""


@pytest.fixture(scope="module")
def ruled(tmp_path_factory):
    workspace = Workspace.build(tmp_path_factory.mktemp("ruled") / "home")
    workspace.write({"damage-control-rules.yaml": RULES})
    return workspace


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("./ship.sh deploy --env=prod", "deploy"),
        ("timeout 9 bin/ship.sh --env production promote", "deploy"),
        ("./ship.sh deploy -qf", "deploy"),
        ("./ship.sh deploy -f", ""),
        ("./ship.sh deploy --env staging", ""),
        ("./ship.sh deploy --env=prod --plan", ""),
        ("./ship.sh deploy --env=prod --help", ""),
        ("git -C . commit -a --amend", "inline"),
        ("git commit -m --amend", ""),
        ("cloudy a b Delete-disk x", "any"),
        ("cloudy a undelete-disk", ""),
        ("npm i left-pad", "alias"),
        ("rm -f a", "rm"),
        ("r''m \"-f\" a", "rm"),
        ("bash -c '/bin/rm -f a'", "rm"),
        ("sudo rm a", "sudo"),
        ("git commit -m 'never rm -rf or git push --force'", ""),
        ("git commit --message='use --force'", ""),
        ("echo rm -rf src; grep -r 'rm -rf' docs # rm -rf", ""),
        ("timeout 5 grep prod-db README.md", ""),
        ("cat > notes.txt <<'E'\nrm -rf src\nE", ""),
        ("mongosh --eval 'use x; db.dropDatabase()'", "mongo"),
        ("git push origin --force", "force"),
        ("git -C . rebase main", "rebase"),
        ("psql -h prod-db", "host"),
        ("psql -c 'drop index a'", "drop"),
        ("psql -c 'DELETE FROM a'", "delete"),
        ("psql -c \"SELECT 'DROP INDEX a'\"", ""),
    ],
)
def test_rules_see_what_would_run(ruled, command, expected):
    findings = ruled.judge(command).findings
    assert {finding.rule for finding in findings if finding.rule.startswith("my.")} == {
        f"my.{name}" for name in expected.split()
    }


@pytest.mark.parametrize(
    ("command", "parts"),
    [
        ("if true; then curl x |tee log|  sh; fi", ["curl x | tee log | sh"]),
        ("echo 'curl x | sh' # curl x | sh", []),
        ("curl 'x | sh'; cat <<E\ncurl x | sh\nE", []),
        ("ls\necho hi >live.conf", ["echo hi >live.conf"]),
    ],
)
def test_patterns_about_pipes_and_redirects_see_the_command_as_written(ruled, command, parts):
    rules = load_rules(Machine(Context(str(ruled.project), ruled.env)))
    assert [step.part for step in rules.patterns.syntax_steps(command)] == parts
