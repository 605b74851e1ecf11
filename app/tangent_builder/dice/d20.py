"""The die of strikes, defenses and checks: rulings A1 and A7."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

from .rolls import Rolls


def advantage(*rolls: str | None) -> int:
    """Ruling A7: 1 to keep the better of two rolls, -1 the worse, 0 to roll once."""
    return ("advantage" in rolls) - ("disadvantage" in rolls)


class Throw(NamedTuple):
    face: int
    value: int
    label: str
    """Words that follow the value in a sum, such as "for a natural 20"."""


@dataclass(frozen=True, eq=False)
class D20:
    """The die of checks and attacks, with what its natural faces count as."""

    sides: int
    naturals: Mapping[int, int]
    """The faces that count as another number."""

    @cached_property
    def values(self) -> tuple[int, ...]:
        """What each face counts as, from 1 up."""
        return tuple(self.naturals.get(face, face) for face in range(1, self.sides + 1))

    def ways(self, advantage: int = 0) -> list[int]:
        """In how many ways each face is the one that is kept."""
        return [2 * below + 1 for below in range(self.sides)][::advantage] if advantage else [1] * self.sides

    @cached_property
    def chances(self) -> dict[int, tuple[float, ...]]:
        """For each of -1, 0 and 1 as the Advantage, the chance of each face."""
        every = {advantage: self.ways(advantage) for advantage in (-1, 0, 1)}
        return {advantage: tuple(each / sum(ways) for each in ways) for advantage, ways in every.items()}

    def ways_by_value(self, advantage: int = 0) -> Counter[int]:
        found = Counter[int]()
        for value, ways in zip(self.values, self.ways(advantage), strict=True):
            found[value] += ways
        return found

    def chance_to_reach(self, bonus: int, needed: int, advantage: int = 0) -> Fraction:
        mine = self.ways_by_value(advantage)
        return Fraction(sum(ways for value, ways in mine.items() if value + bonus >= needed), mine.total())

    def chance_to_beat(self, bonus: int, theirs: int, advantage: int = 0) -> Fraction:
        """Against another roll of the die, which wins ties."""
        mine = self.ways_by_value(advantage)
        wins = sum(
            ways for value, ways in mine.items() for other in self.values if value + bonus > other + theirs
        )
        return Fraction(wins, mine.total() * self.sides)

    def throw(self, rolls: Rolls, name: str, advantage: int = 0) -> Throw:
        face, shown = rolls.die(name, self.sides, advantage)
        value = self.values[face - 1]
        return Throw(
            face,
            value,
            f"for a natural {shown}" if value != face else f"rolled{shown.removeprefix(str(face))}",
        )


@cache
def d20_with(sides: int, naturals: tuple[tuple[int, int], ...]) -> D20:
    return D20(sides, dict(naturals))
