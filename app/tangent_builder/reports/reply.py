"""What a GM has to say about a submitted character."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tangent_builder.campaign.campaign import Decision
from tangent_builder.campaign.findings import Code, Finding, Severity, Verdict
from tangent_builder.rules import Evaluation
from tangent_builder.rules.approvals import holder, seal
from tangent_builder.rules.review.acceptance import ReviewStatus, obstacles, standing_note, status_of
from tangent_builder.rules.review.lines import lines_of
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
    "vetoed": ("Vetoed, so please change or remove", "vetoed"),
    "open": ("Not decided yet", "to decide"),
    "approved": ("Approved", "approved"),
    "comment": ("Comments", ""),
    "unspent": ("If you like", ""),
}


def standing(finding: Finding) -> str:
    if finding.code in (Code.SENT_BACK, Code.GM_COMMENT):
        return "comment" if finding.subject else "note"
    if finding.code is Code.VETOED:
        return "vetoed"
    if finding.negotiable:
        return {None: "open", True: "approved", False: "refused"}[finding.approved]
    if finding.severity is Severity.ILLEGAL:
        return "illegal"
    return "unspent" if finding.code in (Code.UNSPENT, Code.UNUSED) else "note"


def tally(evaluation: Evaluation) -> str:
    """Such as "2 to fix, 1 to decide". Empty if there is nothing to count."""
    count = Counter(map(standing, evaluation.findings))
    return ", ".join(f"{count[key]} {word}" for key, (_, word) in _STANDINGS.items() if word and count[key])


def reply(evaluation: Evaluation, findings: Sequence[Finding] | None = None, note: str | None = None) -> str:
    """Plain text, from the GM to the player. `findings` are its own, with more comments."""
    words = standing_note(evaluation.record, evaluation.campaign) if note is None else note
    return "\n".join(_lines(evaluation, findings or evaluation.findings, words.strip())) + "\n"


def lapsed(before: Evaluation, after: Evaluation) -> list[Decision]:
    """The approvals that held for the earlier version and cover nothing in the later."""
    decisions = after.campaign.decisions_for(holder(after.character))
    standing_now = {seal(after, finding) for finding in after.findings if finding.negotiable}
    held = dict.fromkeys(seal(before, finding) for finding in before.findings if finding.approved)
    return [decisions[each] for each in held if each in decisions and each not in standing_now]


def _lines(evaluation: Evaluation, every: Sequence[Finding], note: str) -> Iterator[str]:
    ledger, campaign = evaluation.ledger, evaluation.campaign
    is_accepted = (
        evaluation.verdict is Verdict.LEGAL
        and status_of(evaluation.record, campaign) is ReviewStatus.ACCEPTED
    )
    opening = "is accepted, and ready to play" if is_accepted else _OPENINGS[evaluation.verdict]
    yield f"{evaluation.character.title} {opening}."
    yield f"{ledger.spent} of {ledger.budget} BP spent" + (f" in {campaign.name}." if campaign.name else ".")
    if note:
        yield from ("", note)
    for key, (title, _) in _STANDINGS.items():
        findings = [finding for finding in every if standing(finding) == key]
        if findings:
            yield from ("", f"{title}:")
        labels = (
            {line.key: line.label for line in lines_of(evaluation)}
            if findings and key in ("vetoed", "comment")
            else {}
        )
        for finding in findings:
            yield f"- {labels.get(finding.subject) or finding.worded(from_gm=True)}"
            if finding.comment:
                yield f"  GM: {finding.comment}"
    if evaluation.verdict is Verdict.ILLEGAL:
        changes = len(obstacles(evaluation))
        count = f"That is {counted(changes, 'thing')} to change." if changes else "Please change it."
        yield from ("", f"{count} Then send me the file or the PDF again.")
