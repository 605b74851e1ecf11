"""What a GM has to say about a submitted character."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tangent_builder.campaign.campaign import Decision
from tangent_builder.campaign.findings import Code, Finding, Severity, Verdict
from tangent_builder.rules import Evaluation
from tangent_builder.rules.approvals import holder, seal
from tangent_builder.text import counted

_OPENINGS = {
    Verdict.LEGAL: "is ready to play",
    Verdict.APPROVAL: "breaks no rule, but is waiting for my approval",
    Verdict.ILLEGAL: "needs changes before play",
}
# In the order that a player should read them: the heading in a reply, and the word in a count.
_STANDINGS = {
    "illegal": ("Please fix", "to fix"),
    "refused": ("Refused, so please change or remove", "refused"),
    "open": ("Not decided yet", "to decide"),
    "approved": ("Approved", "approved"),
    "unspent": ("If you like", ""),
}


def standing(finding: Finding) -> str:
    if finding.negotiable:
        return {None: "open", True: "approved", False: "refused"}[finding.approved]
    if finding.severity is Severity.ILLEGAL:
        return "illegal"
    return "unspent" if finding.code in (Code.UNSPENT, Code.UNUSED) else "note"


def tally(evaluation: Evaluation) -> str:
    """Such as "2 to fix, 1 to decide". Empty if there is nothing to count."""
    count = Counter(map(standing, evaluation.findings))
    return ", ".join(f"{count[key]} {word}" for key, (_, word) in _STANDINGS.items() if word and count[key])


def reply(evaluation: Evaluation, findings: Sequence[Finding] | None = None) -> str:
    """Plain text, from the GM to the player. `findings` are its own, with more comments."""
    return "\n".join(_lines(evaluation, findings or evaluation.findings)) + "\n"


def lapsed(before: Evaluation, after: Evaluation) -> list[Decision]:
    """The approvals that held for the earlier version and cover nothing in the later."""
    decisions = after.campaign.decisions_for(holder(after.character))
    standing_now = {seal(after, finding) for finding in after.findings if finding.negotiable}
    held = dict.fromkeys(seal(before, finding) for finding in before.findings if finding.approved)
    return [decisions[each] for each in held if each in decisions and each not in standing_now]


def _lines(evaluation: Evaluation, every: Sequence[Finding]) -> Iterator[str]:
    ledger, campaign = evaluation.ledger, evaluation.campaign
    yield f"{evaluation.character.title} {_OPENINGS[evaluation.verdict]}."
    yield f"{ledger.spent} of {ledger.budget} BP spent" + (f" in {campaign.name}." if campaign.name else ".")
    for key, (title, _) in _STANDINGS.items():
        findings = [finding for finding in every if standing(finding) == key]
        if findings:
            yield from ("", f"{title}:")
        for finding in findings:
            yield f"- {finding.worded(for_gm=True)}"
            if finding.comment:
                yield f"  GM: {finding.comment}"
    if evaluation.verdict is Verdict.ILLEGAL:
        changes = sum(finding.severity is Severity.ILLEGAL for finding in evaluation.findings)
        yield from (
            "",
            f"That is {counted(changes, 'thing')} to change. Then send me the file or the PDF again.",
        )
