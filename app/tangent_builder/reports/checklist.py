"""A character's findings as its player reads them: what kind each is, in few words, like ones together."""

from collections.abc import Iterable
from enum import StrEnum
from textwrap import shorten
from typing import NamedTuple

from tangent_builder.campaign.findings import Code, Finding, Severity
from tangent_builder.character.model import BACKGROUNDS
from tangent_builder.rules import Evaluation
from tangent_builder.text import counted

_LONGEST_WHOLE, _LONGEST_LEAD = 70, 110
# Free picks have no fix to hide, so they fold sooner.
_FOLD_FREE_FROM, _FOLD_FROM = 2, 5


class Urgency(StrEnum):
    """In the order of reading. Each is the heading of its part of the list."""

    ERROR = "To fix"
    APPROVAL = "For the GM"
    TO_DO = "To do"
    ADVICE = "Good to know"


class Alike(NamedTuple):
    urgency: Urgency
    key: tuple[object, ...]
    """The same from one edit to the next."""
    findings: list[Finding]

    @property
    def summary(self) -> str:
        """What stands for them all. Empty if they are few enough to list."""
        first, count = self.findings[0], len(self.findings)
        if count < (_FOLD_FREE_FROM if first.code is Code.UNUSED else _FOLD_FROM):
            return ""
        if first.code is Code.UNUSED:
            pools = first.step == "skills"
            return f"Skill points left in {count} pools" if pools else f"Free picks left in {count} places"
        if first.code is Code.INCOMPLETE:
            return f"{count} choices to make"
        if first.confirms_award and self.urgency is not Urgency.ERROR:
            return f"{count} awards {'confirmed' if first.approved else 'to confirm'}"
        return f"{lead(first)} And {count - 1} more like it."


def urgency_of(finding: Finding) -> Urgency:
    if finding.code in (Code.INCOMPLETE, Code.UNUSED, Code.UNSPENT):
        return Urgency.TO_DO
    return _BY_SEVERITY[finding.severity]


_BY_SEVERITY = {
    Severity.ILLEGAL: Urgency.ERROR,
    Severity.APPROVAL: Urgency.APPROVAL,
    Severity.NOTE: Urgency.ADVICE,
}


def checklist(findings: Iterable[Finding]) -> list[Alike]:
    groups: dict[tuple[object, ...], Alike] = {}
    for finding in findings:
        urgency = urgency_of(finding)
        pool = finding.code is Code.UNUSED and finding.step == "skills"
        # Each piece of advice is its own matter.
        own = finding.place if finding.code is Code.ADVICE else None
        key = (urgency, finding.code, finding.confirms_award, pool, own)
        if key not in groups:
            groups[key] = Alike(urgency, key, [])
        groups[key].findings.append(finding)
    order = list(Urgency)
    # BP are best spent after what is free.
    return sorted(
        groups.values(), key=lambda each: (order.index(each.urgency), each.findings[0].code is Code.UNSPENT)
    )


def is_background_to_choose(finding: Finding) -> bool:
    return (
        finding.code is Code.INCOMPLETE and finding.place == (finding.step,) and finding.step in BACKGROUNDS
    )


def lead(finding: Finding) -> str:
    """The start of a long finding. A short one is whole, and so is what the GM has said."""
    if is_background_to_choose(finding) and finding.stage is None:
        return f"Choose your {finding.step}"
    whole = finding.with_decision
    if len(whole) <= _LONGEST_WHOLE or finding.approved is not None or finding.comment:
        return whole
    sentence, stop, _ = whole.partition(". ")
    return shorten(sentence + stop, _LONGEST_LEAD, placeholder="…")


def draft_label(evaluation: Evaluation) -> str:
    """For a character that is illegal only for choices not yet made, and otherwise empty."""
    illegal = [finding for finding in evaluation.faults if finding.severity is Severity.ILLEGAL]
    if illegal and all(finding.code is Code.INCOMPLETE for finding in illegal):
        return f"Draft: {counted(len(illegal), 'choice')} to go"
    return ""


def verdict_to_player(evaluation: Evaluation) -> str:
    """Only a GM is told that a draft is illegal."""
    return draft_label(evaluation) or evaluation.verdict.label
