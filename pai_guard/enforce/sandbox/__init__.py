"""Running a command under bubblewrap, with mounts made from the path rules."""
