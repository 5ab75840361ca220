"""Ralph: the same task, again and again, until it is really done."""
