"""A sum of dice and a flat number, such as 2d4+3d8+1."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

MOST_DICE = 100_000
MOST_SIDES = 1_000
_MOST_LETTERS = 100
# Nearly all dice are written like this, which needs no checking.
_USUAL = re.compile(r"([1-9]\d?)d([1-9]\d?)([+-]\d{1,3})?")
_PART = r"(?:(\d*)\s*d\s*(\d+)|(\d+))"
_WHOLE = re.compile(rf"{_PART}(?:\s*[+-]\s*{_PART})*")
_SIGNED_PART = re.compile(rf"([+-]?)\s*{_PART}")


class Group(NamedTuple):
    number: int
    sides: int


@dataclass(frozen=True)
class Dice:
    """Dice of any kinds and a flat number, such as 2d8+1d6+3."""

    groups: tuple[Group, ...] = ()
    """Each kind of die once, the weapon's own kind first."""
    flat: int = 0

    @classmethod
    def of(cls, groups: Iterable[tuple[int, int]], flat: int = 0) -> "Dice":
        """From pairs of a number of dice and their sides. Like dice are gathered."""
        numbers: dict[int, int] = {}
        for number, sides in groups:
            numbers[sides] = numbers.get(sides, 0) + number
        return cls(tuple([Group(number, sides) for sides, number in numbers.items() if number > 0]), flat)

    @classmethod
    @lru_cache(maxsize=256)
    def parse(cls, text: str, most: int | None = MOST_DICE) -> "Dice":
        """Raises ValueError, with words for the player."""
        if usual := _USUAL.fullmatch(text):
            return cls((Group(int(usual[1]), int(usual[2])),), int(usual[3] or 0))
        if len(text) > _MOST_LETTERS:
            raise ValueError(f"Dice are written in at most {_MOST_LETTERS} characters, such as 2d6+1.")
        written = text.strip().lower()
        if not _WHOLE.fullmatch(written):
            raise ValueError(f"{text!r} is not a roll of dice. Write it like 2d6+1, d8 or 3.")
        groups, flat = [], 0
        for sign, number, sides, points in _SIGNED_PART.findall(written):
            if points:
                flat += int(sign + points)
            elif sign == "-":
                raise ValueError(f"{text!r} takes dice away. Only a number can be, as in 2d6-1.")
            else:
                groups.append(Group(int(number or 1), int(sides)))
        if any(group.number < 1 for group in groups):
            raise ValueError(f"{text!r} rolls no dice. Roll at least one, or write a plain number.")
        if any(not 1 <= group.sides <= MOST_SIDES for group in groups):
            raise ValueError(f"{text!r} has an impossible die. A die has 1 to {MOST_SIDES:,} sides.")
        dice = cls.of(groups, flat)
        if most is not None and dice.count > most:
            raise ValueError(f"{text!r} is {dice.count:,} dice. At most {most:,} can be rolled.")
        return dice

    @property
    def count(self) -> int:
        return sum(group.number for group in self.groups)

    @property
    def mean(self) -> float:
        return sum(group.number * (group.sides + 1) for group in self.groups) / 2 + self.flat

    def plus(self, flat: int) -> "Dice":
        return Dice(self.groups, self.flat + flat)

    def with_more(self, number: int, sides: int = 0) -> "Dice":
        """More dice, of the first kind unless another is named."""
        sides = sides or next((group.sides for group in self.groups), 0)
        return Dice.of([*self.groups, (number, sides)], self.flat) if sides else self

    def times(self, factor: int) -> "Dice":
        """So many times the dice. The flat number stays."""
        return Dice.of(((number * factor, sides) for number, sides in self.groups), self.flat)

    def stepped(self, steps: int, ladder: Iterable[int]) -> "Dice":
        """Each die so many sizes larger, or smaller, as far as the ladder goes."""
        rungs = sorted(ladder, reverse=steps < 0)

        def step(sides: int) -> int:
            onward = [sides, *(rung for rung in rungs if (rung - sides) * steps > 0)]
            return onward[min(abs(steps), len(onward) - 1)]

        return Dice.of(((number, step(sides)) for number, sides in self.groups), self.flat)

    def __str__(self) -> str:
        rolled = "+".join(f"{number}d{sides}" for number, sides in self.groups)
        if not rolled:
            return str(self.flat)
        return f"{rolled}{self.flat:+d}" if self.flat else rolled
