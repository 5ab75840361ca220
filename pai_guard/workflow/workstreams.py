"""Lines of work in one work tree, each with a loop and a plan of its own. No branch is ever checked out."""

from pai_guard.machine.git import find_repository
from pai_guard.workflow.loops import Workstream
from pai_guard.workflow.project import Project


def branch_note(project: Project, workstream: Workstream) -> str:
    """Empty if git is on the workstream's branch."""
    repository = find_repository(project.root, project.home) if workstream.branch else None
    if repository is None or (branch := repository.branch()) == workstream.branch:
        return ""
    place = f"on {branch}" if branch else "on no branch"
    return f"Git is {place}, not on the workstream's branch {workstream.branch}. Nothing was checked out."
