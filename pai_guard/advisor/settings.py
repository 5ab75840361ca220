"""The advisor's configuration. The user's file decides; a project's file can only narrow it."""

import json
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from pai_guard.errors import ConfigError
from pai_guard.locations import state_folder
from pai_guard.policy.suggest import did_you_mean
from pai_guard.printable import printable
from pai_guard.store.files import locked, replace_file
from pai_guard.store.user_files import read_text
from pai_guard.workflow.project import Project

SLOTS = ("advisor", "specialist", "head")
WATCH_MODES = ("off", "shadow", "intervene")
PROJECT_FILE = ".pi/advisor.json"
_VERSION = 1
_MODEL_SLOTS = dict.fromkeys(SLOTS)
# Each default with what it may be instead, from the least to the most.
_BOARD: dict[str, tuple[Any, Any]] = {
    "specialists": ("suggest", ("off", "suggest")),
    "maxSpecialistCalls": (3, range(101)),
    "specialistMaxTokens": (900, range(1, 32_001)),
    "maxHeadCalls": (10, range(101)),
    "headMaxTokens": (1200, range(1, 32_001)),
    "advisorMaxTokens": (600, range(1, 32_001)),
    "timeoutSeconds": (60, range(1, 601)),
    "watch": ("shadow", WATCH_MODES),
    "headEscalation": (False, (False, True)),
}
_Fail = Callable[[str], ConfigError]


@dataclass
class Settings:
    models: dict[str, str | None]
    board: dict[str, Any]
    providers: dict[str, dict[str, str]]
    ollama_model: str
    warnings: list[str]


def user_file(home: str) -> str:
    return os.path.join(state_folder(home), "advisor.json")


def is_model_name(text: object) -> bool:
    return isinstance(text, str) and text.isprintable() and bool(re.fullmatch(r"[\w.-]{1,60}/\S{1,200}", text))


def read_settings(project: Project) -> Settings:
    """Raises ConfigError for a broken file of the user's. A project's broken file is only passed over."""
    path = user_file(project.home)
    own = _checked(path)
    settings = Settings(
        _MODEL_SLOTS | own.get("models", {}),
        {name: own.get("board", {}).get(name, default) for name, (default, _) in _BOARD.items()},
        own.get("providers", {}),
        own.get("ollamaModel", "llama3.2:3b"),
        list(_unknown_keys(own, path)),
    )
    if os.path.isfile(path := os.path.join(project.root, PROJECT_FILE)):
        try:
            _narrow(settings, _checked(path), path)
        except ConfigError as error:
            settings.warnings.append(f"{error} The file is passed over.")
    return settings


def change_setting(home: str, section: str, name: str, value: object) -> None:
    path = user_file(home)
    with locked(path):
        data = _checked(path)
        data[section] = data.get(section, {}) | {name: value}
        replace_file(path, json.dumps({"version": _VERSION, **data}, indent=2).encode() + b"\n")


def _narrow(settings: Settings, data: dict[str, Any], path: str) -> None:
    """A model or an address decides who gets to see the ledger and the key, so a project sets neither."""
    ignored = [key for key in ("providers", "ollamaModel") if data.get(key)]
    ignored += [
        f"models.{slot}" for slot in SLOTS if data.get("models", {}).get(slot) not in (None, settings.models[slot])
    ]
    for name, (_, scale) in _BOARD.items():
        if (value := data.get("board", {}).get(name)) is not None:
            if scale.index(value) <= scale.index(settings.board[name]):
                settings.board[name] = value
            else:
                ignored.append(f"board.{name}")
    settings.warnings += _unknown_keys(data, path)
    if ignored:
        settings.warnings.append(f"{path} can only lower limits and switch things off. Ignored: {', '.join(ignored)}.")


def _checked(path: str) -> dict[str, Any]:
    def fail(fault: str) -> ConfigError:
        return ConfigError(f"{path}: {fault}.")

    try:
        data = json.loads(read_text(path).strip() or "{}")
    except (ValueError, RecursionError) as error:
        raise fail(f"it is not valid JSON ({error})") from None
    if not isinstance(data, dict):
        raise fail("it must hold a JSON object")
    if data.pop("version", _VERSION) != _VERSION:
        raise fail("it was written by another version of pai-guard")
    data = {key: value for key, value in data.items() if value is not None}
    for section in ("models", "board", "providers"):
        if not isinstance(data.get(section, {}), dict):
            raise fail(f"{section} must be an object")
    for slot in SLOTS:
        if (name := data.get("models", {}).get(slot)) is not None and not is_model_name(name):
            raise fail(f'models.{slot} must be "provider/model" or null')
    if not is_model_name(f"ollama/{data.get('ollamaModel', 'x')}") or not isinstance(data.get("ollamaModel", ""), str):
        raise fail("ollamaModel must be the name of a model")
    data["board"] = {name: value for name, value in data.get("board", {}).items() if value is not None}
    _check_board(data["board"], fail)
    _check_providers(data.get("providers", {}), fail)
    return data


def _check_board(board: dict[str, Any], fail: _Fail) -> None:
    for name, (default, scale) in _BOARD.items():
        if type(value := board.get(name, default)) is not type(default) or value not in scale:
            is_number = isinstance(scale, range)
            allowed = f"a whole number from {scale[0]} to {scale[-1]}" if is_number else f"one of {json.dumps(scale)}"
            raise fail(f"board.{name} must be {allowed}")


def _check_providers(providers: dict[str, Any], fail: _Fail) -> None:
    for name, provider in providers.items():
        where = f"providers.{printable(name, 60)}"
        if not isinstance(provider, dict) or not re.fullmatch(r"https?://\S+", str(provider.get("baseUrl"))):
            raise fail(f"{where} needs a baseUrl that starts with http:// or https://")
        if provider.keys() - {"baseUrl", "apiKeyEnv"}:
            raise fail(f"{where} takes only baseUrl and apiKeyEnv")
        if not isinstance(variable := provider.get("apiKeyEnv", "X"), str) or not re.fullmatch(r"[A-Z_]\w*", variable):
            raise fail(f"{where}.apiKeyEnv must be the name of a variable, such as MY_KEY")


def _unknown_keys(data: dict[str, Any], path: str) -> Iterator[str]:
    sections = (data, ("models", "board", "providers", "ollamaModel")), (data.get("models", {}), SLOTS)
    for given, known in (*sections, (data.get("board", {}), tuple(_BOARD))):
        for key in [key for key in given if key not in known][:5]:
            yield f"{path}: '{printable(key, 60)}' is no setting. {did_you_mean(key, known)}".strip()
