"""What a command would do: the walk over its tree, and what is known about programs."""
