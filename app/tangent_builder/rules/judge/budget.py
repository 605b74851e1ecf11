"""Rulings C1 and C11, and the free picks that are still open."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Code, Finding
from tangent_builder.rulebook.schema.mechanics import FeaturePicks
from tangent_builder.rules.costs.purchases import stage_cost
from tangent_builder.text import counted

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    ledger = evaluation.ledger
    if ledger.left < 0 and evaluation.rules.advancing:
        yield from _borrowed(evaluation)
    elif ledger.left < 0:
        way_out = (
            f"Go to the creation stage and give back {-ledger.left} BP"
            if evaluation.rules.stage and evaluation.rules.stage.record.awards
            else f"Give back {-ledger.left} BP, or take a disadvantage"
        )
        message = f"{ledger.spent} BP are spent, and the budget is {ledger.budget}."
        yield Finding(Code.OVER_BUDGET, "review", ("budget",), message, remedy=way_out)
    elif ledger.left and evaluation.rules.advancing:
        message = f"{counted(ledger.left, 'point')} not spent. What is left is kept for later."
        yield Finding(Code.UNSPENT, "review", ("budget",), message)
    elif ledger.left:
        message = f"{ledger.left} of {ledger.budget} BP not spent. What is left is kept for later."
        yield Finding(Code.UNSPENT, "review", ("budget",), message)

    gained, most = ledger.gained_in("disadvantages"), evaluation.rules.limits.disadvantages
    if gained > most:
        message = f"Disadvantages give {gained} BP; the {evaluation.campaign.limit_word} is {most}."
        remedy = f"Drop {gained - most} BP of them"
        yield Finding(Code.DISADVANTAGE_MAX, "disadvantages", ("disadvantages",), message, remedy=remedy)

    if evaluation.rules.is_past:
        return  # Notes are not carried on to later stages.
    for allowance, left in evaluation.prices.left.items():
        if left and allowance.picks is None:
            message = f"{allowance.giver} has {counted(left, 'free trait')} left to take."
            yield Finding(Code.UNUSED, allowance.kind, ("traits",), message)
        elif left and allowance.picks and not exhausted(evaluation, allowance.picks):
            what = counted(left, f"{allowance.bp} BP feature" if allowance.bp else "free feature")
            yield Finding(
                Code.UNUSED, "features", ("features",), f"{allowance.giver} has {what} left to take."
            )


def _borrowed(evaluation: Evaluation) -> Iterator[Finding]:
    """Ruling P1. A debt that is only carried on, or that comes of a loss, is no fault of this award."""
    owed, cost = -evaluation.ledger.left, stage_cost(evaluation)
    if cost > 0:
        message = f"This award spends {counted(min(owed, cost), 'point')} more than there is."
        remedy = "Points may be saved but not borrowed, so leave something for the next"
        yield Finding(Code.OVER_BUDGET, "review", ("budget",), message, remedy=remedy)
    else:
        message = f"The balance is {counted(owed, 'point')} short, which the next awards pay off first."
        yield Finding(Code.ADVICE, "review", ("budget",), message)


def exhausted(evaluation: Evaluation, picks: FeaturePicks) -> bool:
    """Whether the character has all that the picks could pay for."""
    held = [evaluation.profile.held(ref) for ref in picks.among]
    return bool(held) and all(
        stacks and not (stacks[0].first.entry.repeat.ranked or stacks[0].first.entry.repeat.multiple)
        for stacks in held
    )
