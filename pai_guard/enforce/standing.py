"""Where a call stands in its work tree's loop and Ralph run. It costs one small read."""

import os

from pai_guard.enforce.request import Request, Standing
from pai_guard.machine.facts import is_within
from pai_guard.machine.work_tree import work_tree
from pai_guard.store.files import StoreError
from pai_guard.store.live import RUN_VARIABLE, LiveRun, read_live

_UNKNOWN_PHASE = "an unknown phase, since the guard's state is damaged"


def with_standing(request: Request) -> Request:
    """Nobody attends a Ralph run, so none of its calls waits for an answer."""
    context = request.context
    folder = context.agent_folder or context.cwd
    try:
        trees = read_live(context.home)
    except StoreError:
        return request._replace(standing=Standing(work_tree(folder, context.home), _UNKNOWN_PHASE))
    if not trees:
        return request
    folder = os.path.realpath(folder)
    here = trees.get(work_tree(folder, context.home)) if any(is_within(folder, root) for root in trees) else None
    standing = Standing(here.root, here.phase) if here else Standing()
    for tree in trees.values():
        if tree.run and _is_part_of(request, tree.run, tree is here) and tree.run.is_live:
            standing = standing._replace(run=tree.run.id, iteration=tree.run.iteration)
    return request._replace(standing=standing, can_ask=request.can_ask and not standing.run)


def _is_part_of(request: Request, run: LiveRun, is_in_its_tree: bool) -> bool:
    if request.context.env.get(RUN_VARIABLE) == run.id or (run.session and request.session == run.session):
        return True
    # Some agents hide their environment from hooks, and no conversation is named to the wrapper.
    could_be = request.via == "wrapper" if run.session else not request.can_ask
    return could_be and is_in_its_tree and bool(run.agent) and request.context.agent == run.agent
