"""A number together with its explanation."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from tangent_builder.rulebook.schema.mechanics import Trigger
from tangent_builder.rulebook.schema.weapons import Roll
from tangent_builder.text import signed


class Term(NamedTuple):
    """One part of a sum."""

    label: str
    amount: int
    key: str = ""
    """What gives it: an entry's key, a stat's, or a word such as "base", "bought", "rank" or "size"."""


class SituationalModifier(NamedTuple):
    """A bonus that is shown with a stat but not added to it (C13)."""

    label: str
    target: str
    """The stat, skill group or discipline that the effect names."""
    add: int
    roll: Roll | None
    when: str
    """Empty for what always holds but is no number to add, such as Advantage."""
    origin: str = ""
    """The key of what gives it."""
    trigger: Trigger | None = None
    switch: str = ""
    """The key of the switch that it waits for, if any."""
    take_ten: bool = False
    times: Fraction | None = None

    @property
    def bonus(self) -> str:
        if self.take_ten or self.times is not None:
            return "Take 10" if self.take_ten else f"×{float(self.times or 0):g}"
        return self.roll.title() if self.roll else signed(self.add)

    @property
    def is_plain(self) -> bool:
        """A number that is always added."""
        return not (self.when or self.roll or self.take_ten or self.times is not None)

    @property
    def term(self) -> Term:
        return Term(self.label, self.add, self.origin)

    def __str__(self) -> str:
        return f"{self.bonus}{f' ({self.when})' if self.when else ''} from {self.label}"


class Stat(NamedTuple):
    key: str
    name: str
    value: int | None
    """None for a Non-Ability and what rests on one."""
    terms: tuple[Term, ...] = ()
    situational: tuple[SituationalModifier, ...] = ()
    why_none: str = ""

    @classmethod
    def sum(
        cls, key: str, name: str, terms: Iterable[Term], situational: Iterable[SituationalModifier] = ()
    ) -> "Stat":
        counted = tuple([term for term in terms if term.amount])
        return cls(key, name, sum([term.amount for term in counted]), counted, tuple(situational))

    def plus(self, name: str, term: Term, *, whole: bool = False) -> "Stat":
        """A new stat built on this one: on its terms, or with `whole` on its value as one term."""
        if self.value is None:
            return self._replace(name=name)
        return Stat.sum(
            self.key,
            name,
            [*((Term(self.name, self.value, self.key),) if whole else self.terms), term],
            self.situational,
        )

    def at_least_zero(self) -> "Stat":
        if self.number >= 0:
            return self
        return self._replace(value=0, terms=(*self.terms, Term("to stay at 0", -self.number)))

    @property
    def number(self) -> int:
        return self.value or 0

    @property
    def rolls(self) -> list[Roll]:
        """Each Advantage and Disadvantage that holds whatever the situation."""
        return [modifier.roll for modifier in self.situational if modifier.roll and not modifier.when]

    @property
    def take_ten(self) -> bool:
        """Whether a 10 may stand in for the die, whatever the situation."""
        return any(modifier.take_ten and not modifier.when for modifier in self.situational)

    @property
    def text(self) -> str:
        return "—" if self.value is None else str(self.value)

    @property
    def signed(self) -> str:
        return "—" if self.value is None else signed(self.value)

    @property
    def formula(self) -> str:
        """Such as "2 base + 6 (2 × Agility 3) + 1 bought"."""
        if self.value is None:
            return self.why_none
        parts = [f"{'-' if term.amount < 0 else '+'} {abs(term.amount)} {term.label}" for term in self.terms]
        text = " ".join(parts).removeprefix("+ ")
        return f"-{text[2:]}" if text.startswith("- ") else text or "nothing adds to it"

    def explain(self) -> str:
        """Plain text: the sum on the first line, then one line for each situational effect."""
        joint = " = " if self.terms else ": "
        return "\n".join([f"{self.name} {self.text}{joint}{self.formula}", *map(str, self.situational)])
