"""Docker, Compose and Kubernetes."""

import os
import re
from collections.abc import Sequence

from pai_guard.effects.call import Call
from pai_guard.effects.environment import is_named_like_a_secret
from pai_guard.effects.model import Change, Delete, Effect
from pai_guard.effects.programs.credentials import CREDENTIAL
from pai_guard.effects.programs.mounts import Mount, parse_mount, reach_through
from pai_guard.effects.programs.tasks import document, listed, nearest, overlooking, section, text_of
from pai_guard.effects.roles import apply_option_roles
from pai_guard.effects.state import State
from pai_guard.effects.stream import Stream
from pai_guard.machine.facts import is_within
from pai_guard.shell.marks import SECRET, UNKNOWN

_COMPOSE_FILES = ("compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml")
_IN_CONTAINER = re.compile(r"[^/.:][^:]*:")
_NAMESPACES = {"ns", "namespace", "namespaces", "project", "projects"}
_REPLACEABLE = {"po", "pod", "pods", "job", "jobs", "rs", "replicaset", "replicasets", "event", "events"}
_MANIFEST_KIND = re.compile(r"^kind: *[\"']?(\w+)", re.MULTILINE)


def run(call: Call, mounts: Sequence[Mount] = (), folder: str = "") -> Stream | None:
    args = call.args
    argv = args.values("--entrypoint")[-1:] + args.operands[1:]
    argv = argv[1:] if argv[:1] in (["--"], [""]) else argv
    given = [
        parse_mount(call, each.value, call.cwd, "--mount" in each.option.names) for each in args.given("-v", "--mount")
    ]
    mounts = [] if call.remote else [*mounts, *filter(None, given)]
    folder = args.value("--workdir") or folder

    def is_mounted(effect: Effect) -> bool:
        return isinstance(effect, Delete) and any(is_within(effect.path, each.target) for each in mounts)

    with overlooking(call, is_mounted):
        output = call.run(argv, cwd=folder, env=_environment(call), remote=True)
    if argv and mounts:
        reach_through(call, argv, folder or "/", mounts)
    return output if argv else None


def _environment(call: Call) -> dict[str, str]:
    texts = [call.text_of(file, even_secret=True) or "" for file in call.args.values("--env-file")]
    env = dict.fromkeys(call.walker.environment.with_env_file(State("/"), "\n".join(texts)).variables, SECRET)
    for name, equals, value in (word.partition("=") for word in call.args.values("--env")):
        env[name] = value if equals else call.variable(name) or UNKNOWN
    return env


def _compose_file(call: Call) -> str | None:
    apply_option_roles(call)
    return next(map(call.path, call.args.values("--file")), None) or nearest(call, *_COMPOSE_FILES)


def run_service(call: Call) -> Stream | None:
    path = _compose_file(call)
    root = os.path.dirname(path or "")
    service = section(document(call, path), "services", *call.args.operands[:1])
    mounts = []
    for volume in listed(service.get("volumes")):
        fields = ",".join(f"{key.replace('_', '')}={value}" for key, value in section(volume).items())
        if mount := parse_mount(call, fields or str(volume), root, is_long=bool(fields)):
            mounts.append(mount)
    # An image's own working folder is nearly always where the project is mounted.
    folder = service.get("working_dir") or next((mount.target for mount in mounts if mount.source == root), "")
    return run(call, mounts, str(folder))


def show_configuration(call: Call) -> Stream | None:
    """`compose config` prints env files, and fills in variables."""
    text = text_of(call, _compose_file(call))
    shows = "env_file" in text or any(map(is_named_like_a_secret, re.findall(r"\$\{?(\w+)", text)))
    return CREDENTIAL if shows and not call.args.has("--hide", "--output") else None


def copy(call: Call) -> None:
    source, target, *_ = [*call.args.operands, "", ""]
    if not _IN_CONTAINER.match(source):
        call.read(source, recursive=True)
    elif call.files.kind(call.path(target)) == "folder":
        call.write(os.path.join(target, os.path.basename(source.partition(":")[2])), Change.EDIT)
    else:
        call.write(target, Change.EDIT)


def embedded(call: Call) -> Stream:
    return call.run(["kubectl", *call.args.operands])


def pod_command(call: Call) -> Stream | None:
    return None if call.args.dashes is None else call.run(call.args.operands[call.args.dashes :], remote=True)


def _kinds(operands: Sequence[str]) -> set[str]:
    """From `pods,services web` or `pod/web service/web`."""
    named = [word.partition("/")[0] for word in operands if "/" in word] or "".join(operands[:1]).split(",")
    return {kind.lower().partition(".")[0] for kind in named if kind}


def get(call: Call) -> Stream | None:
    form = (call.args.value("--output") or "") + (call.args.value("--template") or "")
    shows_data = form in ("yaml", "json") or bool(re.search(r"\bdata\b", form))
    return CREDENTIAL if shows_data and _kinds(call.args.operands) & {"secret", "secrets"} else None


def delete(call: Call) -> None:
    args = call.args
    kinds = _kinds(args.operands)
    for file in args.values("--filename", "--kustomize"):
        text = call.stdin.text if file == "-" else text_of(call, file)
        kinds |= {kind.lower() for kind in _MANIFEST_KIND.findall(text)} or {"resources"}
    if kinds & _NAMESPACES or args.has("--all") or (args.has("-A") and not args.has("-l", "--field-selector")):
        call.hazard("containers.cluster-wipe")
    elif kinds - _REPLACEABLE:
        call.hazard("containers.cluster-delete")
