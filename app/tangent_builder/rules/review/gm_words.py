"""What the GM has said of a character, for its player."""

from tangent_builder.campaign.findings import Code, Finding
from tangent_builder.rules import Evaluation

_OBJECTIONS = (Code.SENT_BACK, Code.VETOED)


def is_objection(finding: Finding) -> bool:
    return finding.approved is False or finding.code in _OBJECTIONS


def gm_words(evaluation: Evaluation) -> list[Finding]:
    """The findings that the GM has objected to or commented on: the note first, and then the objections."""
    said = (each for each in evaluation.findings if each.comment or is_objection(each))
    return sorted(said, key=lambda each: (each.place != ("review",), not is_objection(each)))
