"""What git's hooks run: `python -I -S git_launch.py commit`, or `push REMOTE URL` with the refs on standard input."""

import os
import sys

if __name__ == "__main__":
    above = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    sys.path.append(above.removesuffix("/pai_guard/bundled"))
    from pai_guard.githooks.entry import main

    sys.exit(main(sys.argv[1:]))
