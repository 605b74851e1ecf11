"""Accepting a character or sending it back, and remarks on its lines: ruling P7."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from tangent_builder.campaign.campaign import Campaign, holder_id
from tangent_builder.campaign.findings import Code, Finding, Severity
from tangent_builder.campaign.reviews import Remark, Review
from tangent_builder.character.model import (
    BACKGROUNDS,
    MAX_LINE,
    MAX_NUMBER,
    POOLS,
    Character,
    Entries,
    Spent,
)
from tangent_builder.rules.approvals import companion_substance, decision_on, digest, holder, substance

from .awards import before_loot, before_replies
from .lines import CharacterLine

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation

_AT_CREATION = (*BACKGROUNDS, "second_origin", "size", "non_abilities", "archetype")
_SCORES = ("extra_tech_levels", "key_ability", "vitality", "health")
_TABLES = ("abilities", "checks", "invocations", "special_abilities")
_SHORT = 12
_ITEM = "item."
"""Starts each key of an award that is still open: its items are locked one by one."""


class ReviewStatus(StrEnum):
    NEW = "Not reviewed"
    ACCEPTED = "Accepted"
    SENT_BACK = "Sent back"
    CHANGED = "Changed since accepted"
    """In any way, such as by a new award. Only a change to what was locked is a finding."""
    RESUBMITTED = "Resubmitted"

    @property
    def waits(self) -> bool:
        """Whether the next word is the GM's."""
        return self not in (ReviewStatus.ACCEPTED, ReviewStatus.SENT_BACK)


def version_of(record: Character) -> str:
    idle: Any = {"campaign": True, "awards": {"__all__": {"game"}}}
    return digest(record.model_dump(mode="json", exclude_defaults=True, exclude=idle, warnings=False))


def is_sent_back(record: Character, campaign: Campaign) -> bool:
    """An award that came in the same reply does not answer it."""
    review = campaign.review_of(holder(record))
    return review.sent_back and review.version in map(version_of, before_replies(record, campaign))


def status_of(record: Character, campaign: Campaign) -> ReviewStatus:
    review = campaign.review_of(holder(record))
    if not review.version:
        return ReviewStatus.NEW
    if review.sent_back:
        return ReviewStatus.SENT_BACK if is_sent_back(record, campaign) else ReviewStatus.RESUBMITTED
    return ReviewStatus.ACCEPTED if review.version == version_of(record) else ReviewStatus.CHANGED


def standing_note(record: Character, campaign: Campaign) -> str:
    """What the GM wrote of this very version."""
    return "" if status_of(record, campaign).waits else campaign.review_of(holder(record)).note


def is_open(accepted: dict[str, str]) -> bool:
    return any(key.startswith(_ITEM) for key in accepted)


def locked_now(evaluation: Evaluation, number: int, accepted: dict[str, str]) -> dict[str, str]:
    """What one stage has now of all that was locked in it. Loot that a reply has brought is no change."""
    if is_open(accepted):
        return {key: "" for key in _items(evaluation, number) if key in accepted}
    if number:
        given = evaluation.campaign.awards_for(holder(evaluation.character))
        stages = before_loot(evaluation.record.awards[number - 1].spent, given)
        if any(choices(evaluation, number, spent) == accepted for spent in stages):
            return accepted
    return choices(evaluation, number)


def _items(evaluation: Evaluation, number: int) -> dict[str, str]:
    """A key for each item that an award brought, and for each that it gave up."""
    spent, salt = evaluation.record.awards[number - 1].spent, holder_id(holder(evaluation.character))
    got, gone = (_entries(evaluation, each, "items") for each in (spent, spent.removed))
    return {
        _ITEM + digest([salt, sign, entry, copy])[:_SHORT]: ""
        for sign, entries in (("+", got - gone), ("-", gone - got))
        for entry, count in entries.items()
        for copy in range(count)
    }


def choices(evaluation: Evaluation, number: int, spent: Spent | None = None) -> dict[str, str]:
    """A digest of each kind of choice made at one stage. Names, notes and what is equipped are no choices."""
    record, salt = evaluation.record, holder_id(holder(evaluation.character))
    stage = spent or (record.awards[number - 1].spent if number else record)
    found: dict[str, Any] = dict(_bought(evaluation, stage))
    if isinstance(stage, Spent):
        given_up = {key: _entries(evaluation, stage.removed, key) for key in Entries.model_fields}
        for key, gone in given_up.items():
            # Equipping what an earlier stage bought is written as giving it up and taking it again.
            found[key] = {
                entry: count for entry in (found[key] | gone) if (count := found[key][entry] - gone[entry])
            }
    else:
        found |= {key: getattr(record, key) for key in _AT_CREATION}
        found["companions"] = sorted(
            companion_substance(each) if each.made else each.kind for each in record.companions
        )
    return {key: digest([salt, value])[:_SHORT] for key, value in found.items() if value}


