"""The user's profile and limit. They decide when work is held back, so only a person sets them."""

import json
import os
from typing import Any, Literal, NamedTuple

from pai_guard.errors import ConfigError, GuardError
from pai_guard.locations import state_folder
from pai_guard.printable import printable
from pai_guard.store.document import Document
from pai_guard.store.files import make_private_folder, reporting
from pai_guard.store.user_files import read_text, write_text
from pai_guard.workflow.project import understanding

OllamaMode = Literal["off", "failover", "prefer"]
FILE = "model-profile.json"
_VERSION = 1


class Profile(NamedTuple):
    name: str
    warn: int
    critical: int
    ollama_mode: OllamaMode


class Limit(NamedTuple):
    """For five hours. Zero is no limit."""

    tokens: int = 0
    cost: float = 0


PROFILES = {
    "quality": Profile("quality", 92, 99, "off"),
    "balanced": Profile("balanced", 80, 92, "failover"),
    "budget": Profile("budget", 60, 75, "prefer"),
}
DEFAULT = PROFILES["balanced"]


def profile_files(home: str, pai_folder: str) -> list[str]:
    """The first that exists counts. The guard keeps its own copy, since agents strip variables from their hooks."""
    own = os.path.join(state_folder(home), FILE)
    return [os.path.join(pai_folder, "MEMORY", "STATE", FILE), own] if pai_folder else [own]


def read_profile(home: str, pai_folder: str) -> Profile:
    path = next(filter(os.path.exists, profile_files(home, pai_folder)), None)
    if path is None:
        return DEFAULT
    data = _settings(path)
    name = next((data[key] for key in ("profile", "name", "active") if isinstance(data.get(key), str)), "")
    if (profile := PROFILES.get(name.strip().lower())) is None:
        fault = f"names the unknown profile '{printable(name, 40)}'" if name else "names no profile"
        raise ConfigError(f"{path} {fault}.", f"Run `pai-guard profile set {'|'.join(PROFILES)}`.")
    return profile


def write_profile(home: str, pai_folder: str, profile: Profile) -> None:
    """Keys that other programs keep in the file stay. The thresholds are written for those programs."""
    figures = {"warn": profile.warn, "critical": profile.critical, "ollama_mode": profile.ollama_mode}
    kept = {path: _settings(path) for path in profile_files(home, pai_folder)}
    with reporting("write", state_folder(home)):
        make_private_folder(state_folder(home))
    for path, data in kept.items():
        data |= {key: profile.name for key in ("name", "active") if data.get(key) in tuple(PROFILES)}
        data |= {"version": _VERSION, "profile": profile.name, **figures}
        write_text(path, json.dumps(data, indent=2) + "\n")


def read_limit(home: str) -> Limit:
    document = _limit_document(home)
    data = document.read()
    with understanding(document.path):
        return Limit(int(data.get("tokens", 0)), float(data.get("cost", 0)))


def write_limit(home: str, limit: Limit) -> None:
    with _limit_document(home).edit() as data:
        data.update(limit._asdict())


def _limit_document(home: str) -> Document:
    return Document(os.path.join(state_folder(home), "usage-limit.json"))


def _settings(path: str) -> dict[str, Any]:
    """People and PAI's own tools write this file too, so it need not have a version."""
    hint = "Repair it, or move the file away."
    try:
        data = json.loads(read_text(path).strip() or "{}")
    except (ValueError, RecursionError) as error:
        raise ConfigError(f"{path} is not valid JSON: {error}.", hint) from None
    if not isinstance(data, dict):
        raise ConfigError(f"{path} is not a JSON object.", hint)
    if isinstance(data.get("version"), int) and data["version"] > _VERSION:
        raise GuardError(f"{path} was written by a newer pai-guard, and was left as it is.", "Upgrade pai-guard.")
    return data
