"""`gh` and `glab`, where a table cannot say what they do."""

import re

from pai_guard.effects.call import Call
from pai_guard.effects.roles import apply_roles
from pai_guard.effects.stream import OPAQUE, Stream
from pai_guard.shell.marks import SECRET

_HOST = re.compile(r"^(https?://[^/]+)?/?(api/v\d/)?|/*(\?.*)?$")
_WHOLE_REPOSITORY = re.compile(r"repos/[^/]+/[^/]+|(projects|repositories|orgs|groups)/[^/]+")
_EASILY_REDONE = re.compile(
    r"/(reactions|caches|assignees|requested_reviewers|subscription|lock|starred|following)(/|$)|/issues/[^/]+/labels"
)
_DELETING_MUTATION = re.compile(r"\bmutation\b.*?\b(delete[A-Z]\w*)\s*\(", re.DOTALL)


def api(call: Call) -> None:
    args = call.args
    fields = args.values("-F", "-f")
    for file in (*args.values("--input"), *(field.partition("=@")[2] for field in args.values("-F"))):
        call.read(file)
    endpoint = _HOST.sub("", next(iter(args.operands), ""))
    method = (args.value("-X") or "").upper()
    if method == "DELETE" and not _EASILY_REDONE.search(endpoint):
        call.hazard("git.host-repo-delete" if _WHOLE_REPOSITORY.fullmatch(endpoint) else "git.host-delete")
    elif "/git/refs/" in endpoint and "force=true" in fields:
        call.hazard("git.push-force")
    elif endpoint == "graphql" and (mutation := _DELETING_MUTATION.search(" ".join(fields))):
        call.hazard("git.host-delete", mutation[1])


def auth_status(call: Call) -> Stream:
    return Stream(SECRET) if call.args.has("--show-token") else OPAQUE


def config_value(call: Call) -> Stream:
    return Stream(SECRET) if any(word.endswith("token") for word in call.args.operands) else OPAQUE


def publish(call: Call) -> Stream:
    """A credential piped into a gist is as good as printed."""
    apply_roles(call)
    return call.stdin if call.stdin.may_hold_secret else OPAQUE


def upload_assets(call: Call) -> None:
    """After the tag come files, each with an optional `#label`."""
    apply_roles(call)
    for word in call.args.operands[1:]:
        call.read(word.partition("#")[0])