def _bought(evaluation: Evaluation, stage: Character | Spent) -> Iterator[tuple[str, object]]:
    """Which pool pays for a rank changes no number."""
    ranks = Counter[str]()
    for pool in POOLS:
        ranks.update(stage.skills.of(pool))
    yield "skills", {skill: rank for skill, rank in ranks.items() if rank}
    yield (
        "specializations",
        {
            f"{skill}/{name}": n
            for skill, fields in stage.specializations.items()
            for name, n in fields.items()
            if n
        },
    )
    yield (
        "picks",
        stage.picks.model_dump(mode="json", exclude_defaults=True, include={"species", "technology"}),
    )
    yield from ((key, getattr(stage, key)) for key in _SCORES)
    yield from ((key, {name: n for name, n in getattr(stage, key).items() if n}) for key in _TABLES)
    yield from ((key, _entries(evaluation, stage, key)) for key in Entries.model_fields)


def _entries(evaluation: Evaluation, stage: Character | Entries, key: str) -> Counter[str]:
    def what(taken: Any) -> str:
        keys, feature = (
            substance(taken),
            evaluation.book.features.get(taken.id) if key == "features" else None,
        )
        if feature and feature.brings == "companion":
            keys.pop("choice", None)  # It is the companion's name.
        if key == "traits" and keys.get("source") == evaluation.character.background(taken.from_):
            del keys["source"]
        return digest(keys)

    return Counter(map(what, getattr(stage, key)))


def obstacles(evaluation: Evaluation) -> list[Finding]:
    """What keeps it from being accepted. A GM who sent it back may think again."""
    illegal = (each for each in evaluation.faults if each.severity is Severity.ILLEGAL)
    return [each for each in illegal if each.code is not Code.SENT_BACK]


def accepting(evaluation: Evaluation, campaign: Campaign, note: str = "") -> Campaign:
    """Approves all that is still open, and locks the character as it is.

    A last award that has brought nothing but items is left open to be spent, and only those are locked.
    `campaign` is the one to change.
    """
    record = evaluation.record
    locked = [choices(evaluation, number) for number in range(len(record.awards) + 1)]
    # A loss stays locked, or it could be deleted unseen.
    if record.awards and record.awards[-1].points >= 0 and locked[-1].keys() <= {"items"}:
        items = _items(evaluation, len(record.awards))
        locked[-1:] = [items] if items else []
    for finding in evaluation.findings:
        if (
            finding.negotiable
            and finding.approved is None
            and finding.code is not Code.CHANGED_SINCE_ACCEPTED
        ):
            campaign = campaign.deciding(decision_on(evaluation, finding, True, finding.comment))
    version = version_of(record)
    return _reviewed(
        record,
        campaign,
        accepted=tuple(locked),
        accepted_version=version,
        version=version,
        sent_back=False,
        note=note,
    )


def sending_back(record: Character, campaign: Campaign, note: str) -> Campaign:
    """This version is illegal until it is changed. What was accepted before stays locked."""
    return _reviewed(record, campaign, version=version_of(record), sent_back=True, note=note)


def reopening(record: Character, campaign: Campaign) -> Campaign:
    """Neither accepted nor sent back, so that it can be rebuilt. Decisions and remarks stay."""
    return _reviewed(record, campaign, accepted=(), accepted_version="", version="", sent_back=False, note="")


def noting(record: Character, campaign: Campaign, note: str) -> Campaign:
    """With other words for the acceptance or the sending back."""
    return _reviewed(record, campaign, note=note)


def line_digest(record: Character, key: str) -> str:
    return digest([holder_id(holder(record)), " ".join(key.casefold().split())])[: 2 * _SHORT]


def remark_on(review: Review, record: Character, line: CharacterLine) -> Remark | None:
    marks = (_veto_digest(record, line), line_digest(record, line.key))
    return next((each for mark in marks for each in review.remarks if each.line == mark), None)


def _veto_digest(record: Character, line: CharacterLine) -> str:
    """The key of a custom item or a companion changes with their order, so a veto goes by what it is."""
    is_own_design = line.form and line.place[0] in ("items", "companions")
    return line_digest(record, line.form if is_own_design else line.key)


def holds_against(remark: Remark, line: CharacterLine) -> bool:
    return remark.veto and remark.form == line.form and line.amount >= remark.amount


def remarking(
    record: Character, campaign: Campaign, line: CharacterLine, *, veto: bool, comment: str = ""
) -> Campaign:
    """With neither a veto nor a comment, it takes the remark back."""
    marks = vetoed, commented = _veto_digest(record, line), line_digest(record, line.key)
    remark = Remark(
        line=vetoed if veto else commented,
        veto=veto,
        form=line.form,
        amount=max(min(line.amount, MAX_NUMBER), -MAX_NUMBER),
        comment=comment,
        label=line.label[:MAX_LINE],
    )
    others = tuple(each for each in campaign.review_of(holder(record)).remarks if each.line not in marks)
    return _reviewed(record, campaign, remarks=(*others, remark) if veto or comment.strip() else others)


def _reviewed(record: Character, campaign: Campaign, **changes: object) -> Campaign:
    review = campaign.review_of(holder(record))
    return campaign.reviewing(
        review.model_copy(update={**changes, "character": holder(record), "name": record.title})
    )
