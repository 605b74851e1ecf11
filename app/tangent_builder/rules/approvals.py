"""A GM's decisions, each bound to one character and to exactly what was decided on."""

from __future__ import annotations

import json
from collections.abc import Sequence
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from tangent_builder.campaign.campaign import BY_NAME, Decision
from tangent_builder.campaign.findings import Code, Finding, Severity
from tangent_builder.character.model import BACKGROUNDS, Award, Character, Companion, TakenItem
from tangent_builder.rulebook.schema.base import Ref
from tangent_builder.rulebook.schema.pack import HOMEBREW_TABLES

if TYPE_CHECKING:
    from .evaluation import Evaluation

_OF_OWNING = (Code.WEALTH, Code.TECH_LEVEL, Code.GM_APPROVAL)
_LISTS = {
    "features": "feature",
    "traits": "trait",
    "disadvantages": "disadvantage",
    "augmentations": "augmentation",
    "items": "item",
}


def holder(character: Character) -> str:
    """Whom a decision is for. A file with no id goes by its name."""
    return character.id or BY_NAME + character.name.strip()


def is_stranger(file: Character, known: Character) -> bool:
    """Whether a file with no id cannot be taken for that character: it has no name, or another player."""
    players = {each.player.strip().casefold() for each in (file, known)} - {""}
    return not file.id and (not file.name.strip() or len(players) > 1)


def decision_on(evaluation: Evaluation, finding: Finding, approved: bool, comment: str = "") -> Decision:
    character = evaluation.character
    return Decision(
        character=holder(character),
        name=character.title,
        seal=seal(evaluation, finding),
        finding=finding.message,
        approved=approved,
        comment=comment,
    )


def decided(evaluation: Evaluation, finding: Finding) -> Finding:
    """The finding, with the campaign's decision on it if there is one."""
    campaign = evaluation.campaign
    if finding.severity is Severity.NOTE:
        return finding
    decisions = campaign.decisions_for(holder(evaluation.character))
    if decisions and (decision := decisions.get(seal(evaluation, finding))):
        # A hard rule can be commented on, but not waived.
        approved = None if decision.approved and not finding.negotiable else decision.approved
        return finding._replace(approved=approved, comment=decision.comment)
    if finding.negotiable and (
        _is_given(evaluation, finding) or (campaign.approved and _is_pre_approved(evaluation, finding))
    ):
        return finding._replace(approved=True)
    # A reply has the comment on a finding that is still open as a remark under its seal.
    if finding.negotiable and (remarks := campaign.review_of(holder(evaluation.character)).remarks):
        mark = seal(evaluation, finding)
        return finding._replace(comment=next((each.comment for each in remarks if each.line == mark), ""))
    return finding


def _is_pre_approved(evaluation: Evaluation, finding: Finding) -> bool:
    """The entry as it is printed: not a choice of the player's own words, nor an upgrade fitted to it."""
    if finding.entries:
        return evaluation.campaign.approved.issuperset(finding.entries)
    if finding.confirms_award or finding.basis:
        return False
    character, place = evaluation.character, finding.place
    as_printed = len(place) <= 2 and not getattr(_value_at(character, place), "upgrade", None)
    return as_printed and _entry_of(character, finding) in evaluation.campaign.approved


