"""The rules for a place: the built-in packs, then the user's file, then the project's files."""

import time
from collections.abc import Callable, Mapping
from functools import lru_cache

from pai_guard.errors import GuardError
from pai_guard.locations import user_rule_file
from pai_guard.machine.facts import Machine
from pai_guard.policy.merge import Layer, Merger
from pai_guard.policy.pathpattern import Places
from pai_guard.policy.rulefile import parse_rule_file
from pai_guard.policy.ruleset import RuleSet
from pai_guard.policy.sources import builtin_packs, current_content, folder_of, project_files
from pai_guard.policy.trust import Loosening, Origin, is_pinned, read_pins, trust_file
from pai_guard.printable import printable

_REMEMBERED = 16
# A rule set also holds where symlinks such as ~/.ssh lead, which no rule file's change would tell.
_LIFETIME_SECONDS = 30

_parsed = lru_cache(maxsize=_REMEMBERED)(parse_rule_file)
_rule_sets: dict[object, tuple[float, RuleSet]] = {}


def load_rules(machine: Machine) -> RuleSet:
    """Raises ConfigError for a broken file. An edit to a file, or to what is trusted, counts at once."""
    places = _places(machine)
    user_file, paths = user_rule_file(places.home), _project_paths(machine, places)
    user = current_content(user_file)
    project = _contents(paths)
    trust = (current_content(trust_file(places.home)), *(_origin(machine, path) for path in project)) if project else ()
    key = places, user, tuple(project.items()), trust
    expiry, rules = _rule_sets.get(key, (0, None))
    if rules is None or expiry < time.monotonic():
        rules = _with_pins(machine, user, project)
        if len(_rule_sets) >= _REMEMBERED:
            _rule_sets.clear()
        _rule_sets[key] = time.monotonic() + _LIFETIME_SECONDS, rules
    return rules._replace(files=(user_file, *paths))


def load_trusted(machine: Machine, project: Mapping[str, bytes | str], with_user: bool = True) -> RuleSet:
    """The rules if these texts, by absolute path and in order, were all of the project's files, and trusted."""
    user = current_content(user_rule_file(machine.home)) if with_user else None
    return _merge(machine, user, project, lambda loosening: True)._replace(files=tuple(project))


def project_contents(machine: Machine) -> dict[str, bytes]:
    """The project's rule files that exist, outermost first."""
    return _contents(_project_paths(machine, _places(machine)))


def origins(machine: Machine) -> list[Origin]:
    """Those of the project's rule files, whether or not they exist."""
    return [_origin(machine, path) for path in _project_paths(machine, _places(machine))]


def _origin(machine: Machine, path: str) -> Origin:
    folder = folder_of(path)
    repository = machine.repository(folder)
    owner, root = (repository.common_dir, repository.root) if repository else (folder, folder)
    return Origin(owner, path.removeprefix(root).lstrip("/"))


def _places(machine: Machine) -> Places:
    return Places(machine.home, machine.project.root, tuple(machine.project.trees), tuple(machine.temp_folders))


def _project_paths(machine: Machine, places: Places) -> tuple[str, ...]:
    agent_folder = machine.context.agent_folder
    return project_files(places, machine.cwd, machine.real(agent_folder) if agent_folder else machine.cwd)


def _contents(paths: tuple[str, ...]) -> dict[str, bytes]:
    return {path: content for path in paths if (content := current_content(path)) is not None}


def _with_pins(machine: Machine, user: bytes | None, project: Mapping[str, bytes]) -> RuleSet:
    try:
        pins, faults = read_pins(machine.home) if project else {}, []
    except GuardError as error:
        pins, faults = {}, [printable(f"No project is trusted: {error}")]
    rules = _merge(machine, user, project, lambda loosening: is_pinned(loosening, pins))
    return rules._replace(notices=(*faults, *rules.notices))


def _merge(
    machine: Machine, user: bytes | None, project: Mapping[str, bytes | str], is_trusted: Callable[[Loosening], bool]
) -> RuleSet:
    merger = Merger(is_trusted)
    for pack in builtin_packs():
        merger.add(Layer(pack))
    if user is not None:
        merger.add(Layer(_parsed(user, user_rule_file(machine.home))))
    for path, content in project.items():
        merger.add(Layer(_parsed(content, path), folder_of(path), _origin(machine, path)))
    return merger.finish(_places(machine), machine.ignores_case)
