"""The findings that a review gives: ruling P7, a character sent back, vetoes and comments."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Code, Finding, Step, removal
from tangent_builder.campaign.reviews import Review
from tangent_builder.character.model import Entries
from tangent_builder.rules.approvals import holder
from tangent_builder.text import either

from .acceptance import holds_against, is_open, is_sent_back, locked_now, remark_on
from .lines import lines_of

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation

_WORDS = {
    "extra_tech_levels": "Tech Level",
    "picks": "free picks",
    "vitality": "Vitality",
    "health": "Health",
}
_STEP: Step = "review"


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    """Of the whole record, so only at its latest stage."""
    stage = evaluation.rules.stage
    if not evaluation.campaign.reviews or (
        stage and (stage.is_past or stage.number < len(stage.record.awards))
    ):
        return
    review = evaluation.campaign.review_of(holder(evaluation.character))
    if is_sent_back(evaluation.record, evaluation.campaign):
        yield Finding(
            Code.SENT_BACK,
            _STEP,
            ("review",),
            "The GM has sent this version back.",
            comment=review.note,
            fact_for_gm="You sent this version back.",
        )
    elif review.note:
        did = "sent an earlier version back" if review.sent_back else "accepted this character"
        yield Finding(
            Code.GM_COMMENT,
            _STEP,
            ("review",),
            f"The GM {did}.",
            comment=review.note,
            fact_for_gm=f"You {did}.",
        )
    yield from _changes(evaluation, review)
    yield from _remarks(evaluation, review)


def _changes(evaluation: Evaluation, review: Review) -> Iterator[Finding]:
    """One finding for all of them, since taking one award out moves every later one."""
    stages, changed, basis = len(evaluation.record.awards) + 1, [], []
    for number, accepted in enumerate(review.accepted[:stages]):
        if (now := locked_now(evaluation, number, accepted)) == accepted:
            continue
        keys = {key for key in accepted | now if accepted.get(key) != now.get(key)}
        kinds = {"items"} if is_open(accepted) else keys - {"companions"}
        if words := sorted(_WORDS.get(key, key.replace("_", " ")) for key in kinds):
            changed.append(f"{either(words, 'and')} {f'with award {number}' if number else 'at creation'}")
        if "companions" in keys:  # The file has them as they are today, at no stage.
            changed.append("its companions or vehicles")
        basis.append((number, accepted, now))
    # An open award can be taken back, and its items then go with it.
    locked = sum(not is_open(each) for each in review.accepted)
    if locked > stages:
        changed.append(
            f"award {stages} is gone" if locked == stages + 1 else f"awards from {stages} on are gone"
        )
    if changed:
        message = f"Changed since the GM accepted it: {'; '.join(changed)}."
        yield Finding(
            Code.CHANGED_SINCE_ACCEPTED,
            _STEP,
            ("review",),
            message,
            remedy="Put it back from History",
            fact_for_gm=f"Changed since you accepted it: {'; '.join(changed)}.",
            basis=(*basis, stages < locked and stages),
        )


def _remarks(evaluation: Evaluation, review: Review) -> Iterator[Finding]:
    for line in lines_of(evaluation) if review.remarks else ():
        if not (remark := remark_on(review, evaluation.character, line)):
            continue
        if holds_against(remark, line):
            fix = (
                removal(line.place)
                if line.place[0] in Entries.model_fields or line.place[3:4] == ("items",)
                else None
            )
            fact = f"The GM has vetoed this: {line.label}."
            yield Finding(
                Code.VETOED,
                line.step,
                line.place,
                fact,
                fix,
                line.key,
                comment=remark.comment,
                remedy="Change it",
                fact_for_gm=f"You vetoed this: {line.label}.",
            )
        elif remark.comment and not remark.veto:
            yield Finding(
                Code.GM_COMMENT,
                line.step,
                line.place,
                f"{line.label} has a comment.",
                subject=line.key,
                fact_for_gm=f"You commented on {line.label}.",
                comment=remark.comment,
            )
