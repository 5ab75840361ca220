"""Rule files, and the verdict that they give on a list of effects."""
