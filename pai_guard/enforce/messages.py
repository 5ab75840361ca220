"""The words of a refusal and of a question."""

from pai_guard.printable import counted
from pai_guard.verdict import Level, Verdict

_SHOWN_FINDINGS = 5
_NOTHING_RAN = "Nothing ran. Do not rephrase this or seek the same effect another way."
DECLINED = f"pai-guard asked the person, who did not agree. {_NOTHING_RAN}"


def question(verdict: Verdict) -> str:
    return f"pai-guard: {_reasons(verdict)}"


def refusal(verdict: Verdict, approval_id: str = "") -> str:
    opening = "blocked this" if verdict.level is Level.BLOCK else "needs a person's approval for this"
    way_on = "Tell the person; this cannot be approved."
    if approval_id:
        way_on = (
            f"If it is needed, ask the person to run `pai-guard approve {approval_id}` in their own terminal, "
            "then repeat it unchanged."
        )
    return f"pai-guard {opening}: {_reasons(verdict)}\n{_NOTHING_RAN} {way_on}"


def fault(cause: str) -> str:
    return f"pai-guard could not judge this: {cause}\n{_NOTHING_RAN} Ask the person to run `pai-guard doctor`."


def reasons(verdict: Verdict) -> list[str]:
    """Every rule that objects is named, since a yes overrules them all."""
    findings = verdict.findings
    lines = [f"{finding.reason} [{finding.rule}]" for finding in findings[:_SHOWN_FINDINGS]]
    if rest := findings[_SHOWN_FINDINGS:]:
        rules = ", ".join(dict.fromkeys(finding.rule for finding in rest))
        lines.append(f"And {counted(len(rest), 'more finding')}. [{rules}]")
    return lines


def _reasons(verdict: Verdict) -> str:
    return "\n".join(reasons(verdict))
