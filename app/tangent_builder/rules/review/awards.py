"""Which of a character's awards is which of those that the GM gave, so that none counts twice."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.campaign.reviews import GivenAward, Loot
from tangent_builder.character.model import Award, Character, Spent, TakenItem
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.approvals import award_seal, digest, holder, loot_seal

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation

_DAYS_APART = 3
"""A player may type an award in some days after its game, though before the next one."""


def given_award(
    game: str,
    character: Character,
    points: int,
    when: str,
    reason: str,
    plot_points: int = 0,
    loot: Iterable[TakenItem] = (),
) -> GivenAward:
    return GivenAward(
        game=game,
        character=holder(character),
        name=character.title,
        points=points,
        date=when,
        reason=reason,
        plot_points=plot_points,
        loot=tuple(Loot(seal=loot_seal(each), quantity=each.quantity, item=each) for each in loot),
    )


def award_title(when: str, reason: str) -> str:
    return " ".join(f"{when} {reason}".split()) or "An award"


def loot_name(book: Rulebook, item: TakenItem) -> str:
    name = item.name or (book.items[item.id].name if item.id in book.items else item.id)
    return name if item.quantity == 1 else f"{name} ×{item.quantity}"


def before_loot(spent: Spent, given: Iterable[GivenAward]) -> Iterator[Spent]:
    """As it is, and as it was before each of the items of loot that a reply put at its end."""
    seals = {loot.seal for award in given for loot in award.loot}
    yield spent
    while spent.items and loot_seal(spent.items[-1]) in seals:
        yield (spent := spent.model_copy(update={"items": spent.items[:-1]}))


def before_replies(record: Character, campaign: Campaign) -> Iterator[Character]:
    """As it is, and as it was before each award or item that a reply added and the player left alone."""
    given = campaign.awards_for(holder(record))
    yield record
    while given and record.awards:
        *earlier, last = record.awards
        *_, bare = stages = list(before_loot(last.spent, given))
        for spent in stages[1:]:
            yield record.model_copy(update={"awards": (*earlier, last.model_copy(update={"spent": spent}))})
        if not last.game or bare != Spent():
            return
        yield (record := record.model_copy(update={"awards": tuple(earlier)}))


def claim_of(evaluation: Evaluation, earlier: Sequence[GivenAward | None]) -> GivenAward | None:
    """The given award that this stage's is, of those that no earlier stage has claimed.

    Later awards play no part, so that an earlier stage is judged once.
    """
    stage, who = evaluation.rules.stage, holder(evaluation.character)
    taken = {each.game for each in earlier if each}
    if not (
        stage and (left := [each for each in evaluation.campaign.awards_for(who) if each.game not in taken])
    ):
        return None
    typed = stage.award
    is_decided = digest(award_seal(stage.record.awards[: stage.number])) in evaluation.campaign.decisions_for(
        who
    )
    # A confirmed award cannot make room for its twin by naming a game that there never was.
    if typed.game and (not is_decided or typed.game in (*taken, *(each.game for each in left))):
        return next((each for each in left if each.game == typed.game), None)
    best = max(left, key=lambda each: _likeness(typed, each, is_decided))
    return best if any(_likeness(typed, best, is_decided)) else None


def repeated(evaluation: Evaluation) -> GivenAward | None:
    """The given award that an earlier stage has claimed, if this stage's looks like the same one again."""
    stage = evaluation.rules.stage
    if not (stage and stage.number and evaluation.campaign.awards) or evaluation.claims[-1]:
        return None
    return next(
        (each for each in evaluation.claims if each and any(_likeness(stage.award, each, True))), None
    )


def _likeness(typed: Award, given: GivenAward, is_decided: bool) -> tuple[bool, ...]:
    """Points alone do not do for an award that the GM has decided on as one of its own."""
    same_points = typed.points + typed.revival == given.points
    same_reason = typed.reason.casefold().split() == given.reason.casefold().split() != []
    apart = _days_apart(typed.date, given.date)
    same_day, is_near = apart == 0, apart is None or apart <= _DAYS_APART
    return (
        same_points and same_day and same_reason,
        same_points and (same_day or (same_reason and is_near)),
        same_reason and (same_day or (is_near and not is_decided)),
        same_points and (is_near or same_reason) and not is_decided,
        same_day and not is_decided,
    )


def _days_apart(one: str, other: str) -> int | None:
    """None unless both are dates, or the same text."""
    with suppress(ValueError):
        return abs((date.fromisoformat(one.strip()) - date.fromisoformat(other.strip())).days)
    return 0 if one.strip() == other.strip() != "" else None


def unclaimed(evaluation: Evaluation) -> list[GivenAward]:
    """Those that the character was given, and does not have yet."""
    taken = {each.game for each in evaluation.claims if each}
    return [
        each
        for each in evaluation.campaign.awards_for(holder(evaluation.character))
        if each.game not in taken
    ]
