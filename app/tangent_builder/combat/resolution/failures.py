"""What breaks in a vehicle that takes a critical hit or falls to half its Structure: ruling V3."""

from typing import NamedTuple

from tangent_builder.dice.dice import Dice
from tangent_builder.dice.rolls import Rolls
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.vehicles import Failure
from tangent_builder.text import counted

from .account import AccountLine
from .wounds import Wounds


class Breakdown(NamedTuple):
    failure: Failure
    line: AccountLine
    rounds: int = 0


def breakdowns(
    book: Rulebook,
    rolls: Rolls,
    damage: int,
    before: Wounds | None,
    after: Wounds | None,
    *,
    critical: bool = False,
) -> list[Breakdown]:
    """One for each cause. A wreck has nothing left to break. The first die is named "failure"."""
    if after and after.health <= 0:
        return []
    half = bool(
        before
        and after
        and before.health > before.full_health * book.vehicle_numbers.failure_share >= after.health
    )
    causes = [*(["a critical hit"] if critical else []), *(["half its Structure"] if half else [])]
    return [
        _rolled(book, rolls, name, cause, damage)
        for name, cause in zip(("failure", "other failure"), causes, strict=False)
    ]


def _rolled(book: Rulebook, rolls: Rolls, name: str, cause: str, damage: int) -> Breakdown:
    table = book.vehicle_numbers.failures
    face, _ = rolls.die(name, len(table))
    failure, rounds = table[face - 1], 0
    text = f"{face} on a d{len(table)}, for {cause}. {failure.summary}"
    if failure.rounds:
        rounds = rolls.roll(f"{name} rounds", Dice.parse(failure.rounds))
        text += f" It has {counted(rounds, 'round')}."
    if failure.crew_share:
        text += f" That is {int(damage * failure.crew_share)} damage each."
    return Breakdown(failure, AccountLine(f"Failure: {failure.name}", text, key="failure"), rounds)
