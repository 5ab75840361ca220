"""State files: locks, atomic writes and format versions."""
