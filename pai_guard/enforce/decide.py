"""From a request to a decision: the rules first, then what a person has granted, then undo and the journal.

The hooks and the wrapper share this. It is thread-safe, and reads neither the process's environment nor its folder.
"""

from contextlib import suppress

from pai_guard.actions import Command, Context
from pai_guard.enforce import approvals, journal, messages, pause
from pai_guard.enforce.phase_gate import gate_findings
from pai_guard.enforce.request import Decision, Outcome, Request
from pai_guard.enforce.sessions import session_findings
from pai_guard.enforce.standing import with_standing
from pai_guard.enforce.undo.safety_net import SafetyNet
from pai_guard.errors import GuardError
from pai_guard.machine.facts import Machine
from pai_guard.policy.judge import judge
from pai_guard.policy.layers import load_rules
from pai_guard.printable import printable
from pai_guard.store.files import StoreError
from pai_guard.verdict import Finding, Level, Verdict

_ERROR_RULE = "guard.error"


def decide(request: Request) -> Decision:
    request = request if request.is_probe else with_standing(request)
    verdict = _judge(request)
    if request.is_probe:
        refusal = messages.refusal(verdict) if verdict.findings else ""
        return Decision(Outcome.REFUSED if refusal else Outcome.ALLOWED, verdict, refusal)
    decision = _weigh_and_save(request, SafetyNet(verdict, request.context))
    with suppress(StoreError):  # A full disk must not stop the work that would free it. `doctor` reports it.
        journal.record(request, decision)
    return decision


def _weigh_and_save(request: Request, net: SafetyNet) -> Decision:
    decision = weigh(request, net.verdict) if net.verdict.findings else Decision(Outcome.ALLOWED, net.verdict)
    if decision.outcome is Outcome.REFUSED:
        return decision
    # Before a question too, since a hook never hears the answer.
    verdict = net.save(request.subject, request.via)
    if verdict.findings != net.verdict.findings and decision.outcome in (Outcome.ALLOWED, Outcome.ASKED):
        return weigh(request, verdict)
    return decision


def _is_observing(context: Context) -> bool:
    try:
        return bool(load_rules(Machine(context)).settings["mode"] == "observe")
    except GuardError:
        return False


def _judge(request: Request) -> Verdict:
    actions = (Command(request.preamble), *request.actions) if request.preamble else request.actions
    try:
        verdicts = [judge(action, request.context) for action in actions]
        own = verdicts[bool(request.preamble) :]
        more = (*session_findings(request, verdicts[-1]), *gate_findings(request, own))
        verdicts += [Verdict((finding,)) for finding in more]
    except GuardError as error:
        return Verdict((Finding(Level.BLOCK, _ERROR_RULE, "", printable(str(error))),))
    if len(verdicts) == 1:
        return verdicts[0]
    findings = dict.fromkeys(finding for verdict in verdicts for finding in verdict.findings)
    return Verdict(
        tuple(sorted(findings, key=lambda finding: -finding.level.strictness)),
        tuple(step for verdict in verdicts for step in verdict.steps),
        tuple(dict.fromkeys(notice for verdict in verdicts for notice in verdict.notices)),
    )


def weigh(request: Request, verdict: Verdict) -> Decision:
    """The rules object. See whether a person has overruled them, or could."""
    if _is_observing(request.context):
        return Decision(Outcome.OBSERVED, verdict)
    final = [finding for finding in verdict.findings if finding.is_tampering]
    try:
        # A pause is also the way to go on working while the guard is faulty. It never lets the agent prolong it.
        if all(finding.rule == _ERROR_RULE for finding in final) and pause.seconds_left(request.context.home):
            return Decision(Outcome.PAUSED, verdict)
        if final:
            return Decision(Outcome.REFUSED, verdict, messages.refusal(verdict))
        return _seek_approval(request, verdict)
    except StoreError as error:
        return Decision(Outcome.REFUSED, verdict, f"{messages.refusal(verdict)}\n{printable(str(error))}")


def _seek_approval(request: Request, verdict: Verdict) -> Decision:
    with approvals.opened(request.context.home) as book:
        if book.redeem(request, verdict):
            return Decision(Outcome.APPROVED, verdict)
        if request.can_ask and verdict.level is Level.CONFIRM:
            book.hand_on(request, verdict, agents_only=True)
            return Decision(Outcome.ASKED, verdict, messages.question(verdict))
        return Decision(Outcome.REFUSED, verdict, messages.refusal(verdict, book.enqueue(request, verdict)))
