"""Facts about the disk and git, looked up only when asked for."""
