"""A person at a terminal."""

import os
import pty
import shlex
import subprocess
import time


def as_person(workspace, *arguments, env=None):
    """Run pai-guard with a terminal on its standard input."""
    keyboard, terminal = pty.openpty()
    try:
        argv, env = ["pai-guard", *arguments], workspace.env | (env or {})
        return subprocess.run(argv, stdin=terminal, cwd=workspace.project, env=env, capture_output=True, text=True)
    finally:
        os.close(keyboard)
        os.close(terminal)


class Screen:
    """An agent's own interface, in a tmux server that is started for it alone."""

    def __init__(self, driver, *options):
        self._driver = driver
        self._command = shlex.join([driver.name, *options])

    def __enter__(self):
        self._tmux("new-session", "-d", "-x", "120", "-y", "50", self._command)
        return self

    def __exit__(self, *error):
        self._tmux("kill-server")

    def _tmux(self, *arguments):
        # The socket is named from the home folder, because its full path may be too long.
        argv = ["tmux", "-u", "-f", os.devnull, "-S", "../../tmux.socket", *arguments]
        return self._driver.workspace.run(*argv, env=self._driver.env | {"SHELL": "/bin/bash"}).stdout

    def wait_for(self, text, seconds=60):
        """Returns the screen, once it shows `text`."""
        deadline = time.monotonic() + seconds
        while text not in (shown := self._tmux("capture-pane", "-p")):
            assert time.monotonic() < deadline, f"{text!r} never came:\n{shown}"
            time.sleep(0.1)
        return shown

    def press(self, *keys):
        for key in keys:
            time.sleep(0.5)  # Keys that come faster are taken for a paste, or for a slip.
            self._tmux("send-keys", key)

    def enter(self, text):
        self._tmux("send-keys", "-l", text)
        self.wait_for(text)
        self.press("Enter")
