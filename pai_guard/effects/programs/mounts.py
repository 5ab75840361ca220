"""What a command in a container does to local files, through bind mounts."""

from collections.abc import Sequence
from typing import NamedTuple

from pai_guard.effects.call import Call
from pai_guard.effects.disk import Made
from pai_guard.effects.model import BulkDelete, Delete, Effect, Read, Write
from pai_guard.effects.state import State
from pai_guard.effects.walk import Walker
from pai_guard.machine.facts import is_within

_INSIDE = "inside a container"


class Mount(NamedTuple):
    source: str
    target: str
    read_only: bool


def parse_mount(call: Call, text: str, folder: str, is_long: bool = False) -> Mount | None:
    """From `./src:/app:ro`, or `type=bind,src=./src,dst=/app`. None for a volume."""
    if is_long:
        fields = {key: value for key, _, value in (part.partition("=") for part in text.split(","))}
        source = fields.get("source") or fields.get("src", "")
        target = fields.get("target") or fields.get("dst") or fields.get("destination", "")
        modes = [key for key, value in fields.items() if value.lower() in ("", "true", "1")]
    else:
        source, target, mode, *_ = [*text.split(":"), "", ""]
        modes = mode.split(",")
    if not (source.startswith(("/", ".", "~")) and target.startswith("/") and target.strip("/")):
        return None
    source = call.machine.home + source[1:] if source.startswith("~") else source
    return Mount(call.files.resolve(folder, source), target.rstrip("/"), "ro" in modes or "readonly" in modes)


def reach_through(call: Call, argv: Sequence[str], folder: str, mounts: Sequence[Mount]) -> None:
    """Follow the command on a disk where each mount is a symlink, and keep what lands behind one."""
    if call.variable(_INSIDE):
        return
    inner = Walker(call.machine)
    for mount in mounts:
        inner.files.note(inner.files.resolve("/", mount.target, follow=False), Made("link", origin=mount.source))
    state = State(inner.files.resolve("/", folder), inherits_environment=False)
    inner.start(argv, state.exporting({_INSIDE: "1", "HOME": "/root"}), call.stdin)
    for step in inner.steps:
        if any(_lands_in(step.effect, mount) for mount in mounts):
            call.emit(step.effect)


def _lands_in(effect: Effect, mount: Mount) -> bool:
    if isinstance(effect, Delete) and effect.recursive and is_within(mount.target, effect.path):
        # A mount point is no symlink: deleting it empties what is mounted.
        effect.path, effect.own = mount.source, False
    if not isinstance(effect, Read | Write | Delete | BulkDelete):
        return False
    path = effect.root if isinstance(effect, BulkDelete) else effect.path
    return is_within(path, mount.source) and (isinstance(effect, Read) or not mount.read_only)
