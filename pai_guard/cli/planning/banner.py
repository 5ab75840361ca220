from pai_guard.cli.calling import command, json_option, report
from pai_guard.workflow.banner import banner as banner_text
from pai_guard.workflow.caller import Caller


@command()
@json_option
def banner(caller: Caller, as_json: bool) -> None:
    """Show what an agent is told as it starts."""
    if (lines := banner_text(caller).splitlines()) or as_json:
        report(caller, as_json, lines, lines)
