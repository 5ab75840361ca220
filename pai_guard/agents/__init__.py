"""One adapter for each coding agent: its payloads, its answers and its settings."""
