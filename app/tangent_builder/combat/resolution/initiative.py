"""Who acts when?"""

from collections.abc import Sequence
from typing import NamedTuple

from tangent_builder.dice.rolls import Rolls
from tangent_builder.rulebook.rulebook import Rulebook


class Turn(NamedTuple):
    fighter: int
    """Its place among the bonuses that were given."""
    totals: tuple[int, ...]
    """The check, then each that was rolled again to break a tie."""


def turn_order(book: Rulebook, bonuses: Sequence[int], rolls: Rolls) -> list[Turn]:
    """The highest first. The rolls are named "initiative 1", then on a tie "initiative 1 tie 1"."""
    return _ordered(book, bonuses, rolls, [Turn(fighter, ()) for fighter in range(len(bonuses))])


def _ordered(book: Rulebook, bonuses: Sequence[int], rolls: Rolls, turns: list[Turn]) -> list[Turn]:
    by_total: dict[int, list[Turn]] = {}
    for fighter, totals in turns:
        name = f"initiative {fighter + 1}" + (f" tie {len(totals)}" if totals else "")
        total = book.combat.d20.throw(rolls, name).value + bonuses[fighter]
        by_total.setdefault(total, []).append(Turn(fighter, (*totals, total)))
    return [
        turn
        for _, tied in sorted(by_total.items(), reverse=True)
        for turn in (_ordered(book, bonuses, rolls, tied) if len(tied) > 1 else tied)
    ]
