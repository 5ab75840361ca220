"""Ready-made missions: ours, the user's and the project's."""

import os
from typing import NamedTuple

from pai_guard.errors import ConfigError, GuardError
from pai_guard.locations import PACKAGE
from pai_guard.policy.composer import read_yaml
from pai_guard.policy.nodes import Node
from pai_guard.policy.suggest import did_you_mean
from pai_guard.printable import printable
from pai_guard.store.files import reporting
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.goals import Challenge, Goal, editing_goals
from pai_guard.workflow.project import Project, checked_text

FOLDER = ".pi/pai-templates"
_SUFFIXES = (".yaml", ".yml")
_LARGEST_BYTES = 100_000


class Template(NamedTuple):
    mission: str
    goals: tuple[str, ...]
    challenges: tuple[str, ...]


class Applied(NamedTuple):
    mission: str
    former_mission: str
    goals: list[Goal]
    challenges: list[Challenge]


def available(project: Project) -> dict[str, str]:
    """The file of each name. The project's come before the user's, and those before ours."""
    folders = [f"{PACKAGE}/workflow/data/templates", f"{project.home}/{FOLDER}", f"{project.root}/{FOLDER}"]
    found = {}
    for folder in filter(os.path.isdir, folders):
        with reporting("read", folder):
            for file in sorted(os.listdir(folder)):
                name, suffix = os.path.splitext(file.lower())
                if suffix in _SUFFIXES and not name.startswith("."):
                    found[name] = os.path.join(folder, file)
    return found


def load(caller: Caller, name: str) -> Template:
    """`name` may be the path of a YAML file too."""
    files = available(caller.project)
    path = os.path.join(caller.folder, name) if name.lower().endswith(_SUFFIXES) else files.get(name.lower())
    if path is None:
        hint = did_you_mean(name, files) or printable(f"There are {', '.join(files)}.")
        raise GuardError(f"There is no template '{printable(name, 60)}'.", hint)
    with reporting("read", path), open(path, "rb") as file:
        content = file.read(_LARGEST_BYTES + 1)
    if len(content) > _LARGEST_BYTES:
        raise ConfigError(f"{path} is larger than {_LARGEST_BYTES:,} bytes.")
    root = read_yaml(content, path)
    members = root.mapping("a template", ("version", *Template._fields))
    if (version := members.pop("version", None)) and version.value != "1":
        raise version.error("this pai-guard reads templates of version 1.")
    members = {key: node for key, node in members.items() if node.value is not None}
    if not members:
        raise root.error("the template is empty.", "Give it a mission, goals or challenges.")
    mission = checked_text(members["mission"].text("mission"), "mission") if "mission" in members else ""
    goals, challenges = (_titles(members[key], key) if key in members else () for key in ("goals", "challenges"))
    return Template(mission, goals, challenges)


def apply(project: Project, template: Template) -> Applied:
    """Goals and challenges that are there already are kept, and not added again."""
    with editing_goals(project) as state:
        former, state.mission = state.mission, template.mission or state.mission
        goals, challenges = {each.title for each in state.goals}, {each.title for each in state.challenges}
        return Applied(
            state.mission,
            former,
            [state.add_goal(title) for title in template.goals if title not in goals],
            [state.add_challenge(title) for title in template.challenges if title not in challenges],
        )


def _titles(node: Node, key: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text.strip() for text in node.texts(key)))
