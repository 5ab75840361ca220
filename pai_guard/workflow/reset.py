"""Starting afresh, with all that there was kept in a backup."""

import os
import shutil
import tempfile
import time

from pai_guard.errors import GuardError
from pai_guard.store.files import make_private_folder, reporting
from pai_guard.store.live import publish_phase, publish_run
from pai_guard.workflow import feedback, loops
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.ralph import runs

_BACKUPS = "backups"


def reset(caller: Caller, is_confirmed: bool) -> str | None:
    """Returns the backup's folder, or None if the person said no. Plans are left alone."""
    caller.require_person("A reset")
    project = caller.project
    if runs.live_run(project):
        raise GuardError("Ralph is running here.", "End it first with `pai-guard ralph stop`.")
    if not is_confirmed:
        question = f"Clear the mission, goals, loops, ratings and learnings of {project.root}?"
        if caller.ask is None:
            raise GuardError(question, "If so, repeat this with --yes. A backup is kept.")
        if not caller.ask(question):
            return None
    with feedback.holding(project), reporting("write", project.folder):
        make_private_folder(project.file(_BACKUPS))
        backup = tempfile.mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=project.file(_BACKUPS))
        names = [name for name in os.listdir(project.folder) if name not in (_BACKUPS, ".gitignore")]
        paths = [os.path.join(project.folder, name) for name in names if not name.endswith(".lock")]
        for path in (*paths, *filter(os.path.exists, map(project.protected, (loops.FILE, runs.FILE)))):
            shutil.move(path, backup)
    publish_phase(project.home, project.root, "")
    publish_run(project.home, project.root, None)
    return backup
