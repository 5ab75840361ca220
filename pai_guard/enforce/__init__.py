"""Acting on a verdict."""
