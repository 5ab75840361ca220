from dataclasses import asdict
from typing import TYPE_CHECKING

from pai_guard.cli.calling import report
from pai_guard.printable import printable
from pai_guard.workflow.caller import Caller

if TYPE_CHECKING:
    from pai_guard.advisor.roles import Opinion
    from pai_guard.advisor.route import Reply
    from pai_guard.models.client import Answer


def report_answer(caller: Caller, as_json: bool, reply: "Reply[Answer]") -> None:
    data = {"answer": reply.value.text, "model": str(reply.endpoint), "notes": reply.notes}
    lines = [*reply.value.text.expandtabs(4).splitlines(), "", f"({reply.endpoint})", *reply.notes]
    report(caller, as_json, data, [printable(line) for line in lines])


def report_opinion(caller: Caller, as_json: bool, reply: "Reply[Opinion]") -> None:
    opinion = reply.value
    lines = [f"Verdict: {opinion.verdict} (confidence {opinion.confidence:.0%})"]
    for number, finding in enumerate(opinion.findings, 1):
        lines += [f"{number}. {finding.path}", f"   Evidence: {finding.evidence}", f"   Risk: {finding.risk}"]
    lines += [f"Recommendation: {opinion.recommendation}", "", f"({reply.endpoint})", *reply.notes]
    data = asdict(opinion) | {"model": str(reply.endpoint), "notes": reply.notes}
    report(caller, as_json, data, [printable(line.replace("\n", " ")) for line in lines])