def seal(evaluation: Evaluation, finding: Finding) -> str:
    """Stays the same while the thing in question does, whatever else is changed or reordered."""
    if finding.seal:
        return finding.seal
    character, place = evaluation.character, finding.place
    if finding.confirms_award and (stage := evaluation.rules.stage):
        awards = stage.record.awards[: int(place[1]) + 1]
        award = award_seal(awards)
        # With no points, its step rests on `revival` (P1). Version 0.1.0 left that out of its decisions.
        if awards[-1].points < 1 and digest(award) not in evaluation.campaign.decisions_for(
            holder(character)
        ):
            award.append(awards[-1].revival)
        return digest([*award, *finding.basis])
    # A finding inside a companion has the whole build in its basis.
    what: Any = None if place[0] == "companions" and place[2:] else _value_at(character, place)
    if place[0] in _LISTS:
        entries = getattr(character, str(place[0]))
        # Every rank and copy of the entry, so that one approval never stretches to a second purchase.
        one = len(place) > 1 and entries[place[1]]
        alike = [taken for taken in entries if not one or _same_entry(taken, one)]
        what = sorted(json.dumps(substance(taken), sort_keys=True) for taken in alike)
    elif place[0] == "skills" and finding.subject:
        what = evaluation.build.ranks[finding.subject]
    elif isinstance(what, Companion):
        alike = [each for each in character.companions if (each.name, each.kind) == (what.name, what.kind)]
        what = [what.name, what.kind, len(alike)]
    elif place[0] == "homebrew" and finding.subject:
        named = f"{HOMEBREW_TABLES[str(place[1])]}.{finding.subject}"
        copies = [each.entry for each in evaluation.build.carried_homebrew.entries if each.ref == named]
        what = copies or [evaluation.book.printed(named)]
    # A homebrew entry is approved as it is defined, and a size for one species.
    ref = _entry_of(character, finding)
    defined = evaluation.book.printed(ref) if ref and not evaluation.campaign.core.find(ref) else None
    body = character.species if place[0] == "size" else None
    keys = [part for part in place if isinstance(part, str)]
    return digest([finding.code, finding.subject, keys, what, defined, body, *finding.basis])


def digest(what: object) -> str:
    text = json.dumps(what, sort_keys=True, default=substance)
    return sha256(text.encode()).hexdigest()[:32]


def award_seal(awards: Sequence[Award]) -> list[object]:
    """What the last of them is confirmed as.

    Not its number, which changes when an earlier one is removed; but a copy is another award.
    """
    so_far = [(each.points, each.date, each.reason) for each in awards]
    return ["award", so_far[-1], so_far.count(so_far[-1])]


def loot_seal(taken: TakenItem) -> str:
    return digest(substance(taken.model_copy(update={"quantity": 1})))


def _is_given(evaluation: Evaluation, finding: Finding) -> bool:
    """An award that the GM gave, or an item of its loot, up to the number that was given."""
    character, given = evaluation.character, evaluation.campaign.awards_for(holder(evaluation.character))
    if not given:
        return False
    if finding.confirms_award and (stage := evaluation.rules.stage):
        claimed = evaluation.claims[-1]
        return claimed is not None and claimed.points == stage.award.points + stage.award.revival
    if finding.place[0] != "items" or len(finding.place) < 2 or finding.code not in _OF_OWNING:
        return False
    one = loot_seal(character.items[int(finding.place[1])])
    held = sum(each.quantity for each in character.items if loot_seal(each) == one)
    return held <= sum(loot.quantity for award in given for loot in award.loot if loot.seal == one)


def _same_entry(taken: Any, other: Any) -> bool:
    # Only an item has a name, which tells apart those with no id.
    same_name = taken.id or getattr(taken, "name", "") == getattr(other, "name", "")
    return bool(taken.id == other.id and taken.choice == other.choice and same_name)


def substance(part: BaseModel) -> dict[str, Any]:
    """Equipping an item, or writing notes on it, does not change what is owned."""
    idle = {"equipped", "notes", *(() if part.custom else ("name",))} if isinstance(part, TakenItem) else None
    return part.model_dump(mode="json", exclude_defaults=True, exclude=idle)


def companion_substance(companion: Companion) -> str:
    """All that the GM decides on: its build in any order, or else its notes. Its name is a label."""
    if not (made := companion.made):
        return digest([companion.kind, companion.notes])
    keys = substance(made)
    for key, value in made:
        if isinstance(value, tuple) and value:
            # The first drive is the free one.
            entries = [substance(each) if isinstance(each, BaseModel) else each for each in value]
            keys[key] = [entries[0] if key == "drives" else None, sorted(map(digest, entries))]
    return digest(keys)


def _value_at(node: Any, place: tuple[Any, ...]) -> Any:
    for key in place:
        if isinstance(node, BaseModel):
            node = dict(node)
        node = node.get(key) if isinstance(node, dict) else node[key] if isinstance(node, tuple) else None
    return node


def _entry_of(character: Character, finding: Finding) -> Ref | None:
    first, *rest = finding.place
    if first in BACKGROUNDS:
        return f"{first}.{getattr(character, first)}"
    if first in _LISTS and rest:
        taken = getattr(character, first)[rest[0]]
        return None if getattr(taken, "custom", None) else f"{_LISTS[str(first)]}.{taken.id}"
    return None
