import time
from typing import TYPE_CHECKING

import click

from pai_guard.enforce.person import require_person
from pai_guard.errors import GuardError
from pai_guard.locations import home_folder
from pai_guard.printable import printable

if TYPE_CHECKING:
    from pai_guard.enforce.approvals import Ticket


@click.command()
@click.argument("ticket_id", metavar="[ID]", required=False)
@click.option("--always", is_flag=True, help="Write the command into your own rules as an exception, for any folder.")
def approve(ticket_id: str | None, always: bool) -> None:
    """Let a refused call pass once, or list those that wait.

    The approval holds for ten minutes, for the same command in the same folder with the same findings. Only a person
    at a terminal can give it.
    """
    from pai_guard.enforce import approvals

    require_person("pai-guard approve")
    if always and ticket_id is None:
        raise click.UsageError("--always needs an ID.")
    home = home_folder()
    with approvals.opened(home) as book:
        if ticket_id is None:
            click.echo("\n\n".join(map(_described, book.tickets)) or "Nothing waits for approval.")
            return
        ticket = book.find(ticket_id)
        if always:
            result = f"Allowed from now on, by an entry in {printable(_make_exception(home, ticket))}."
            book.tickets.remove(ticket)
        else:
            result = f"Approved: it passes once within {approvals.APPROVAL_SECONDS // 60} minutes."
            if ticket.run:
                result = f"Approved: it passes {'from now on' if ticket.is_lasting else 'once'} in that Ralph run."
            book.approve(ticket)
    way_on = "Ralph's next prompt says so." if ticket.run and not always else "Tell the agent to repeat it."
    click.echo(f"{_described(ticket)}\n{result} {way_on}")


def _make_exception(home: str, ticket: "Ticket") -> str:
    from pai_guard.enforce.exceptions import allow_always

    if not ticket.is_exact_command:
        raise GuardError(
            "Only a shell command of ordinary length that holds no secret can become an exception.",
            "Approve it once, or put a `!path` entry in a path list of your rules.",
        )
    return allow_always(home, ticket.subject)


def _described(ticket: "Ticket") -> str:
    when = time.strftime("%a %H:%M", time.localtime(ticket.asked))
    heading = f"{when}, {ticket.agent or 'terminal'}, in {ticket.folder}{', approved' if ticket.approved else ''}"
    lines = [*(f"> {line}" for line in ticket.subject.split("\n")), *ticket.reasons]
    return "\n    ".join([f"{click.style(ticket.id, bold=True)}  {printable(heading)}", *map(printable, lines)])
