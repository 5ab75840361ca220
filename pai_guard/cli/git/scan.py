import sys

import click

from pai_guard.errors import ConfigError, GuardError
from pai_guard.printable import counted, printable


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True))
def scan(paths: tuple[str, ...]) -> None:
    """Report the commands in shell scripts that the guard would block.

    Nothing is run. A folder stands for the scripts in it. To accept a command, put `# pai-guard: allow` on its line
    or on the line above. The exit status is 1 if anything is reported, and 2 if a file cannot be read.
    """
    from pai_guard.api import context_at
    from pai_guard.githooks.scan import ACCEPTING, scan_script, scripts_in
    from pai_guard.machine.facts import Machine

    machine = Machine(context_at())
    reported, has_failed = 0, False
    for path in dict.fromkeys(scripts_in(paths, machine)):
        try:
            findings = scan_script(path, machine)
        except ConfigError:
            raise
        except GuardError as error:
            click.echo(f"pai-guard: {printable(str(error))}", err=True)
            findings, has_failed = [], True
        for finding in findings:
            click.echo(f"{printable(path)}:{finding.line}: [{finding.rule}] {finding.reason}")
        reported += len(findings)
    if reported:
        click.echo(f"{counted(reported, 'finding')}. To accept one, put `{ACCEPTING}` on its line or the line above.")
    sys.exit(2 if has_failed else 1 if reported else 0)
