import sys

import click


@click.command("git-hook")
@click.argument("check", type=click.Choice(["commit", "push"]))
@click.argument("arguments", nargs=-1)
def git_hook(check: str, arguments: tuple[str, ...]) -> None:
    """Run the commit or push check from a hook manager of your own.

    `commit [FILE...]` checks the index, and that none of the FILEs is a tracked secret. `push REMOTE [URL]` takes what
    git gives a pre-push hook, standard input included. The exit status is 1 for a refusal.
    """
    from pai_guard.githooks.entry import main

    if check == "push" and not arguments:
        raise click.UsageError("push needs the remote's name, which git gives the hook as $1.")
    sys.exit(main([check, *arguments]))
