"""The repositories that hooks for all of a user's repositories leave alone."""

import os

from pai_guard.api import context_at
from pai_guard.machine.facts import Machine, is_within
from pai_guard.policy.layers import load_rules
from pai_guard.policy.protection import Protections


def is_passed_over(push_url: str | None) -> bool:
    """A test suite's throwaway repository, unless it pushes out of the temp folder; and a store of secrets."""
    machine = Machine(context_at())
    places = [machine.project.root]
    if push_url is not None:
        places.append(push_url.removeprefix("file://"))
    if all(os.path.isdir(place) and _is_temporary(machine, machine.real(place)) for place in places):
        return True
    secret = Protections(load_rules(machine), machine).on("zeroAccess", machine.project.root, is_folder=True)
    return bool(secret and secret.absolute)


def _is_temporary(machine: Machine, path: str) -> bool:
    return any(is_within(path, temp) for temp in machine.temp_folders) and not is_within(path, machine.home)
