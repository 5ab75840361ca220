"""The file that `pai-guard rules init` writes. As it stands, it changes nothing."""

import os

from pai_guard.errors import GuardError
from pai_guard.policy.sources import PROJECT_FILE_NAMES

STARTER = """\
# Rules for pai-guard, on top of the built-in ones. Check this file with `pai-guard rules test`.
# In a project, whatever loosens the rules waits until a person runs `pai-guard trust`.
version: 1

# commands:
#   - id: team.deploy
#     verdict: confirm
#     run: make deploy
#     reason: deploys to production
#     instead: make deploy-staging
#     examples:
#       stops: [make deploy]
#       passes: [make test]

# zeroAccessPaths: ["secrets/", "!tests/fixtures/*.pem"]
# readOnlyPaths: ["migrations/"]
# noDeletePaths: ["LICENSE"]
# disposablePaths: ["generated/"]

# levels:
#   git.reset-hard: confirm

# allow:
#   - git push --force origin preview
"""


def start_rule_file(folder: str) -> str:
    paths = [os.path.join(folder, name) for name in PROJECT_FILE_NAMES]
    if existing := next(filter(os.path.lexists, paths), None):
        raise GuardError(f"{existing} already exists.", "Edit that file.")
    try:
        os.makedirs(os.path.dirname(paths[0]), exist_ok=True)
        with open(paths[0], "x", encoding="utf-8") as file:
            file.write(STARTER)
    except OSError as error:
        raise GuardError(f"Cannot write {paths[0]}: {error.strerror}.") from error
    return paths[0]
