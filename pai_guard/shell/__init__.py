"""Shell text to syntax trees to expanded words. No I/O."""
