"""The chance of each whole number, worked out and never sampled."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from functools import lru_cache, reduce
from itertools import accumulate, repeat, starmap
from operator import add, mul
from typing import NamedTuple

from .dice import Dice

NEGLIGIBLE = 1e-30
"""The far ends of a roll of many dice, where each total is less likely than this, are left out."""
_MOST_SUMMED_SINGLY = 200
_PLACES = 48


class Distribution(NamedTuple):
    """The chances need not add up to 1, so that it can also be one part of a whole."""

    lowest: int
    chances: tuple[float, ...]

    @classmethod
    def certain(cls, value: int, chance: float = 1.0) -> "Distribution":
        return cls(value, (chance,))

    @classmethod
    def of(cls, dice: Dice) -> "Distribution":
        if not dice.groups:
            return cls.certain(dice.flat)
        rolled = reduce(cls.plus, starmap(_like_dice, dice.groups))
        return rolled.shifted(dice.flat) if dice.flat else rolled

    @classmethod
    def mixed(cls, parts: Iterable[tuple["Distribution", float]]) -> "Distribution":
        """The parts, each scaled by its weight, laid over one another."""
        present = [(part, weight) for part, weight in parts if part.chances and weight]
        if not present:
            return NOTHING
        if len(present) == 1 and present[0][1] == 1:
            return present[0][0]
        lowest = min([part.lowest for part, _ in present])
        chances = [0.0] * (max([part.lowest + len(part.chances) for part, _ in present]) - lowest)
        for part, weight in present:
            _pour(chances, part.lowest - lowest, part.chances, weight)
        return cls(lowest, tuple(chances))

    def items(self) -> Iterator[tuple[int, float]]:
        return ((value, chance) for value, chance in enumerate(self.chances, self.lowest) if chance)

    @property
    def mean(self) -> float:
        return sum(map(mul, self.chances, range(self.lowest, self.lowest + len(self.chances))), 0.0)

    def at_least(self, value: int) -> float:
        return sum(self.chances[max(value - self.lowest, 0) :], 0.0)

    def quantile(self, share: float) -> int:
        """The least value at or below which lies this share of the whole."""
        up_to = list(accumulate(self.chances))
        return self.lowest + bisect_left(up_to, share * up_to[-1])

    def shifted(self, amount: int) -> "Distribution":
        return Distribution(self.lowest + amount, self.chances)

    def times(self, factor: int) -> "Distribution":
        chances = [0.0] * ((len(self.chances) - 1) * factor + 1)
        chances[::factor] = self.chances
        return Distribution(self.lowest * factor, tuple(chances))

    def mapped(self, change: Callable[[int], int]) -> "Distribution":
        return Distribution.mixed(
            (Distribution.certain(change(value)), chance) for value, chance in self.items()
        )

    def plus(self, other: "Distribution") -> "Distribution":
        """The sum of two independent numbers."""
        short, long = sorted((self.chances, other.chances), key=len)
        if not short:
            return NOTHING
        if len(short) > _MOST_SUMMED_SINGLY:
            return _trimmed(self.lowest + other.lowest, _long_sum(short, long))
        padding, backwards = (0.0,) * (len(short) - 1), short[::-1]
        padded, width = padding + long + padding, len(short)
        chances = [sum(map(mul, backwards, padded[at : at + width])) for at in range(len(long) + width - 1)]
        return _trimmed(self.lowest + other.lowest, chances)

    def of_two(self, advantage: int) -> "Distribution":
        """The higher of two rolls if `advantage` is positive, the lower if negative, and itself if 0."""
        if not advantage:
            return self
        ordered = self.chances[::advantage]
        beaten = accumulate(ordered, initial=0.0)
        return Distribution(
            self.lowest,
            tuple([p * (2 * rest + p) for p, rest in zip(ordered, beaten, strict=False)][::advantage]),
        )

    def less(self, amount: int) -> "Distribution":
        """The part that is still above 0 once `amount` is taken off."""
        cut = max(amount - self.lowest + 1, 0)
        return Distribution(self.lowest + cut - amount, self.chances[cut:])

    def split(self, value: int) -> tuple[float, "Distribution"]:
        """The chance of `value` or less, and the part above it."""
        cut = max(value - self.lowest + 1, 0)
        return sum(self.chances[:cut], 0.0), Distribution(self.lowest + cut, self.chances[cut:])


NOTHING = Distribution(0, ())


def _pour(into: list[float], start: int, chances: tuple[float, ...], weight: float) -> None:
    end = start + len(chances)
    into[start:end] = map(add, into[start:end], map(mul, chances, repeat(weight)))


def _long_sum(one: tuple[float, ...], other: tuple[float, ...]) -> list[float]:
    """Each list is written as one huge number, a chance to a slot; their product has the sum's chances.

    `decimal` multiplies in n log n time, and unlike a Fourier transform in floats it keeps the far ends.
    """

    slot, unit = 2 * _PLACES + 1, 10**_PLACES
    numbers = (Decimal("".join([str(int(p * unit)).zfill(slot) for p in side])) for side in (one, other))
    digits = str(Context(MAX_PREC, Emax=MAX_EMAX).multiply(*numbers))
    digits = digits.zfill((len(one) + len(other) - 1) * slot)
    return [float(digits[at : at + slot]) / unit**2 for at in range(0, len(digits), slot)]


def _trimmed(lowest: int, chances: list[float]) -> Distribution:
    start, end = 0, len(chances)
    while start < end and chances[start] < NEGLIGIBLE:
        start += 1
    while start < end and chances[end - 1] < NEGLIGIBLE:
        end -= 1
    return Distribution(lowest + start, tuple(chances[start:end]))


@lru_cache(maxsize=256)
def _like_dice(number: int, sides: int) -> Distribution:
    """Counts the ways to roll each total in one pass, however many dice there are.

    The ways are the coefficients of ((1 - x^sides) / (1 - x))^number. Its derivative gives each from
    three earlier ones, and the second half mirrors the first.
    """
    if number == 1:
        return Distribution(1, (1 / sides,) * sides)
    span, rolls = number * (sides - 1), sides**number
    ways = deque([0] * sides + [1], maxlen=sides + 1)
    half = [1 / rolls]
    for k in range(span // 2):
        earlier = (k + 1 - sides - number * sides) * ways[1] + (span + sides - k) * ways[0]
        ways.append(((k + number) * ways[-1] + earlier) // (k + 1))
        half.append(ways[-1] / rolls)
    return _trimmed(number, half + half[: span + 1 - len(half)][::-1])
