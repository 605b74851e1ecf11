"""Dice as they fell at the table, or as they are rolled here."""

from collections.abc import Iterable, Mapping
from copy import copy
from random import Random
from typing import NamedTuple

from .dice import Dice


class RollError(ValueError):
    """A typed roll is one that its dice cannot show."""


class Rolled(NamedTuple):
    name: str
    dice: Dice
    total: int
    typed: bool
    called: str
    """Its name for people."""


class Rolls:
    """Gives the typed total of each named roll, and rolls the others."""

    def __init__(self, typed: Mapping[str, int] | None = None, seed: int | Random | None = None) -> None:
        self._typed = typed or {}
        self._random = seed if isinstance(seed, Random) else Random(seed)
        self.made: list[Rolled] = []
        self._prefix = ""
        self._shared: dict[str, str] = {}
        self._fallen: dict[str, int] = {}
        self._called: dict[str, str] = {}

    def of(self, whose: str, sharing: Iterable[str] = ()) -> "Rolls":
        """The same dice for another fighter, whose rolls are named such as "Rex: burning".

        The rolls named in `sharing` stay ours, and fall once for all who share them.
        """
        other = copy(self)
        other._prefix = f"{self._prefix}{whose}: "
        other._shared = {each: self._prefix + each for name in sharing for each in (name, f"second {name}")}
        return other

    def call(self, name: str, word: str) -> None:
        """Has people read `word` for the roll that is typed under `name`."""
        for lead in (self._prefix, f"{self._prefix}second "):
            self._called[lead + name] = lead + word

    def roll(self, name: str, dice: Dice) -> int:
        """The total of the dice alone: their flat number is not part of a roll."""
        if not dice.groups:
            return 0
        shared, name = name in self._shared, self._shared.get(name, self._prefix + name)
        if shared and name in self._fallen:
            return self._fallen[name]
        dice, total = Dice(dice.groups), self._typed.get(name)
        highest = sum(number * sides for number, sides in dice.groups)
        # Rolled even if it is typed, so that typing one leaves the others as they fell.
        rolled = sum(self._random.randint(1, sides) for number, sides in dice.groups for _ in range(number))
        called = self._called.get(name, name)
        if total is None:
            total = rolled
        elif not dice.count <= total <= highest:
            whose, _, own = called.rpartition(": ")
            lead = f"{whose[0].upper()}{whose[1:]}: the" if whose else "The"
            raise RollError(f"{lead} {own} roll is {total}, and {dice} shows {dice.count} to {highest}.")
        self._fallen[name] = total
        self.made.append(Rolled(name, dice, total, name in self._typed, called))
        return total

    def die(self, name: str, sides: int, advantage: int = 0) -> tuple[int, str]:
        return self.kept(name, Dice.of([(1, sides)]), advantage)

    def kept(self, name: str, dice: Dice, advantage: int) -> tuple[int, str]:
        """Ruling A7: the total that is kept, and words for how."""
        first = self.roll(name, dice)
        if not (advantage and dice.groups):
            return first, str(first)
        second = self.roll(f"second {name}", dice)
        kept = max(first, second) if advantage > 0 else min(first, second)
        return kept, f"{kept} ({'better' if advantage > 0 else 'worse'} of {first} and {second})"
