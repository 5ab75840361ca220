"""Where every git hook starts. An ordinary commit ends here, before the rules or any library is loaded."""

import os
import sys

from pai_guard.errors import GuardError
from pai_guard.githooks import shortlist
from pai_guard.githooks.plumbing import staged_changes
from pai_guard.printable import printable

ERROR_STATUS = 2
EVERYWHERE = "PAI_GUARD_HOOK_IS_GLOBAL"
"""Set by the hooks that run in all of the user's repositories."""


def main(arguments: list[str]) -> int:
    """`commit [FILE...]`, `push REMOTE URL` or `framework-push`."""
    check, *rest = arguments
    try:
        changes = staged_changes() if check == "commit" else []
        if check == "commit" and shortlist.rules_out([change[-1] for change in changes] + rest):
            return 0
        if sys.flags.no_site:
            import site

            site.main()
        from pai_guard.githooks import commit, push, report, scope

        if os.environ.get(EVERYWHERE) and scope.is_passed_over(rest[1] if check == "push" else None):
            return 0
        if check == "commit":
            return report.conclude("commit", *commit.judge_commit(changes, rest))
        if check == "push":
            return report.conclude("push", *push.judge_push(rest[0], os.fsdecode(sys.stdin.buffer.read())))
        return report.conclude("push", *push.judge_framework_push(os.environ))
    except GuardError as error:
        print(f"pai-guard: {printable(str(error))}", file=sys.stderr)
        return ERROR_STATUS
