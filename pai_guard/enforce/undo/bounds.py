"""How much is saved, and for how long."""

CALL_BYTES = 256_000_000
CALL_FILES = 20_000
"""Copied for one call. What git holds does not count."""
LISTED_FILES = 50_000
HASHED_BYTES = 1_000_000_000
"""Looked at for one call, be it only to find that git holds it."""
LOG_BYTES = 4_000_000

# Up to here, copying takes less time than asking git what it holds.
QUICK_FILES = 100
QUICK_BYTES = 2_000_000

SHELF_BYTES = 1_000_000_000
SHELF_ENTRIES = 10_000
SHELF_DAYS = 14
