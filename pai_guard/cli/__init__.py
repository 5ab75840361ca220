"""The click commands. They read arguments and print; the work is done below."""
