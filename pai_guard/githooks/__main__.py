import sys

from pai_guard.githooks.entry import main

sys.exit(main(sys.argv[1:]))
