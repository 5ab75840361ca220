"""The hooks that git and the pre-commit framework run."""
