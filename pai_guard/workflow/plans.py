"""The project's plans: Markdown files that people and agents edit, and commit."""

import os
from pathlib import Path

from pai_guard.store.files import reporting
from pai_guard.workflow.project import Project


def list_plans(project: Project) -> list[str]:
    """Their names within the folder, which is made if it is missing."""
    with reporting("write", project.plans_folder):
        os.makedirs(project.plans_folder, exist_ok=True)
    return plan_names(project)


def plan_names(project: Project) -> list[str]:
    folder = Path(project.plans_folder)
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return sorted(str(path.relative_to(folder)) for path in files)
